import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.rigs.server import CHECKOUT
from puzzles_app.engine.formats import (
    PuzzleEntry,
    as_json,
    puzzlink_url,
    read_entry,
    read_puzzle,
    read_puzzles,
    svg,
)
from puzzles_app.engine.grid import Grid, PuzzleError, shading

from ..corpus import needs_corpus, published
from ..test_exact import POSSIBLE
from .test_brought import INPUTS, assert_puzzle_or_clear_error

ROWS = [". 13 . . 2", ". . . 112 .", "? . 1? . 0"]
GRID = Grid.from_rows(ROWS)
BARE = "tapa/5/3/ga9h2ibmg.ga1g0"
URL = f"https://puzz.link/p?{BARE}"
PLAIN = "\n".join(ROWS) + "\n"
PZPRV3 = "pzprv3\ntapa\n3\n5\n. 3,1 # + 2 \n. . . 1,2,1 . \n- . -,1 . 0 \n"
JSON = json.dumps({"id": "x", "width": 5, "height": 3, "grid": ROWS})
FORMS = {"url": URL, "plain": PLAIN, "pzprv3": PZPRV3, "json": JSON}

JOURNEYS = {
    "clean": lambda text: text,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "BOM as text": lambda text: "\ufeff" + text,
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian without BOM": lambda text: text.encode("utf-16-be"),
    "UTF-16 little-endian without BOM": lambda text: text.encode("utf-16-le"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n") + "\n\t\n",
    "indented": lambda text: "  " + text.replace("\n", " \n  "),
    "code fence": lambda text: f"```text\n{text}\n```",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("journey", JOURNEYS)
def test_every_form_survives_its_journey(form, journey):
    assert read_puzzle(JOURNEYS[journey](FORMS[form])) == GRID


@pytest.mark.parametrize(
    "text",
    [
        BARE,
        f"<{URL}>",
        f"  {URL}/ ",
        f"{URL}&foo=1",
        f"{URL}#top",
        f"Try this one: {URL}, it is good",
        f"[{URL}]({URL})",
        *(f"Try {URL}. Enjoy", f"**{URL}**", f"{URL}?", f"{URL}?utm_source=x"),
        *(f"<{URL[:cut]}\n{URL[cut:]}>" for cut in range(-len("ga9h2ibmg.ga1g0"), 0)),
        f"> Try {URL[:-9]}\r\n> {URL[-9:-4]} \r\n> {URL[-4:]}.\r\nbye",
        f"{URL}\nenjoy",
        f"My puzzle\n{JSON}",
        f"http://pzv.jp/p.html?{BARE}",
        f"https://puzz.link/p?type=editor&{BARE}",
        URL.replace("tapa/", "tapa_edit/"),
        URL.replace("tapa/", "tapa_play/"),
        URL.replace("tapa/", "tapa/x/"),
        URL.replace("tapa/5/3/", "tapa%2F5%2F3%2F"),
        URL.replace("a9", "aj"),
        PZPRV3.replace("\n", "/"),
        PZPRV3.replace("pzprv3", "pzprv3.1") + 'history:[\n ["x"]\n]\n',
        "My puzzle\n" + PZPRV3,
        PLAIN.replace(" ", "\t"),
        PLAIN.replace(" ", "\t").replace(".", ""),
        PLAIN.replace(" ", "\u00a0"),
        PLAIN.replace(".", "-"),
        PLAIN.replace(".", "–"),
        PLAIN.replace("13", "3,1").replace("112", "２１１"),
        json.dumps({"grid": ROWS}, indent=2),
        f"[{JSON}]",
    ],
)
def test_other_spellings_give_the_same_puzzle(text):
    assert read_puzzle(text) == GRID


@pytest.mark.parametrize(
    "title",
    ["Tapa", "Tapa no. 12 - by me", "Tapa - 12", "# Monday\n====", "5x3", "2026-03-14", "#12", "タパ"],
)
def test_a_title_above_the_grid_is_skipped(title):
    assert read_puzzle(f"{title}\n\n{PLAIN}") == GRID


def test_a_short_link_is_padded():
    assert read_puzzle("tapa/3/2/g1").rows() == [". 1 .", ". . ."]
    assert read_puzzle("tapa/3/2/g1\nenjoy").rows() == [". 1 .", ". . ."]
    assert read_puzzle("tapa/2/1").rows() == [". ."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_the_documented_length_is_read_in_any_encoding(encoding):
    assert "60,000 characters" in (CHECKOUT / "docs/players/studio.md").read_text()
    text = ". .\n. 3".ljust(60_000)
    assert read_puzzle(text.encode(encoding)).clues == ("", "", "", "3")
    with pytest.raises(PuzzleError, match="over 60000 characters"):
        read_puzzle(f"{text} ".encode(encoding))


@pytest.mark.parametrize(
    ("title", "old"), [("Güneşli ağaç", "cp1254"), ("タパの壁", "shift_jis"), ("Für Zoë", "cp1252")]
)
def test_a_title_is_read_whole_or_its_encoding_is_refused(title, old):
    as_object = json.dumps({"title": title, "grid": ROWS}, ensure_ascii=False)
    for text in as_object, svg(GRID, title):
        for encoding in "utf-8", "utf-8-sig", "utf-16", "utf-32":
            assert read_entry(text.encode(encoding)).title == title
    with pytest.raises(PuzzleError, match=r"encoding is not UTF-8.* Save it as UTF-8"):
        read_entry(as_object.encode(old))


def test_a_possible_clue_is_read_even_where_it_cannot_fit():
    assert read_puzzle("8 .\n. .").clues == ("8", "", "", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        ("hello there", "Found no puzzle"),
        ("https://example.com/tapa", "Found no puzzle"),
        (". " * 100_001, "too long"),
        ("https://puzz.link/p?nurikabe/5/5/g2", "type 'nurikabe', not Tapa"),
        ("tapaloop/5/5/g2", "type 'tapaloop', not Tapa"),
        ("https://puzz.link/p?tapa/v:/5/5/g2", "variant rules"),
        ("https://puzz.link/p?tapa/5", "lacks a width and a height"),
        ("tapa/51/5/", "width is 51; a side can be 50"),
        ("tapa/5/" + "9" * 5000, "height is 999999…; a side"),
        ("tapa/0/5/", "width is 0"),
        ("tapa/5/-5/", "height should be a number"),
        ("tapa/3/3/j_", "Row 2, column 2: '_'"),
        ("tapa/3/3/ja", "Row 2, column 2: 'a'"),
        ("tapa/3/3/jd8", "Row 2, column 2: 'd8'"),
        ("tapa/3/3/jaz", "Row 2, column 2: 5 5 is an impossible clue"),
        ("tapa/3/3/o1", "too many cells: '1' goes past row 3, column 3"),
        ("tapa/3/3/p", "too many cells"),
        (f"{URL}\ntapa/3/3/", "more than one puzzle"),
        ("pzprv3\nlits\n2\n2\n", "type 'lits', not Tapa"),
        ("pzprv3\ntapa\n2", "ends before its height and width"),
        ("pzprv3\ntapa\n2\n2\n. .", "ends before row 2 of 2"),
        ("pzprv3\ntapa\n2\n3\n. .\n. .", "Row 1 has 2 cells, but the grid is 3 wide"),
        ("pzprv3\ntapa\n60\n2\n", "height is 60"),
        (". . .\n. .\n. . .", "Row 2 has 2 cells, but the grid is 3 wide"),
        (". .\n. . .\n. . .", "Row 1 has 2 cells, but the grid is 3 wide"),
        (". .\n. 9", "Row 2, column 2: 9 is an impossible clue"),
        (". 5,5\n. .", "Row 1, column 2: 5 5 is an impossible clue"),
        (". 10\n. .", "0 can only stand alone"),
        (". 11111\n. .", "four numbers at most"),
        (". 1,11\n. .", "Row 1, column 2: '1,11'"),
        (". ll .\n. . .", "Row 1, column 2: 'll'"),
        ("- ll -\n- - -", "Row 1, column 2: 'll'"),
        (". x .\n. . .", "Row 1, column 2: 'x'"),
        ("...\n.8.\n...", "Put spaces between the cells"),
        ("..3\n. . .\n. . .", "Row 1 has 1 cell,"),
        (". " * 51, "width is 51"),
        (".\n" * 51, "height is 51"),
        ('{"grid": [". ."], "width": 3}', '"width" is 3, but that of its grid is 2'),
        ('{"grid": ["."], "height": true}', '"height" should be a number'),
        ('{"grid": "."}', 'needs a "grid"'),
        ('{"grid": []}', "grid is empty"),
        ('{"grid": ["."], "id": []}', '"id" should be'),
        ('{"grid": ["."]', "Line 1: the JSON is not valid"),
        ('{"grid": ' + "[" * 50_000, "nested too deeply|not valid"),
        ('{"width": ' + "9" * 5000 + "}", "huge number"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_bad_input_names_its_cause_and_place(text, message):
    with pytest.raises(PuzzleError, match=message):
        read_puzzle(text)


def test_a_batch_is_json_lines_a_json_list_or_links():
    assert list(read_puzzles(f"{JSON}\n\n{JSON}\n")) == [PuzzleEntry(GRID, "x")] * 2
    assert list(read_puzzles(f"[{JSON},\n{JSON}]")) == [PuzzleEntry(GRID, "x")] * 2
    assert list(read_puzzles(f"{URL}\n{BARE}")) == [PuzzleEntry(GRID)] * 2


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["oops", JSON], "Line 1: the JSON is not valid"),
        ([JSON, "", JSON[:-1], JSON], "Line 3: the JSON is not valid"),
        ([JSON, '{"grid": ["9"]}'], "Line 2: Row 1, column 1"),
        ([JSON, "7"], "Line 2: A puzzle in JSON is an object"),
        ([URL, "tapa/1/1/12"], "Line 2: The link has too many cells"),
    ],
)
def test_a_bad_line_of_a_batch_is_named(lines, message):
    with pytest.raises(PuzzleError, match=message):
        list(read_puzzles("\n".join(lines)))


@pytest.mark.parametrize(
    ("row", "body"),
    [
        ("1111 ???? 111?", "9csd6"),
        (". ?", "g./"),
        ("1" + " ." * 41, "1zzg"),
        (". " * 20, "z"),
        ("??? ??", "b0a0"),
    ],
)
def test_links_are_written_as_pzprjs_writes_them(row, body):
    grid = Grid.from_rows([row])
    assert puzzlink_url(grid) == f"https://puzz.link/p?tapa/{grid.width}/1/{body}"


def test_every_possible_clue_survives_a_link():
    for clue in POSSIBLE:
        assert read_puzzle(puzzlink_url(Grid(1, 1, (clue,)))).clues == (clue,)


def test_json_has_an_id_and_a_solution_only_when_given():
    grid = Grid.from_rows(["1 ."])
    bare = {"width": 2, "height": 1, "grid": ["1 ."]}
    assert as_json(grid) == bare
    assert as_json(grid, shading([".#"]), "x") == bare | {"id": "x", "solution": [".#"]}


@needs_corpus
def test_every_published_link_decodes_to_its_grid_and_round_trips():
    for puzzle in published():
        grid = read_puzzle(puzzle["url"])
        assert grid == Grid.from_rows(puzzle["grid"]), puzzle["id"]
        assert read_puzzle(puzzlink_url(grid)) == grid
        # A grid keeps a clue's numbers in rising order, and a link keeps them as the setter typed them.
        if grid.rows() == puzzle["grid"]:
            assert puzzlink_url(grid) == puzzle["url"]


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(list(FORMS.values())) | st.sampled_from(sorted(INPUTS.values())))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        patch = draw(st.text('019Xaz.?,;|-/&#%:="[]{} \t\r\n\0\ud800²٣', max_size=3) | st.text(max_size=2))
        text = text[:start] + patch + text[start + draw(st.integers(0, 4) | st.integers(0, 30)) :]
    return text


@settings(max_examples=1000)
@given(damaged() | st.text() | st.binary())
def test_any_input_ends_in_a_puzzle_or_a_short_clear_error(data):
    assert_puzzle_or_clear_error(data)
