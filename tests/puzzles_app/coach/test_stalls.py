"""The stalls that are found in simulated solves."""

from itertools import pairwise
from random import Random

import pytest

from benchmarks.rigs import stalling
from puzzles_app.coach.reviews import stalls
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.models import Puzzle
from tests import cast

from .solves import untidy_solve


@pytest.mark.parametrize("share_of_dots", [0, 0.5, 0.9, 1])
def test_a_planted_stall_is_named_however_many_dots_are_placed(share_of_dots):
    tally = stalling.plant(share_of_dots, every=2)
    assert tally.clear > 70 and tally.clear_named >= 0.95 * tally.clear


def test_whatever_is_undone_cleared_guessed_or_tried_stalls_do_not_overlap_and_their_steps_are_true():
    made = cast.generated("medium")[0]
    puzzle = Puzzle.of(Grid.from_rows(made["grid"]), shading(made["solution"]))
    chance, steps = Random(1), 0
    for _ in range(150):
        found = sorted(stalls.study(untidy_solve(puzzle, chance)), key=lambda stall: stall["start"])
        assert all(one["end"] <= other["start"] for one, other in pairwise(found))
        for stall in (stall for stall in found if stall["step"]):
            black, white = stall["step"]["black"], stall["step"]["white"]
            assert puzzle.wall.issuperset(black) and puzzle.wall.isdisjoint(white)
            assert {stall["marks"][cell] for cell in black + white} == {"."}
            steps += 1
    assert steps > 200
