"""Puzzles as people bring them: tables, collections, submissions and links from other tools."""

from pathlib import Path
from time import process_time

import pytest

from puzzles_app.engine.formats import puzzlink_url, read_entry, read_puzzle
from puzzles_app.engine.grid import Grid, PuzzleError
from puzzles_app.engine.variations import CLASSIC, RULES

INPUTS = {path.stem: path.read_bytes().decode() for path in (Path(__file__).parent / "inputs").glob("*.*")}
CLEAN = INPUTS["clean"]
GRID = Grid.from_rows(CLEAN.splitlines())
WHOLE = sorted(set(INPUTS) - {"cut-short"})
SUBMISSION = INPUTS["grandmaster-submission"]


@pytest.mark.parametrize("name", WHOLE)
def test_each_form_reads_as_the_same_puzzle(name):
    entry = read_entry(INPUTS[name])
    assert (entry.grid, entry.warning) == (GRID, "")


def test_a_link_that_lost_its_end_is_read_with_a_warning_that_names_the_row():
    entry = read_entry(INPUTS["cut-short"])
    assert entry.grid.rows() == [*GRID.rows()[:7], ". 5 . 5 . . . . . . ."]
    assert "ends in row 8 of 8" in entry.warning


def table(rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


CELLS = [row.split() for row in GRID.rows()]
RULE = [[":-:"] * 10 + ["---"]]


@pytest.mark.parametrize(
    "text",
    [
        f"11 8\n{CLEAN}",
        f"Monday\n\n8 11\n{CLEAN}\n-- \nby me, 2026-03-14",
        CLEAN + SUBMISSION.partition(CLEAN)[2],
        CLEAN.replace(" ", ";").replace(".", "").replace("24", "2,4").replace("14", "1 4"),
        "My puzzle,,,,,,,,,,\r\n" + INPUTS["spreadsheet"],
        CLEAN.replace(" ", ","),
        table([CELLS[0], *RULE, *CELLS[1:]]).replace("24", "**24**"),
        "Try this:\n\n" + table([list("ABCDEFGHIJK"), *RULE, *CELLS]) + "\n\nEnjoy",
        table([["", *map(str, range(1, 12))], *RULE, *([str(y), *row] for y, row in enumerate(CELLS, 1))]),
        INPUTS["puzzlink-duplicate"].replace("%20", "_"),
        INPUTS["penpa-wrapping-puzzlink"].replace("?m=", "#m="),
    ],
)
def test_other_spellings_of_these_kinds_give_the_same_puzzle(text):
    assert read_puzzle(text) == GRID


def test_two_numbers_above_a_grid_two_wide_are_a_row():
    assert read_puzzle("2 2\n. .\n. .").height == 3


def test_a_submission_gives_its_author_theme_and_variation():
    text = SUBMISSION.replace("Author:", "Author: Zoë").replace("Theme:", "Theme: Rings")
    entry = read_entry(text.replace("Standard", "Tapa [Line]"))
    assert (entry.author, entry.title, entry.grid.rules) == ("Zoë", "Rings", RULES["line"])


def test_given_rules_hold_unless_the_text_names_its_own():
    assert read_puzzle("9 .\n. .", RULES["knapp-daneben"]).rules == RULES["knapp-daneben"]
    assert read_puzzle('{"grid": ["1 ."], "rules": "pata"}', RULES["line"]).rules == RULES["pata"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"9 11\n{CLEAN}", "gives the size '9 11', but the grid is 11 by 8"),
        (f"7 11\n{CLEAN}", "gives the size '7 11'"),
        (f"{CLEAN}Good luck\n{CLEAN}", "Row 9"),
        (CLEAN + ". . . ll . . . . . . .", "Row 9, column 4"),
        (SUBMISSION.replace("Genre: Tapa", "Genre: Tapa-Like Loop"), "type 'Tapa-Like Loop'"),
        (SUBMISSION.replace("Standard", "Pentomino"), "variation 'Pentomino'"),
        (INPUTS["spreadsheet"].replace(",5,,5", ",5,5"), "Row 8 has 10 cells"),
        (INPUTS["spreadsheet"] + ",ll,,2,,,,,,,", "Row 9, column 2"),
        (INPUTS["puzzlink-duplicate"].replace("tapa", "lits"), "type 'lits'"),
        ("https://tinyurl.com/abcdef", "short link"),
        ('{"grid": ["1 ."], "rules": "hex"}', "rules 'hex' are not known"),
    ],
    ids=range(11),
)
def test_what_cannot_be_read_is_refused_by_name(text, message):
    with pytest.raises(PuzzleError, match=message):
        read_puzzle(text)


def assert_puzzle_or_clear_error(data):
    try:
        grid = read_puzzle(data)
    except PuzzleError as error:
        assert str(error).isprintable()
        assert 10 < len(str(error)) < 400
    else:
        assert len(grid.clues) == grid.size > 0
        assert grid.rules != CLASSIC or read_puzzle(puzzlink_url(grid)) == grid


@pytest.mark.parametrize(
    "unit",
    [
        "|",
        "|-",
        "|--|\n",
        ",",
        '",',
        ";\n",
        "a=&",
        "?p=",
        "&m=edit&p=A ",
        "penpa",
        "Genre:",
        " ",
        "8 8\n",
        "X\n",
    ],
)
def test_the_longest_repetitive_text_is_answered_in_little_time(unit):
    started = process_time()
    assert_puzzle_or_clear_error("?" + unit * (59_000 // len(unit)) + "x")
    assert process_time() - started < 2


@pytest.mark.parametrize("text", ["Lantern{0}\n{0}\n{1}", "Author: Ann{0}\n{0}\n{1}", "{1}\n{0}\nBy Ann{0}"])
def test_an_empty_row_between_words_and_a_spreadsheets_grid_gives_a_warning(text):
    entry = read_entry(text.format("," * (GRID.width - 1), INPUTS["spreadsheet"].strip()))
    assert f"{GRID.width} by {GRID.height + 1}" in entry.warning
    assert entry.author == ("Ann" if "Author" in text else "")


@pytest.mark.parametrize(
    ("text", "height", "warning"),
    [
        ("Lantern\nBy Ann\nHave fun\nNo hints\n,,\n,8,\n,,", 3, "read as part of the grid"),
        (",,\nLantern,,\n,,\n,8,\n,,", 3, "read as part of the grid"),
        ("Lantern\n\t\t\n.\t8\t.\n.\t.\t.", 3, "read as part of the grid"),
        ("Lantern,,\nBy Ann,,\n\n,8,\n,,", 2, "blank line was not read as a row"),
        ('Lantern,,\n""\n,8,\n,,', 2, "blank line was not read as a row"),
    ],
    ids=["many notes", "empty row above the notes", "tabs and dots", "blank line", "one empty field"],
)
def test_an_empty_first_row_below_notes_is_kept_or_its_loss_is_named(text, height, warning):
    entry = read_entry(text)
    assert (entry.grid.width, entry.grid.height) == (3, height)
    assert warning in entry.warning and f"3 by {height}" in entry.warning
