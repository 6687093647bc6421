import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles_app.engine.formats import as_json, grandmaster_text, penpa_url, puzzlink_url, read_entry, svg
from puzzles_app.engine.formats.entry import one_line
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.variations import RULES

from .test_brought import GRID, SUBMISSION
from .test_penpa import unpacked

CLUES = ["0", "1", "8", "9", "16", "24", "1?", "?", "113", "1111", "02"]
NAMES = st.sampled_from(["", "Pata", "Zoë, zZ & co", "タパ", '{"a": 1}', "tapa/2/2/", "100% = 3"])
MARKUP = '</title><script>alert("x")</script>'


@st.composite
def grids(draw):
    rules = draw(st.sampled_from(list(RULES.values())))
    width, height = draw(st.integers(1, 6)), draw(st.integers(1, 6))
    cell = st.sampled_from([""] * 20 + [clue for clue in CLUES if rules.rings(clue)])
    size = width * height
    return Grid(width, height, tuple(draw(st.lists(cell, min_size=size, max_size=size))), rules)


@given(grids(), NAMES, NAMES, st.none() | st.sets(st.integers(0, 35)))
def test_every_export_reads_back_as_the_same_puzzle(grid, title, author, wall):
    for text in (
        penpa_url(grid, title, author, wall),
        grandmaster_text(grid, title, author, wall),
        svg(grid, title, author),
    ):
        entry = read_entry(text)
        assert (entry.grid, entry.title, entry.author, entry.warning) == (grid, title, author, "")
    assert read_entry(json.dumps(as_json(grid))).grid == grid
    assert read_entry("\n".join(grid.rows()), grid.rules).grid == grid
    if link := puzzlink_url(grid):
        assert read_entry(link).grid == grid
    else:
        assert grid.rules == RULES["knapp-daneben"]


def test_a_submission_is_written_as_penpa_writes_it():
    wall = shading(row.replace("X", "#") for row in SUBMISSION.splitlines()[-8:])
    assert grandmaster_text(GRID, solution=wall) == SUBMISSION


def test_a_title_stays_text_in_every_export():
    picture = ElementTree.fromstring(svg(GRID, MARKUP + "\0\x1b\ud800"))
    assert {element.tag.partition("}")[2] for element in picture.iter()} == {
        *("svg", "title", "metadata", "rect", "path", "g", "text")
    }
    assert picture[0].text == picture[-1].text == MARKUP
    assert not {"<", ">"} & set(unpacked(penpa_url(GRID, MARKUP)))
    assert read_entry(grandmaster_text(GRID, "a\nVariation: Pata")).grid == GRID


def assert_survives(name):
    as_object = json.dumps(as_json(GRID) | {"title": name, "author": name}, ensure_ascii=False)
    for text in as_object, *(export(GRID, name, name) for export in (penpa_url, grandmaster_text, svg)):
        entry = read_entry(text.encode())
        assert (entry.grid, entry.title, entry.author, entry.warning) == (GRID, name, name, "")


@pytest.mark.parametrize(
    "name",
    [
        "タパ（その１）！",
        "山田\u3000太郎",
        "Zoë…",
        "Zoe\u0308, No.\u00a02 ½ ﬁ™",
        "Misa 👩\u200d🎨 ❤\ufe0f",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "\U0001fa77 \U0001fae9",
        "می\u200cخواهم\u200f",
        "; wait,",
        "1 < 2 > 0 &lt; Q&notes %2C",
        'null "line" zO',
        "Tapa-Like Loop",
        '<metadata id="tapa">{}<',
        MARKUP,
    ],
    ids=ascii,
)
def test_a_name_survives_every_export_unchanged(name):
    assert_survives(name)


@given(st.text().map(one_line))
def test_any_name_that_the_editor_takes_survives(name):
    assert_survives(name)


def test_controls_and_reversing_marks_stay_out_of_a_name():
    name = "\ufeff\x1b[32ma\x1b[0m\u202eb\u2066\x07\x9b\uffff \t\u2028c"
    assert one_line(name) == "ab c"
    assert read_entry(json.dumps(as_json(GRID) | {"title": name})).title == "ab c"


def test_full_width_digits_are_clues_beside_a_title_that_keeps_them():
    entry = read_entry("Theme：その１\n．　１３\u200b\n．　．")
    assert (entry.title, entry.grid.rows()) == ("その１", [". 13", ". ."])
