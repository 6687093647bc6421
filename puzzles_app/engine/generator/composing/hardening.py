"""From a Tough puzzle to an Expert one. Long what-ifs are too rare to be planned clue by clue."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from math import inf
from random import Random

from ... import exact
from ...levels import Level
from ...logic.easy import settle
from ...logic.needs import UP_TO_TOUGH, finishes
from ...logic.solving import grade_board
from .. import standards
from .bending import pick
from .drafts import Draft
from .judging import lacks_technique
from .places import Places
from .quick_solve import advance

CHANGES = 1500
# How many fewer grey cells a change may leave to the direct techniques, and still be kept.
SLACK = 4
# In a larger grey area, some what-if nearly always works.
BEST_GREY = 65
# The share of the changes that fall in the grey area.
AIMED = 0.85
MOST_GRADES = 8


def harden(places: Places, random: Random, tick: Callable[[], None], start: Draft) -> Iterator[Draft]:
    """Bend the wall, keeping it the only solution of its clues, until the Tough rung no longer finds it.

    A draft's `least` here counts the cells that the direct techniques leave grey.
    """
    plan, layout = places.plan, places.layout
    tough = replace(plan, rung=Level.TOUGH)
    clues, left, idle = start.clues, start.least, start.idle
    wall, aim = places.wall(clues), layout.all ^ places.mask
    while idle < CHANGES:
        yield Draft(clues, 0, inf, left, idle, is_hardening=True)
        tick()
        idle += 1
        cell = pick(aim if random.random() < AIMED else layout.all ^ places.mask, random)
        if not (bent := places.bent(clues, wall, cell, random)):
            continue
        new, grid = bent[0], places.grid(bent[0])
        if standards.wall_shortfall(layout, bent[1]) or exact.solve(grid, budget=None).solutions != 1:
            continue
        board = places.board(new)
        board.tick = tick
        opened = settle(board, board.start, layout.all)
        if standards.opening_shortfall(plan, places.share(opened)):
            continue
        if not (progress := advance(tough, board, opened, layout.all)):
            continue
        grey = grid.size - progress.marks.bit_count()
        if (score := min(grey, 2 * BEST_GREY - grey)) < left - SLACK * random.random():
            continue
        (clues, wall), left = bent, score
        aim = layout.around(layout.all ^ board.covered(progress.marks)) & ~places.mask or aim
        rest = copy(board)
        rest.start = progress.marks
        if grey and not finishes(rest, UP_TO_TOUGH):
            graded = grade_board(board)
            if (
                graded.rung
                and not standards.path_shortfall(plan, grid, graded.steps)
                and not lacks_technique(plan, board, graded.steps)
            ):
                yield Draft(clues, cost=0, steps=graded.steps)
                return
            idle += CHANGES / MOST_GRADES
