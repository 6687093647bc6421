import base64
import json
import textwrap
import tracemalloc
import zlib
from dataclasses import replace
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles_app.engine.exact import solve
from puzzles_app.engine.formats import penpa_url, read_entry, read_puzzle, read_puzzles
from puzzles_app.engine.grid import PuzzleError
from puzzles_app.engine.variations import RULES

from .awkward import FOLDER, SMALL
from .test_brought import GRID, INPUTS, assert_puzzle_or_clear_error

LINK = INPUTS["penpa-solve"].strip()
START, _, DATA = LINK.partition("&p=")


def unpacked(link):
    return zlib.decompress(base64.b64decode(link.partition("&p=")[2].partition("&")[0]), -15).decode()


def packed(text):
    return f"{START}&p={base64.b64encode(zlib.compress(text.encode(), 9, -15)).decode()}"


def changed(old, new):
    assert old in unpacked(LINK)
    return packed(unpacked(LINK).replace(old, new, 1))


@pytest.mark.parametrize("name", ["penpa-solve", "penpa-edit", "penpa-answer-check"])
def test_a_link_gives_its_title_and_author(name):
    entry = read_entry(INPUTS[name])
    assert (entry.title, entry.author) == ("Lantern, again", "A. Setter")


@pytest.mark.parametrize(
    "text",
    [
        f"Try {LINK} today",
        f"[{LINK}]({LINK})",
        "\n> ".join(textwrap.wrap(LINK, 72, break_on_hyphens=False)) + "\n\nbye",
        LINK.replace("+", " "),
        f"{START}&p={quote(DATA, safe='')}",
        f"https://example.org/puzzles/?m=solve&p={DATA}",
        changed("zN:{", 'zN:{"16":["A",1,"1"],'),
        changed("zY:{}", 'zY:{"31":[5,"arrow_B_B",1]}'),
        changed("zS:{}", 'zS:{"48":1,"32":5}'),
        changed("zE:{}", 'zE:{"196,197":2}'),
    ],
    ids=["sentence", "markdown", "mail", "spaces", "quoted", "host", "label", "arrow", "colours", "frame"],
)
def test_journeys_and_decoration_change_nothing(text):
    assert read_puzzle(text) == GRID


def test_a_turned_or_mirrored_board_is_read_as_it_is_shown():
    rows = [row.split() for row in GRID.rows()]
    assert read_puzzle(changed("38,0,1,1", "38,0,-1,1")).rows() == [" ".join(row[::-1]) for row in rows]
    turned = [" ".join(column) for column in zip(*rows[::-1], strict=True)]
    assert read_puzzle(changed("38,0,1,1", "38,90,1,1")).rows() == turned


def test_a_title_that_names_a_variation_sets_the_rules_and_says_so():
    entry = read_entry(changed("Lantern%2C again", "My Tapa [Line]"))
    assert entry.grid.rules == RULES["line"]
    assert "read as Tapa [Line]" in entry.warning
    assert read_puzzle(changed("Lantern%2C again", "A thin line")) == GRID


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("square,", "hex,", "hexagonal"),
        ("square,", "tri,", "triangular"),
        ("square,", "cairo_pentagonal,", "type 'cairo_pentagonal'"),
        ("square,", "", "first Penpa"),
        ('["tapa"]', '["nurikabe"]', "type 'nurikabe', not Tapa"),
        ("[32,1,1,", "[32,2,", "holes"),
        ("zS:{}", 'zS:{"32":1}', "shaded from the start"),
        ("zS:{}", 'zS:{"32":[5,3]}', "shaded from the start"),
        ("z4:{}", 'z4:{"212,213":1}', "lines or regions"),
        ("zY:{}", 'zY:{"32":[1,"circle_L",1]}', "symbols"),
        ("zE:{}", 'zE:{"212,213":2}', "lines or regions"),
        ("zT:[]", "zT:[[32,33]]", "other shapes"),
        ("z1:{}", 'z1:{"848":["1",1]}', "in corners"),
        ("zN:{", 'zN:{"212":["1",1,"1"],', "on edges"),
        ("zN:{", 'zN:{"31":["3",1,"1"],', "outside its grid"),
        ('["24"', '["55"', "Row 2, column 2: 5 5 is an impossible clue"),
        ("zN:{", "zN:[", "usual form"),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(old, new, message):
    with pytest.raises(PuzzleError, match=message):
        read_puzzle(changed(old, new))


