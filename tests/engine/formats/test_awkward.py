import json
from urllib.parse import quote

import pytest

from puzzles_app.engine.formats import read_entry, read_puzzle
from puzzles_app.engine.grid import PuzzleError

from .awkward import FOLDER, READ, REFUSED, SMALL

CSV = ",13,,,2\n,,,112,\n?,,,,\n"
PATA = "https://puzz.link/p?tapa/v:pata/5/3/ga9h2ibmg.j"
PZPRV3 = "pzprv3/tapa/3/5/._1,3_._._2/._._._1,1,2_./-_._._._."


@pytest.mark.parametrize("name", READ)
def test_a_file_gives_its_grid_and_any_warning(name):
    entry, (rows, warning) = read_entry((FOLDER / name).read_bytes()), READ[name]
    assert (entry.grid.rows(), entry.grid.rules.code) == (rows, "classic")
    assert warning in entry.warning if warning else not entry.warning


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_is_refused_with_its_cause(name):
    with pytest.raises(PuzzleError, match=REFUSED[name]):
        read_entry((FOLDER / name).read_bytes())


@pytest.mark.parametrize(
    "link",
    [
        PATA,
        PATA.partition("?")[2],
        PATA.replace("tapa/", "type=editor&tapa_edit/"),
        PATA.replace("v:pata", "v:Pata"),
        PATA.replace("v:pata", "V:pata"),
        PATA + "=",
        f"Try {PATA}=.",
        PATA + "=#top",
        PATA + "/=&fbclid=abc",
        PATA[:-4] + "\n" + PATA[-4:],
        PATA[:-4].replace("v:", "v%3A") + "\n" + PATA[-4:],
        "https://puzz.link/p?" + quote(PATA.partition("?")[2], safe="") + "=&fbclid=abc",
        "https://swaroopg92.github.io/penpa-edit/#m=solve&p=" + PATA,
        "https://example.org/away?u=" + quote(PATA.replace("v:", "v%3A"), safe="") + "&h=abc",
        PATA + "&from=https://example.org/",
    ],
)
def test_a_variation_is_kept_in_each_form_of_link(link):
    entry = read_entry(link)
    assert (entry.grid.rows(), entry.grid.rules.code, entry.warning) == (SMALL, "pata", "")


@pytest.mark.parametrize(
    "text",
    [
        f"https://puzz.link/p?{PZPRV3}=&fbclid=abc",
        CSV.replace("13", "1.3E+01").replace(",2", ",2.00"),
        CSV.replace(",", "\t").replace("112", "112.0"),
        "| | 13.0 | | | 2.0 |\n|--|--|--|--|--|\n| | | | 112.0 | |\n| ? | | | | |",
        "| | 0 | 1 | 2 | 3 | 4 |\n|--|--|--|--|--|--|\n|0| |13| | |2|\n|1| | | |112| |\n|2|?| | | | |",
        "| # | A | B | C | D | E |\n|--|--|--|--|--|--|\n|1| |13| | |2|\n|2| | | |112| |\n|3|?| | | | |",
    ],
)
def test_other_spellings_give_the_same_grid(text):
    entry = read_entry(text)
    assert (entry.grid.rows(), entry.warning) == (SMALL, "")


def test_the_clues_1_and_2_in_a_tables_head_are_a_row():
    assert read_puzzle("| | 1 | | 2 |\n|--|--|--|--|\n| | | | |").rows() == [". 1 . 2", ". . . ."]


@pytest.mark.parametrize(
    "text", ["0,1,2,3,4\n" + CSV, "1,2,3,4,5\n" + CSV, ",0,1,2,3,4\n0,,13,,,2.0\n1,,,,112.0,\n2,?,,,,"]
)
def test_the_numbers_of_a_spreadsheets_columns_and_rows_are_dropped_with_a_warning(text):
    entry = read_entry(text)
    assert entry.grid.rows() == SMALL
    assert "numbers of the columns" in entry.warning


@pytest.mark.parametrize(("text", "size"), [(CSV.replace("\n", ",\n"), "6 by 3"), (CSV + ",,,,\n", "5 by 4")])
def test_stray_separators_at_the_end_of_csv_give_a_warning(text, size):
    assert (
        f"empty row or column, which was read as part of the grid. The grid is {size}"
        in read_entry(text).warning
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CSV.replace("13", "1.3"), r"'1\.3' is neither a clue nor an empty cell\.$"),
        (PATA.replace("/ga9", "/=ga9"), "'=' in the link"),
        ("NaN" + CSV, "Row 1, column 1: 'NaN'"),
        ("| | 13 | ll |\n|--|--|--|\n| | | 2 |", "Row 1, column 3: 'll'"),
        ("5 5\n1 1 3\n2 5 5\n4 4 2\n3 3 1 1 3", "form is not known"),
        ("4 4\n. 1 .\n. . .\nX..\n...", "the grid is 3 by 2"),
        ("Genre: Tapa\n3 3\n- 1 -\n- - -", "the grid is 3 by 2"),
        ('<svg><metadata id="tapa">&#' + "9" * 5000 + ";</metadata></svg>", "Found no puzzle"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_is_in_doubt_is_refused(text, message):
    with pytest.raises(PuzzleError, match=message):
        read_entry(text)


@pytest.mark.parametrize(("key", "name"), [("rules", " PATA "), ("rules", "ｐａｔａ"), ("Rules", "pata")])
def test_json_names_its_rules_in_any_case(key, name):
    assert read_puzzle(json.dumps({"grid": SMALL, key: name})).rules.code == "pata"


def test_a_file_from_puzzlink_gives_its_author():
    info = json.dumps({"metadata": {"author": "Ｚoë / 👩‍🎨"}}, indent=1, ensure_ascii=False)
    entry = read_entry(PZPRV3.replace("_", " ").replace("/", "\n") + f"\n\ninfo:{info}")
    assert (entry.grid.rows(), entry.author) == (SMALL, "Ｚoë / 👩‍🎨")
