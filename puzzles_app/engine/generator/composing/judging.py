"""How far a filling with all its clues is from meeting every standard, in grey cells."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

from ... import exact
from ...levels import Level
from ...logic.solving import grade_board
from ...variations import CLASSIC
from .. import standards
from .filling import Filler
from .places import Clues, Places
from .quick_solve import advance, shortcut

# A standard that is missed by 1 costs this many grey cells.
STANDARD = 2.0


class Judged(NamedTuple):
    """`trouble` has the cells where a change is likeliest to help."""

    cost: float
    clues: Clues
    wall: int = 0
    grey: int = 0
    trouble: int = 0


def judge(filler: Filler, clues: Clues, limit: float, solution: int = 0) -> Judged:
    """The cost of a whole filling, from a solve with all its clues. Above `limit` it may be understated."""
    plan, layout, board = filler.plan, filler.layout, filler.places.board(clues)
    if not (progress := advance(plan, board, board.start, layout.all)):
        return Judged(inf, clues)
    wall, grey = progress.marks & layout.all, layout.all ^ board.covered(progress.marks)
    short = standards.wall_shortfall(layout, wall, grey) / 2
    trouble = layout.around(grey) or layout.all
    moments = filler.moments(progress.stalls)
    if grey:
        short += 0.5 + (plan.rung is not Level.EASY) * filler.pacing(progress.stalls)
    elif plan.rung is not Level.EASY and not progress.stalls:
        short += plan.fewest + 1
    elif plan.spread and moments and moments[0] > standards.LATEST_FIRST:
        # The commonest fault, and one that shows without the slower solve step by step.
        short += standards.pacing_shortfall(plan, standards.OPENING, moments)
        trouble = board.covered(progress.stalls[0].marks)
    elif STANDARD * short < limit:
        grid, black = filler.places.grid(clues), frozenset(layout.cells(wall))
        board.tick = filler.tick
        steps = grade_board(board, plan.rung).steps
        short += standards.path_shortfall(plan, grid, steps) + plan.shortfall(grid, black, steps)
        if not short and plan.rung in (Level.MEDIUM, Level.HARD):
            short += shortcut(plan, board, plan.fewest - 1) / 2
        if not short and plan.rules != CLASSIC:
            # A variation must need its rule.
            short += exact.solve(replace(grid, rules=CLASSIC), budget=None) == exact.Verdict(1, black)
    return Judged(grey.bit_count() + STANDARD * short, clues, solution or wall, grey, trouble)


def least_rise(places: Places, before: Judged, clues: Clues, wall: int) -> float:
    """The cost of the further cells that stay grey around a bend, even with the rest of the wall given.

    Most bends fail so. Seeing it early saves a tenth of a Hard's time, and a third of a Tough's.
    """
    layout, board = places.layout, places.board(clues)
    near = layout.around(layout.around(wall ^ before.wall))
    marks = board.start | wall & ~near | (layout.all & ~(wall | near)) << board.shift
    if not (progress := advance(places.plan, board, marks, near)):
        return inf
    more = (layout.all ^ board.covered(progress.marks)).bit_count() - (before.grey & near).bit_count()
    return more + (not before.grey) if more > 0 else -inf
