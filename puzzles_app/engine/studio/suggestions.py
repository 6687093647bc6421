"""The clues that could stand in one place, by what each lets logic decide."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from ..exact.allowance import Allowance, SpentError
from ..levels import RUNGS, Level
from ..logic import OutOfTime
from ..logic.solving import timer
from ..logic.techniques import tiers_up_to
from ..symmetry import Symmetry
from .drafts import Draft
from .progress import advances, differing_in


@dataclass(frozen=True)
class Suggestion:
    """With it, logic decides `gain` more cells than with the place alone, and leaves `left`."""

    clue: str
    gain: int
    left: int


@dataclass(frozen=True)
class Suggestions:
    """The greatest gain first. Unless `is_complete`, some may be missing, or gain more."""

    clues: list[Suggestion]
    is_complete: bool


def suggest(
    draft: Draft, cell: int, symmetry: Symmetry, level: Level, choices: Iterable[str], seconds: float
) -> Suggestions:
    """Those that leave a solution with the locked cells, once the cell's partners are places too."""
    base = draft.with_blanks(draft.partners(symmetry, cell) - draft.places - draft.black | {cell})
    allowance, tick, size = Allowance(None, seconds), timer(seconds), draft.grid.size
    top = level if level in RUNGS else Level.TOUGH
    # By clue; that of the place alone is "".
    marks: dict[str, int] = {}
    is_complete = False
    with suppress(OutOfTime, SpentError):
        drafts = {clue: base.with_clues({cell: clue}) if clue else base for clue in ("", *sorted(choices))}
        boards = {
            clue: each.board(tick) for clue, each in drafts.items() if each.some_solutions(1, allowance)
        }
        # Level by level, so that where the time runs out, all have been judged alike.
        for rung in dict.fromkeys([Level.EASY, min(top, Level.HARD, key=RUNGS.index), top]):
            further: dict[str, int] = {}
            for clue, board in boards.items():
                start = board.start | marks.get(clue, 0) | further.get("", 0)
                walls = drafts[clue].unlocked.varied_solutions(allowance) if rung is Level.TOUGH else ()
                *_, further[clue] = advances(board, start, tiers_up_to(rung), differing_in(list(walls)))
            marks = further
        is_complete = True
    before = marks.pop("", 0).bit_count()
    found = [
        Suggestion(clue, each.bit_count() - before, size - each.bit_count()) for clue, each in marks.items()
    ]
    return Suggestions(sorted(found, key=lambda each: (-each.gain, len(each.clue))), is_complete)
