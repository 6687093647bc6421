import json
from pathlib import Path

import pytest

from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.rules import breaches, is_solved
from puzzles_app.engine.variations import Rule

# The browser's rules are tested on the same file.
CASES = json.loads((Path(__file__).parents[1] / "rule_cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_shared_case(case):
    grid = Grid.from_rows(case["grid"])
    black = shading(case["marks"])
    white = {cell for cell, mark in enumerate("".join(case["marks"])) if mark == "."}

    found = [(breach.rule, list(breach.cells)) for breach in breaches(grid, black, white)]
    assert sorted(found) == sorted((breach["rule"], breach["cells"]) for breach in case["breaches"])
    unmet = {breach.cells[0] for breach in breaches(grid, black) if breach.rule == Rule.CLUE}
    assert [cell for cell in grid.clue_cells if cell not in unmet] == case["met"]
    assert is_solved(grid, black) == case["solved"]


def test_a_black_clue_is_refused():
    grid = Grid.from_rows(["1 ."])
    assert list(breaches(grid, {0, 1})) == [(Rule.BLACK_CLUE, (0,))]


def test_messages_say_where():
    grid = Grid.from_rows([". . . 12", ". . . .", ". . . ."])
    assert [breach.message(grid) for breach in breaches(grid, shading(["##..", "##..", "...#"]))] == [
        "The 2x2 square at row 1, column 1 is all black.",
        "The 1 2 at row 1, column 4 is not met.",
        "The wall at row 3, column 4 is cut off from the rest.",
    ]
