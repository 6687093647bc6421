"""What the clues decide so far, and which of them are not needed."""

from dataclasses import dataclass, replace

from ..exact.allowance import Allowance, SpentError
from ..exact.forced import settle
from .clashes import smaller_clashes
from .drafts import Draft


@dataclass(frozen=True)
class Analysis:
    """`solutions` is 0, 1, 2 for several, or None if the time ran out before that was known.

    `black` and `white` have that colour in every solution, and `differing` has both. With no solution,
    `clash` is a smallest set of clues that has none by itself. Unless `is_complete`, the time ran out: all
    that is listed is true, but some cells are in no list, or a smaller clash may exist.

    Only solutions with the locked cells count, and a clash may have locked cells in it. With `needs_locks`,
    there is one, but the clues alone are not known to rule out others.
    """

    solutions: int | None
    black: tuple[int, ...] = ()
    white: tuple[int, ...] = ()
    differing: tuple[int, ...] = ()
    clash: tuple[int, ...] = ()
    is_complete: bool = True
    needs_locks: bool = False


def analyse(draft: Draft, seconds: float) -> Analysis:
    allowance, layout = Allowance(None, seconds), draft.layout
    free = layout.all & ~layout.mask(draft.places)
    always, ever, found, is_complete = free, 0, 0, True
    try:
        for wall in draft.varied_solutions(allowance):
            always, ever, found = always & wall, ever | wall, found + 1
    except SpentError:
        is_complete = False
    if is_complete and not found:
        return _clash(draft, allowance)
    black, white = always, free & ~ever
    if not is_complete:
        given = layout.mask(draft.black), layout.mask(draft.blanks | draft.white)
        start = settle(draft.grid, layout, Allowance(None, None), *given)
        black, white = (start.black, free & ~(start.black | start.grey)) if start else (0, 0)
    cells = (tuple(layout.cells(mask)) for mask in (black, white, ever & ~always))
    solutions = min(found, 2) if is_complete or found > 1 else None
    analysis = Analysis(solutions, next(cells), next(cells), next(cells), is_complete=is_complete)
    if solutions != 1 or not draft.locks:
        return analysis
    try:
        return replace(analysis, needs_locks=len(draft.unlocked.some_solutions(2, allowance)) > 1)
    except SpentError:
        return replace(analysis, needs_locks=True, is_complete=False)


def _clash(draft: Draft, allowance: Allowance) -> Analysis:
    clash, is_complete = draft.places | draft.locks, True
    try:
        for smaller in smaller_clashes(draft, allowance):
            clash = smaller
    except SpentError:
        is_complete = False
    return Analysis(0, clash=tuple(sorted(clash)), is_complete=is_complete)


def spare_clues(draft: Draft, seconds: float) -> list[int] | None:
    """The clues of which any one can go and leave one solution; None if the time ran out."""
    allowance, places = Allowance(None, seconds), draft.places
    try:
        return [
            cell
            for cell in sorted(places)
            if len(draft.only(places - {cell}).some_solutions(2, allowance)) == 1
        ]
    except SpentError:
        return None
