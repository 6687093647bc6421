"""Whether new marks on a position are right, and why."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import islice

from ..bits import each_bit
from ..hints import Hint, explain
from ..hints.patterns import pattern_of
from ..levels import ALL_RUNGS, Level
from ..logic import Step
from ..logic.board import Board, Finder, Finding, Position
from ..logic.chains import broken, refutation
from ..logic.easy import FINDERS, sweep
from ..logic.expert import MOST_ROUNDS
from ..logic.solving import as_step, steps_from, timer
from ..logic.techniques import LONG_WHAT_IF, TIERS, WHAT_IF
from ..logic.tough import ROUNDS
from .cutting import CUT_TIERS, tier_of
from .positions import Cut, steps_of, wall_of

# A player may see a step, and mark only what so many rounds of Easy steps make of it.
ROUNDS_AHEAD = 3
MOST_WHAT_IFS = 5
DIRECT = TIERS[: TIERS.index((WHAT_IF,))]


@dataclass(frozen=True)
class Verdict:
    """`hint` is the easiest reason for the marks, or if some are `wrong` the position's own step.

    With `is_before`, the marks are not that step's own, but follow from it. `own` is the position's step if
    the marks have a harder reason. There is no `hint` for right marks that take far more than that step.
    """

    hint: Hint | None
    wrong: tuple[int, ...] = ()
    is_before: bool = False
    own: Hint | None = None


def judge(cut: Cut, black: Set[int], white: Set[int], *, seconds: float | None = None) -> Verdict:
    """One wrong mark makes the answer wrong. Otherwise one mark that has a reason is enough."""
    wall = wall_of(cut.grid)
    if wrong := black - wall | white & wall:
        return Verdict(own_step(cut, seconds=seconds), tuple(sorted(wrong)))
    board = Board.of(cut.grid, timer(seconds))
    position = Position(board, board.marks(cut.black, cut.white))
    for find, finding, is_before in _reasons(position, board.marks(black, white) ^ board.start, cut):
        hint = explain(cut.grid, as_step(board, find, finding, position.marks))
        is_harder = ALL_RUNGS.index(hint.rung) > ALL_RUNGS.index(cut.pattern.rung)
        own = explain(cut.grid, _own_step(cut, board, position.marks)) if is_harder else None
        return Verdict(hint, (), is_before, own)
    return Verdict(None)


def own_step(cut: Cut, *, seconds: float | None = None) -> Hint:
    """The step for which the position was cut."""
    board = Board.of(cut.grid, timer(seconds))
    return explain(cut.grid, _own_step(cut, board, board.marks(cut.black, cut.white)))


def _own_step(cut: Cut, board: Board, marks: int) -> Step:
    # Where reasons tie, a turned grid may give the same step another pattern's name.
    return next(iter(steps_of(cut.pattern, cut.grid, board, marks)), None) or next(steps_from(board, marks))


def _reasons(position: Position, made: int, cut: Cut) -> Iterator[tuple[Finder, Finding, bool]]:
    board, rung, own = position.board, cut.pattern.rung, tier_of(cut.pattern)

    def order(move: tuple[Finder, Finding]) -> tuple[bool, int, int]:
        is_own = pattern_of(cut.grid, as_step(board, *move, position.marks)) is cut.pattern
        return not is_own, move[1].strain, -(move[1].marks & made).bit_count()

    passed = []
    for place, tier in enumerate(CUT_TIERS):
        if tier in DIRECT or place == own:
            found = sorted(
                ((each.find, finding) for each in tier for finding in each.find(position)), key=order
            )
            yield from ((find, finding, False) for find, finding in found if finding.marks & made)
            passed += found
        if place == own:
            yield from ((*move, True) for move in passed if _soon_after(position, move[1].marks) & made)
    if rung is not Level.EASY:
        for technique, rounds in ((WHAT_IF, ROUNDS), (LONG_WHAT_IF, MOST_ROUNDS))[
            : 1 + (rung is Level.EXPERT)
        ]:
            for mark in islice(each_bit(made), MOST_WHAT_IFS):
                if finding := refutation(
                    board, position.marks, board.opposite(mark), [FINDERS], rounds, broken
                ):
                    yield technique.find, finding, False


def _soon_after(position: Position, new: int) -> int:
    board, marks = position.board, position.marks | new
    for _ in range(ROUNDS_AHEAD):
        if after := sweep(board, marks, board.layout.all):
            marks = after[0]
    return marks