def test_a_link_that_lost_its_end_says_so():
    with pytest.raises(PuzzleError, match="lost its end"):
        read_puzzle(LINK[:700])


def test_a_link_is_inflated_only_so_far():
    link = packed("0" * 30_000_000)
    tracemalloc.start()
    with pytest.raises(PuzzleError, match="over 1 MB"):
        read_puzzle(link)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000


def test_an_export_lays_out_its_board_as_penpa_does():
    ours, theirs = (
        unpacked(link).split("\n") for link in (penpa_url(GRID, "Lantern, again", "A. Setter"), LINK)
    )
    assert ours[0].split(",")[:17] == theirs[0].split(",")[:17]
    assert [ours[line] for line in (1, 5, 17)] == [theirs[line] for line in (1, 5, 17)]
    assert theirs[3].partition("zN:")[2].partition("}")[0] in ours[3]


@settings(max_examples=300)
@given(
    st.integers(0, 1100),
    st.integers(0, 6),
    st.sampled_from(["", "-", "9" * 12, "1e999", "zO", "[]", "{}", ",", "\n", '"', "[" * 9999, "NaN", "E"]),
)
def test_any_damage_inside_ends_in_a_puzzle_or_a_short_clear_error(start, length, patch):
    text = unpacked(LINK)
    assert_puzzle_or_clear_error(packed(text[:start] + patch + text[start + length :]))


def described(title="", rules="", tags=(), source=""):
    lines = unpacked(LINK).split("\n")
    head = lines[0].split(",")
    head[15], head[17], head[18] = f"Title: {title}", source, rules
    lines[0], lines[17] = ",".join(head), json.dumps(tags)
    return packed("\n".join(lines))


@pytest.mark.parametrize(
    ("words", "code", "warning"),
    [
        *(
            ({"tags": [tag]}, "classic", "")
            for tag in ("noconflict", "non-alphanumeric", "alphabet", "puzzlehunt")
        ),
        ({"title": "The end of the line!"}, "classic", ""),
        ({"title": "Tapa 3", "rules": "<b>Pata</b><br>Count the white cells."}, "pata", ""),
        ({"rules": "%2DTapa [Line]%2DNo four in a line."}, "line", ""),
        ({"title": "Pata/Tapa"}, "pata", "read as Pata"),
        ({"title": "Ｐａｔａ"}, "pata", "read as Pata"),
        ({"title": "Tapa 3 (Line)"}, "line", "read as Tapa [Line]"),
        (
            {"rules": "Standard Tapa rules.%2DKnapp daneben: each is off by one."},
            "knapp-daneben",
            "read as Knapp",
        ),
        ({"tags": ["tapa", "yin-yang"]}, "yin-yang", "read as Yin-Yang"),
        ({"source": "https://puzzZ.link/p?tapa/v:pata/1/1/g"}, "pata", "read as Pata"),
        ({"source": "https://puzzZ.link/p?tapa/v:/1/1/g"}, "classic", "has variant rules"),
        ({"title": "Yin Yang", "rules": "Pata"}, "pata", "title says Yin-Yang Tapa, but it was read as Pata"),
        ({"title": "Tapa-Like Loop", "rules": "Tapa"}, "classic", "title says 'Tapa-Like Loop'"),
        ({"title": "Nurikabe Tapa"}, "classic", "title says 'Nurikabe'"),
        ({"title": "Minesweeper", "rules": "Standard Tapa rules."}, "classic", "title says 'Minesweeper'"),
        ({"rules": "Tapa", "tags": ["yin-yang"]}, "classic", "also mentions Yin-Yang Tapa"),
        ({"tags": ["tapa", "lits"]}, "classic", "also mentions 'lits'"),
    ],
)
def test_the_rules_come_from_the_words_and_tags_with_a_warning_if_in_doubt(words, code, warning):
    entry = read_entry(described(**words))
    assert entry.grid.rules.code == code
    assert warning in entry.warning if warning else not entry.warning


