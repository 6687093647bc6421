"""Finding the moments of a solve at which a pattern is needed, and guessing how hard each is."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from math import log2
from random import Random

from ..grid import Grid
from ..hints import explain
from ..hints.pattern import Pattern
from ..hints.patterns import pattern_of
from ..logic import Step
from ..logic.board import Board, Position
from ..logic.solving import as_step, timer
from ..logic.techniques import CASES, LONG_WHAT_IF, TIERS, Tier
from .positions import Cut, steps_of

# For a step of each tier, in a position of usual size. Players' answers correct it.
TIER_RATINGS = (550, 950, 1250, 1500, 1650, 1650, 1750, 1900)
USUAL_GREY = 40
# The Expert's cases nearly always have a what-if beside them, so the two count as equally hard.
CUT_TIERS = (*TIERS[: TIERS.index((CASES,))], (CASES, LONG_WHAT_IF))


def tier_of(pattern: Pattern) -> int:
    return next(place for place, tier in enumerate(CUT_TIERS) if pattern.techniques[0] in tier)


def _steps(board: Board, marks: int, tier: Tier) -> list[Step]:
    position = Position(board, marks)
    return [as_step(board, each.find, finding, marks) for each in tier for finding in each.find(position)]


def _cut(grid: Grid, board: Board, marks: int, pattern: Pattern) -> Cut:
    return Cut(grid, frozenset(board.layout.cells(board.covered(marks ^ board.start))), pattern.code)


def _elsewhere(steps: Sequence[Step], cells: Iterable[int]) -> list[Step]:
    cells = set(cells)
    return [step for step in steps if cells.isdisjoint(step.black + step.white)]


def where_needed(grid: Grid, patterns: Collection[Pattern], chance: Random) -> Iterator[tuple[Cut, bool]]:
    """Solves with the easiest steps, putting these patterns off, and yields wherever nothing else is left.

    Another pattern may give a cell of theirs too. The second value says that none does.
    """
    board = Board.of(grid)
    marks = board.start
    while steps := next(filter(None, (_steps(board, marks, tier) for tier in CUT_TIERS)), None):
        own = [step for step in steps if pattern_of(grid, step) in patterns]
        others = _elsewhere(steps, (cell for step in own for cell in step.black + step.white))
        step = chance.choice(others or own)
        if not others and (pattern := pattern_of(grid, step)):
            yield _cut(grid, board, marks, pattern), len(own) == len(steps)
        marks |= board.marks(step.black, step.white)


def around_step(cut: Cut, cells: Sequence[int], seconds: float) -> Cut | None:
    """With every step made that is no harder than the pattern's step at `cells`, and leaves that as it is.

    None if it has no step there.
    """
    grid, board = cut.grid, Board.of(cut.grid, timer(seconds))
    marks, found = board.marks(cut.black, cut.white), None
    while any({*cells} & {*step.black, *step.white} for step in steps_of(cut.pattern, grid, board, marks)):
        found = _cut(grid, board, marks, cut.pattern)
        for tier in CUT_TIERS[: tier_of(cut.pattern) + 1]:
            if others := _elsewhere(_steps(board, marks, tier), cells):
                break
        else:
            break
        for step in others:
            marks |= board.marks(step.black, step.white)
    return found


def first_rating(cut: Cut) -> int:
    """A step is harder to find among more grey cells, in fewer places, and with a longer reason."""
    board = Board.of(cut.grid)
    steps = steps_of(cut.pattern, cut.grid, board, board.marks(cut.black, cut.white))
    hint = explain(cut.grid, steps[0])
    length = len(hint.chain) + sum(1 + len(picture.chain) for picture in hint.pictures)
    grey = cut.grid.clues.count("") - len(cut.given)
    guess = TIER_RATINGS[tier_of(cut.pattern)] + 70 * log2(grey / USUAL_GREY / len(steps))
    return round(guess + 60 * log2(1 + length) - 120)
