"""How far a filling with all its clues is from meeting every standard, in grey cells."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from ... import exact
from ...levels import Level
from ...logic.board import Board
from ...logic.easy import settle
from ...logic.needs import needs
from ...logic.solving import Step, grade_board
from ...variations import CLASSIC
from .. import standards
from ..standards import Plan
from .filling import Filler
from .places import Clues, Places
from .quick_solve import advance, shortcut

# A standard that is missed by 1 costs this many grey cells.
STANDARD = 2.0
# These are missed by little, and would otherwise count for too little to steer by.
OPENING_WEIGHT = 1.5
PATH_WEIGHT = 2


class Judged(NamedTuple):
    """`trouble` has the cells where a change is likeliest to help."""

    cost: float
    clues: Clues
    wall: int = 0
    grey: int = 0
    trouble: int = 0
    steps: tuple[Step, ...] = ()


def grey_cost(cells: float) -> float:
    """A few grey cells are soon mended, and many seldom."""
    return float(cells**1.3)


def judge(filler: Filler, clues: Clues, limit: float, solution: int = 0) -> Judged:
    """The cost of a whole filling, from a solve with all its clues. Above `limit`, the cost is not exact."""
    plan, layout, places = filler.plan, filler.layout, filler.places
    board, failed = places.board(clues), Judged(inf, clues)
    if not (marks := settle(board, board.start, layout.all)):
        return failed
    # Most standards are shares of the grid, which one change moves less where that is large.
    scale = max(1, places.free / 125)
    start, trouble = 0.0, 0
    if plan.rung is not Level.EASY:
        # The commonest faults are in how the solve starts, and show before the slowest techniques are tried.
        start = scale * OPENING_WEIGHT * standards.opening_shortfall(plan, places.share(marks))
        trouble = marks if places.share(marks) > plan.longest_opening else 0
        if STANDARD * start >= limit or not (easier := advance(filler.below, board, marks, layout.all)):
            return failed
        marks = easier.marks
        if mistimed := standards.first_shortfall(plan, places.share(marks)):
            start, trouble = start + scale * mistimed, trouble or marks
    if STANDARD * start >= limit or not (progress := advance(plan, board, marks, layout.all)):
        return failed
    if places.breaks_locks(board, progress.marks):
        return failed
    wall, grey = progress.marks & layout.all, layout.all ^ board.covered(progress.marks)
    short = start + standards.wall_shortfall(layout, wall, grey) / 2 + 0.5 * bool(grey)
    steps: tuple[Step, ...] = ()
    if grey or start:
        short += (plan.rung is not Level.EASY) * filler.pacing(progress.stalls)
    elif filler.lacks_technique(progress.stalls):
        short += 1
    elif STANDARD * short < limit:
        board.tick = filler.tick
        steps = grade_board(board, plan.rung).steps
        short += scale * PATH_WEIGHT * _shortfall_in_full(places, clues, board, wall, steps)
    # The solve would go on where the grey cells meet the decided ones.
    front = grey & layout.around(layout.all ^ grey ^ places.mask)
    trouble = layout.around(front or board.covered(trouble) & ~places.mask) or layout.all
    return Judged(
        grey_cost(grey.bit_count()) + STANDARD * short, clues, solution or wall, grey, trouble, steps
    )


def _shortfall_in_full(places: Places, clues: Clues, board: Board, wall: int, steps: Sequence[Step]) -> float:
    """By the solve that a player is shown. The slowest tests are made only where all else is met."""
    plan, grid, black = places.plan, places.grid(clues), frozenset(places.layout.cells(wall))
    if short := standards.path_shortfall(plan, grid, steps):
        return short
    if short := min((shortfall(grid, black, steps) for shortfall in plan.shortfalls), default=0):
        return short / 4
    if plan.rung in (Level.MEDIUM, Level.HARD) and shortcut(plan, board, plan.fewest - 1):
        return 0.5
    if lacks_technique(plan, board, steps):
        return 0.5
    # A variation must need its rule.
    return plan.rules != CLASSIC and exact.solve(replace(grid, rules=CLASSIC), budget=None) == exact.Verdict(
        1, black
    )


def lacks_technique(plan: Plan, board: Board, steps: Sequence[Step]) -> bool:
    """Whether a finished puzzle does without the technique that its plan asks for."""
    if not plan.technique:
        return False
    return not (
        any(step.technique is plan.technique for step in steps) and needs(board, plan.technique, plan.rung)
    )


def least_rise(places: Places, before: Judged, clues: Clues, wall: int) -> float:
    """The cost of the further cells that stay grey around a bend, even with the rest of the wall given.

    Most bends fail so. Seeing it early saves a third of a Tough's time.
    """
    layout, board = places.layout, places.board(clues)
    near = layout.around(layout.around(wall ^ before.wall))
    marks = board.start | wall & ~near | (layout.all & ~(wall | near)) << board.shift
    if not (progress := advance(places.plan, board, marks, near)):
        return inf
    more = (layout.all ^ board.covered(progress.marks)).bit_count() - (before.grey & near).bit_count()
    had = before.grey.bit_count()
    return grey_cost(had + more) - grey_cost(had) + (not had) if more > 0 else -inf