@pytest.mark.parametrize(
    ("words", "genre"),
    [
        ({"title": "Tapa Loop 2", "tags": ["tapa"]}, "Tapa Loop"),
        ({"rules": "Tapa-like loop: draw a loop."}, "Tapa-like loop"),
        ({"tags": ["tapa", "tapalikeloop"]}, "tapalikeloop"),
        ({"title": "Easy Nurikabe"}, "Nurikabe"),
        ({"tags": ["noconflict", "kurotto"]}, "kurotto"),
    ],
)
def test_another_genre_is_refused_wherever_it_is_named(words, genre):
    with pytest.raises(PuzzleError, match=f"type '{genre}', not Tapa"):
        read_entry(described(**words))


def test_words_are_read_as_penpa_shows_them():
    entry = read_entry((FOLDER / "penpa-title-null.txt").read_text())
    assert (entry.title, entry.author) == ("Stunde null", "Liz Annullo")
    assert (
        read_entry(described("The zL%2C zG zQ z_ zZO zZZ")).title == 'The "line", "grid" "pu_q" "__a" zO zZ'
    )
    assert read_entry(described("<i>Salt</i> &amp; pepper <3")).title == "Salt & pepper <3"


@pytest.mark.parametrize(("old", "new"), [("z1:{}", 'z1:{"1388":["1",1]}'), ("zT:[]", "zT:[[167,168]]")])
def test_what_is_left_in_a_removed_row_is_skipped(old, new):
    assert read_puzzle(changed(old, new)) == GRID


def answer(link):
    return zlib.decompress(base64.b64decode(link.partition("&a=")[2]), -15)


@pytest.mark.parametrize(
    "link",
    [INPUTS["penpa-answer-check"], (FOLDER / "export-with-answer-check.txt").read_text()],
    ids=["11x8", "6x6"],
)
def test_an_export_has_the_answer_check_that_penpa_accepts(link):
    grid = read_puzzle(link)
    assert answer(penpa_url(grid, solution=solve(grid).solution)) == answer(link)
    assert "&a=" not in penpa_url(grid)


def test_an_export_differs_from_a_link_that_penpa_opens_only_by_its_rules():
    link = (FOLDER / "export-with-answer-check.txt").read_text()
    ours, theirs = (unpacked(each).split(",") for each in (penpa_url(read_puzzle(link), "Test", "Me"), link))
    assert ours[:18] + ours[19:] == theirs[:18] + theirs[19:]


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_an_export_has_the_full_rules(rules):
    field = unpacked(penpa_url(replace(GRID, rules=rules))).split(",")[18]
    name, wall, clues, *own = field.replace("%2C", ",").split("%2D")
    assert (name, "".join(own)) == (rules.english_name, rules.english_sentence)
    assert "one wall" in wall and "2x2" in wall
    assert ("white runs" if rules.code == "pata" else "black runs") in clues


def test_the_exports_of_an_earlier_release_read_back():
    entries = read_puzzles((FOLDER / "exports-of-1.1.txt").read_text())
    assert [
        (each.grid.rows(), each.grid.rules.code, each.title, each.author, each.warning) for each in entries
    ] == [(SMALL, code, "Zoë, zZ & co", "Liz null", "") for code in ("classic", "pata")]
