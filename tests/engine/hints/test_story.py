import re

import pytest

from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.hints import solve_path, story
from puzzles_app.engine.levels import ALL_RUNGS, DAILY_LEVELS
from puzzles_app.engine.logic.board import Board, Position
from puzzles_app.engine.logic.techniques import ONE_CLUE
from tests import cast

from ..corpus import needs_corpus, published


def check(puzzle):
    grid, wall = Grid.from_rows(puzzle["grid"]), shading(puzzle["solution"])
    path = story.whole_path(grid, wall, 600)
    assert {cell for step in path for cell in step.black} == wall
    moments = story.moments(grid, path, puzzle.get("idea") or "")
    steps = [moment.step for moment in moments]
    assert 3 <= len(steps) <= 6 and steps[0] == 0 and steps == sorted(set(steps))
    assert max(ALL_RUNGS.index(path[step].rung) for step in steps) == max(
        ALL_RUNGS.index(step.rung) for step in path
    )
    assert not [moment for moment in moments if "%(" in moment.lead + moment.outcome]


@pytest.mark.parametrize("level", DAILY_LEVELS)
def test_a_story_has_three_to_six_moments_with_the_way_in_and_the_hardest_step(level):
    for puzzle in cast.generated(level)[:8]:
        check(puzzle)


@needs_corpus
def test_so_has_that_of_a_published_puzzle():
    for puzzle in [each for each in published() if each["width"] <= 10][::6]:
        check(puzzle)


def test_a_grid_with_several_solutions_is_told_as_far_as_logic_goes():
    grid = Grid.from_rows(["3 . . .", ". . . .", ". . . ."])
    path = story.whole_path(grid, None, 600)
    assert {cell for step in path for cell in step.black} == {1, 4, 5}
    assert "finish" not in " ".join(moment.outcome for moment in story.moments(grid, path))


def test_a_grid_with_no_first_step_has_no_story():
    grid = Grid.from_rows([". .", ". ."])
    assert story.moments(grid, story.whole_path(grid, None, 600)) == []


def test_the_way_in_is_the_clue_that_gives_the_most_as_the_story_says():
    for puzzle in cast.generated("medium") + cast.generated("tough"):
        grid = Grid.from_rows(puzzle["grid"])
        board, first = Board.of(grid), next(solve_path(grid))
        starts = [found.marks.bit_count() for found in ONE_CLUE.find(Position(board, board.start))]
        assert not starts or len(first.black + first.white) == max(starts)


def test_a_reason_names_the_place_of_its_clue_once():
    grid = Grid.from_rows(cast.generated("tough")[3]["grid"])
    for step in solve_path(grid):
        places = re.findall(r"row \d+, column \d+", story.reason(grid, step))
        assert places and (step.chain or len(places) == len(set(places)))
