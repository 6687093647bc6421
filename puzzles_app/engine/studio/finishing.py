"""Adding as few clues as can be found, so that a draft has one solution."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import product
from operator import and_, or_
from random import Random
from time import monotonic

from ..exact.allowance import Allowance, SpentError
from ..symmetry import Symmetry
from ..variations import Rules
from .drafts import Draft

# How many solutions a new clue is judged on.
SAMPLE = 24
# How many of the most promising clues are tried with the solver, once there is an answer to improve on.
TRIALS = 6

Clues = dict[int, str]


@dataclass(frozen=True)
class Proposal:
    """Unless `is_unique`, the time ran out: these clues leave fewer solutions, but more than one."""

    clues: Clues
    is_unique: bool


def finish(
    draft: Draft,
    symmetry: Symmetry,
    seconds: float,
    hurry: Callable[[], bool] = lambda: False,
    *,
    tries: int = 400,
) -> Proposal | None:
    """Fill the blanks, and add clues until one solution is left. None if the draft has none.

    While `hurry` says so, it has a third of the time, or two thirds if it has no puzzle by then.
    """
    allowance, random, start = Allowance(None, seconds), Random(0), monotonic()
    best: list[Clues] = []
    is_unique = False

    def cost(groups: list[Clues]) -> tuple[bool, int]:
        added = _merged(groups)
        places = draft.places.union(added)
        return any(not draft.partners(symmetry, cell) <= places for cell in places), len(added)

    with suppress(SpentError):
        if not draft.some_solutions(1, allowance):
            return None
        for _ in range(tries):
            # Part of the best answer so far is kept, and the rest is searched for again.
            kept = random.sample(best, max(0, len(best) - random.randint(2, 4)))
            for groups, is_done in _search(
                draft, kept, symmetry, TRIALS if is_unique else 1, allowance, random
            ):
                if not is_unique or (is_done and cost(groups) <= cost(best)):
                    best, is_unique = groups, is_done
                elif not is_done and cost(groups)[1] >= cost(best)[1] and not cost(best)[0]:
                    break
                if monotonic() - start > seconds * (1 if is_unique else 2) / 3 and hurry():
                    raise SpentError
            if cost(best) <= (False, len(draft.blanks) or 1):
                break
    return Proposal(_merged(best), is_unique)


def _merged(groups: list[Clues]) -> Clues:
    return {cell: clue for group in groups for cell, clue in group.items()}


def _search(
    draft: Draft, groups: list[Clues], symmetry: Symmetry, most: int, allowance: Allowance, random: Random
) -> Iterator[tuple[list[Clues], bool]]:
    """Each stage, and whether it is a puzzle: clues are added greedily, and then spare ones are taken out."""
    now = draft.with_clues(_merged(groups))
    sample = now.some_solutions(SAMPLE, allowance)
    if len(sample) > 1 and not now.blanks and random.random() < 0.7:
        now, sample = _with_random_blank(now, sample, allowance, random)
    while len(sample) > 1 or now.blanks:
        trials = []
        for group in _promising(now, sample, symmetry, allowance, random)[:most]:
            left = now.with_clues(group).some_solutions(SAMPLE, allowance)
            gain = (_differing(sample).bit_count() - _differing(left).bit_count()) / len(group)
            trials.append((len(left) == 1, gain * random.uniform(0.7, 1), group, left))
        *_, group, sample = max(trials, key=lambda trial: trial[:2])
        groups, now = [*groups, group], now.with_clues(group)
        yield groups, False
    yield groups, True
    for group in groups[:-1]:
        rest = [other for other in groups if other is not group]
        is_free = all(draft.places.isdisjoint(draft.partners(symmetry, cell)) for cell in group)
        if is_free and len(draft.with_clues(_merged(rest)).some_solutions(2, allowance)) == 1:
            yield (groups := rest), True


def _with_random_blank(
    draft: Draft, sample: list[int], allowance: Allowance, random: Random
) -> tuple[Draft, list[int]]:
    """The solver prefers full walls. A cell that is kept white leads it to solutions of other kinds."""
    layout, differing = draft.layout, _differing(sample)
    near = (differing | layout.beside(differing)) & ~reduce(and_, sample) & ~layout.mask(draft.places)
    changed = replace(draft, blanks=frozenset({random.choice(layout.cells(near))}))
    return changed, changed.some_solutions(SAMPLE, allowance)


def _differing(walls: list[int]) -> int:
    return reduce(or_, (wall ^ walls[0] for wall in walls))


def _promising(
    draft: Draft, sample: list[int], symmetry: Symmetry, allowance: Allowance, random: Random
) -> list[Clues]:
    """Clues for a cell and its partners that some of the solutions meet, the likeliest to decide much first.

    Blanks are filled first, then the empty partners of clues. Symmetry is broken only if it has to be.
    """
    grid, layout, differing = draft.grid, draft.layout, _differing(sample)
    taken = set(grid.clue_cells)
    partners = {cell: draft.partners(symmetry, cell) for cell in range(grid.size) if cell not in taken}
    choices = [
        (True, {frozenset({cell}) for cell in draft.blanks}),
        (True, {cells - taken for cells in partners.values() if cells & taken}),
        (False, {cells - taken for cells in partners.values()}),
        (False, {frozenset({cell}) for cell in partners}),
    ]
    ranked = []
    for is_owed, groups in choices:
        for cells in sorted(map(sorted, groups)):
            allowance.spend()
            around = {near for cell in cells for near in (cell, *grid.ring(cell)) if near is not None}
            reach = (layout.mask(around) & differing).bit_count()
            for clues, count in _clues_met(draft, sample, cells).items() if reach or is_owed else ():
                if is_owed or count < len(sample):
                    group = dict(zip(cells, clues, strict=True))
                    cost = sum(_cost(grid.rules, clue, grid.outside(cell)) for cell, clue in group.items())
                    ranked.append(((reach - cost) / len(cells) - 2 * count + 5 * random.random(), group))
        if ranked:
            break
    return [group for _, group in sorted(ranked, key=lambda pair: -pair[0])]


def _clues_met(draft: Draft, sample: list[int], cells: list[int]) -> Counter[tuple[str, ...]]:
    """Each way to give these cells clues, and how many of the solutions meet it."""
    grid, mask = draft.grid, draft.layout.mask(cells)
    met: Counter[tuple[str, ...]] = Counter()
    for wall in sample:
        if not wall & mask:
            met.update(
                product(
                    *(_clues(grid.rules, draft.ring_in(wall, cell), grid.outside(cell)) for cell in cells)
                )
            )
    return met


@lru_cache(maxsize=4096)
def _clues(rules: Rules, ring: int, outside: int) -> tuple[str, ...]:
    return rules.clues(ring, outside)


@lru_cache(maxsize=4096)
def _cost(rules: Rules, clue: str, outside: int) -> int:
    """About how many cells' worth of choice a clue leaves. One that leaves none is too dull to be cheap."""
    rings = len(rules.rings(clue, outside))
    return rings.bit_length() if rings > 1 else 7
