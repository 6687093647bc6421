import pytest

from puzzles_app.engine.answer_key import answer_key, key_matches
from puzzles_app.engine.exact import solve
from puzzles_app.engine.formats import read_puzzle
from puzzles_app.engine.grid import Grid, shading

from .corpus import needs_corpus, published


def test_a_key_has_the_segments_of_each_marked_row_from_the_top():
    solution = shading(["#.##...###..", "............", "##########.#", "#..........."])
    assert answer_key(Grid(12, 4, ("",) * 48), solution, [2, 0, 1]) == "123,0,101"


@needs_corpus
def test_the_quadrant_puzzle_gives_its_published_key():
    grid = read_puzzle(next(puzzle["url"] for puzzle in published() if puzzle["id"] == "gmpuzzles-quadrant"))
    assert answer_key(grid, solve(grid).solution, [1, 3, 6, 8]) == "121,231,61,113"


@pytest.mark.parametrize(
    "typed",
    [
        "12,0,101,3",
        " 12, 0, 101, 3. ",
        "12 0 101 3",
        "12;0/101\n3",
        "1 2, 0, 10 1, 3",
        "1-2 | 0 | 10-1 | 3",
        "1,2,0,10,1,3",
        "1201013",
        "１２，０，１０１，３",
    ],
)
def test_separators_are_forgiven(typed):
    assert key_matches(typed, "12,0,101,3")


@pytest.mark.parametrize(
    "typed", ["", ",,,", "12,0,101", "12,0,101,3,1", "21,0,101,3", "12,101,3", "1,20,101,3", "12,0,101,3x"]
)
def test_other_numbers_or_other_rows_are_wrong(typed):
    assert not key_matches(typed, "12,0,101,3")
