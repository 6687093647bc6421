"""How far a person gets in a draft with the logic of one level."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..exact.allowance import Allowance, SpentError
from ..levels import Level
from ..logic import OutOfTime
from ..logic.board import Board, Position
from ..logic.easy import settle
from ..logic.solving import timer
from ..logic.techniques import Technique, Tier, tiers_up_to
from .analysis import Analysis, analyse
from .drafts import Draft


@dataclass(frozen=True)
class Reach:
    """Logic decides `black` and `white`, leaves `left` cells, and stalls at the cells `stall`.

    `next` is the easiest technique up to Tough that would go on. `is_open` says that none can, because all
    the cells that are left differ between solutions. Unless `is_complete`, the time ran out on the way.
    """

    black: tuple[int, ...]
    white: tuple[int, ...]
    left: int
    stall: tuple[int, ...]
    next: Technique | None = None
    is_open: bool = False
    is_complete: bool = True


def with_analysis(draft: Draft, level: Level | None, seconds: float) -> tuple[Analysis, Reach | None]:
    """Each of the two has so many seconds."""
    found = analyse(draft, seconds)
    return found, reach(draft, level, seconds) if level and found.solutions else None


def reach(draft: Draft, level: Level, seconds: float) -> Reach:
    """The draft must have a solution. Its locks count for nothing, as a solver does not see them."""
    board, layout = draft.board(), draft.layout
    board.tick = timer(seconds)
    marks, differing, is_complete, harder = board.start, 0, False, None
    with suppress(OutOfTime, SpentError):
        marks = settle(board, marks, layout.all)
        differing = differing_in(list(draft.unlocked.varied_solutions(Allowance(None, seconds))))
        board.possible = differing | differing << board.shift
        for marks in advances(board, marks, tiers_up_to(level), differing):  # noqa: B007, B020
            pass
        is_complete = True
        if board.covered(marks) | differing != layout.all:
            above = tiers_up_to(Level.TOUGH)[len(tiers_up_to(level)) :]
            harder, _ = _first_finds(Position(board, marks), above)
    decided = board.covered(marks ^ board.start)
    grey = layout.all ^ board.covered(marks)
    # Before the first mark, a solver looks at the clues.
    stall = grey & (layout.beside(decided) or layout.around(layout.mask(draft.grid.clue_cells)))
    cells = (tuple(layout.cells(mask)) for mask in (marks & layout.all, decided & ~marks, stall))
    is_open = bool(grey) and grey == differing
    return Reach(next(cells), next(cells), grey.bit_count(), next(cells), harder, is_open, is_complete)


def differing_in(walls: Sequence[int]) -> int:
    differing = 0
    for wall in walls:
        differing |= wall ^ walls[0]
    return differing


def advances(board: Board, marks: int, tiers: Sequence[Tier], differing: int = 0) -> Iterator[int]:
    """The marks as they grow, on a board that has a solution. The last are all that these tiers find.

    To find nothing takes a technique longest, so it ends once only cells that are `differing` are left.
    """
    fresh = board.layout.all
    while True:
        yield (marks := settle(board, marks, fresh))
        if board.covered(marks) | differing == board.layout.all:
            return
        _, new = _first_finds(Position(board, marks), tiers[1:])
        if not new:
            return
        marks, fresh = marks | new, board.covered(new)


def _first_finds(position: Position, tiers: Sequence[Tier]) -> tuple[Technique | None, int]:
    for technique in (technique for tier in tiers for technique in tier):
        position.board.tick()
        if finding := next(technique.find(position), None):
            return technique, finding.marks
    return None, 0
