"""From a Tough puzzle to an Expert one. Long what-ifs are too rare to be planned clue by clue."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from random import Random

from ... import exact
from ...levels import Level
from ...logic.solving import grade_board
from .. import standards
from .places import Clues, Places
from .quick_solve import advance

CHANGES_PER_CLUE = 100
# How many fewer grey cells a change may leave to the direct techniques, and still be kept.
SLACK = 4
MOST_GRADES = 4


def harden(
    places: Places, clues: Clues, wall: int, random: Random, tick: Callable[[], None]
) -> tuple[Clues, int] | None:
    """Bend the wall, keeping it the only solution of its clues, until the Tough rung no longer finds it."""
    plan, layout = places.plan, places.layout
    tough = replace(plan, rung=Level.TOUGH)
    left = grades = 0
    for _ in range(CHANGES_PER_CLUE * places.count):
        tick()
        if not (bent := places.bent(clues, wall, layout.all, random)):
            continue
        new, grid = bent[0], places.grid(bent[0])
        if standards.wall_shortfall(layout, bent[1]) or exact.solve(grid, budget=None).solutions != 1:
            continue
        board = places.board(new)
        board.tick = tick
        if not (progress := advance(tough, board, board.start, layout.all)):
            continue
        grey = grid.size - progress.marks.bit_count()
        if grey < left - SLACK * random.random():
            continue
        (clues, wall), left = bent, grey
        rest = copy(board)
        rest.start = progress.marks
        if grey and not grade_board(rest, Level.TOUGH).rung:
            graded = grade_board(board)
            if graded.rung and not standards.path_shortfall(plan, grid, graded.steps):
                return clues, wall
            if (grades := grades + 1) == MOST_GRADES:
                break
    return None
