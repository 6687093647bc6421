import json
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from puzzles_app.engine.formats import as_json, grandmaster_text, penpa_url, puzzlink_url, read_entry, svg
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.variations import RULES

from .test_brought import GRID, SUBMISSION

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
        penpa_url(grid, title, author),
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
    assert "<" not in read_entry(penpa_url(GRID, MARKUP)).title
    assert read_entry(grandmaster_text(GRID, "a\nVariation: Pata")).grid == GRID
