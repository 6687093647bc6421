"""Which clues and locked cells leave a grid without a solution."""

from collections.abc import Iterator

from ..exact.allowance import Allowance
from .drafts import Draft

Cells = frozenset[int]


def smaller_clashes(draft: Draft, allowance: Allowance) -> Iterator[Cells]:
    """Ever smaller sets of them that have no solution by themselves. The last is a smallest one."""
    places = draft.places | draft.locks

    def clashes(cells: Cells) -> bool:
        return not draft.only(cells).some_solutions(1, allowance)

    best = places
    for cell in sorted(places):
        if clashes(best - {cell}):
            yield (best := best - {cell})

    # If the rest has a solution without these clues, then every clash has one of them.
    needed: list[Cells] = []
    while (tried := _meeting_all(needed, len(best) - 1, allowance)) is not None:
        if clashes(tried):
            yield (best := tried)
            continue
        for cell in sorted(places - tried, key=best.__contains__):
            if not clashes(tried | {cell}):
                tried |= {cell}
        needed.append(places - tried)


def _meeting_all(sets: list[Cells], most: int, allowance: Allowance) -> Cells | None:
    """At most so many cells, among them one of each set."""
    allowance.spend()
    if most < 0 or (sets and not most):
        return None
    if not sets:
        return frozenset()
    for cell in min(sets, key=len):
        rest = _meeting_all([each for each in sets if cell not in each], most - 1, allowance)
        if rest is not None:
            return rest | {cell}
    return None
