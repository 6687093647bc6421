"""Adding clues one after another where a draft is still open. It works on any draft, but has little style."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import product
from operator import and_
from random import Random

from ...exact.allowance import Allowance
from ...levels import RUNGS
from ...logic.techniques import TIERS
from ...variations import Rules
from ..drafts import Draft
from ..progress import advances, differing_in
from .goals import Clues, Goal

# How many solutions a new clue is judged on.
SAMPLE = 24
# How often a round begins from a cell that is kept white.
RANDOM_BLANK = 0.7
# A place beside another is worth this many cells less.
TOUCHING = 6


class Adder:
    def __init__(self, goal: Goal, allowance: Allowance, random: Random) -> None:
        self.goal, self.allowance, self.random = goal, allowance, random
        self.layout = goal.draft.layout
        # The first tier of each rung. The later ones are too slow to try on every clue.
        self.tiers = TIERS[: RUNGS.index(goal.level) + 1] if goal.level in RUNGS else None

    def stages(self, groups: list[Clues], trials: int) -> Iterator[tuple[list[Clues], bool]]:
        """Each stage, and whether it is a puzzle. Once it is one, spare clues are taken out.

        A group is a clue with its partners. So many `trials` of the most promising are made for each.
        """
        draft = self.goal.draft
        now = draft.with_clues(merged(groups))
        sample = now.some_solutions(SAMPLE, self.allowance)
        left = self._undecided(now, sample)
        if left and not now.blanks and self.random.random() < RANDOM_BLANK:
            now, sample = self._with_random_blank(now, sample, left)
        while left or now.blanks:
            tried = []
            for group in self._promising(now, sample, left):
                then = now.with_clues(group)
                if walls := then.some_solutions(SAMPLE, self.allowance):
                    still = self._undecided(then, walls)
                    gain = (left.bit_count() - still.bit_count() - self._crowding(now, group)) / len(group)
                    tried.append((not still, gain * self.random.uniform(0.7, 1), group, walls, still))
                if len(tried) == trials:
                    break
            if not tried:
                return
            *_, group, sample, left = max(tried, key=lambda trial: trial[:2])
            groups, now = [*groups, group], now.with_clues(group)
            yield groups, False
        yield groups, True
        for group in groups[:-1]:
            rest = [other for other in groups if other is not group]
            is_free = all(draft.places.isdisjoint(draft.partners(self.goal.symmetry, cell)) for cell in group)
            if is_free and not self._undecided(draft.with_clues(merged(rest))):
                yield (groups := rest), True

    def _undecided(self, draft: Draft, sample: list[int] | None = None) -> int:
        """The cells that a solver, who sees no locks, is left with. `sample` has solutions with the locks."""
        if self.tiers:
            board = draft.board(self.allowance.spend)
            *_, marks = advances(board, board.start, self.tiers)
            return self.layout.all ^ board.covered(marks)
        if not sample or draft.locks:
            sample = draft.unlocked.some_solutions(SAMPLE if sample else 2, self.allowance)
        return differing_in(sample)

    def _crowding(self, draft: Draft, group: Clues) -> int:
        layout = self.layout
        new = layout.mask(group.keys() - draft.blanks)
        touching = new & layout.beside(new | layout.mask(draft.places))
        return 0 if self.goal.plan.may_touch else TOUCHING * touching.bit_count()

    def _with_random_blank(self, draft: Draft, sample: list[int], left: int) -> tuple[Draft, list[int]]:
        """The solver prefers full walls. A cell that is kept white leads it to solutions of other kinds."""
        layout = self.layout
        near = (left | layout.beside(left)) & ~reduce(and_, sample) & ~layout.mask(draft.places)
        if not near:
            return draft, sample
        changed = draft.with_blanks({self.random.choice(layout.cells(near))})
        return changed, changed.some_solutions(SAMPLE, self.allowance)

    def _promising(self, draft: Draft, sample: list[int], left: int) -> Iterator[Clues]:
        """Clues for a cell and its partners, the likeliest to decide much first.

        Blanks are filled first, then the empty partners of clues. Symmetry is broken only if it has to be.
        """
        grid, goal = draft.grid, self.goal
        taken = set(grid.clue_cells)
        partners = {
            cell: draft.partners(goal.symmetry, cell) for cell in range(grid.size) if cell not in taken
        }
        if draft.blanks:
            yield from self._ranked(
                draft, sample, left, {frozenset({cell}) for cell in draft.blanks}, True
            ) or ({min(draft.blanks): clue} for clue in sorted(goal.choices or ()))
            return
        yield from (
            self._ranked(
                draft, sample, left, {cells - taken for cells in partners.values() if cells & taken}, True
            )
            or self._ranked(draft, sample, left, {cells - taken for cells in partners.values()}, False)
            or self._ranked(draft, sample, left, {frozenset({cell}) for cell in partners}, False)
        )

    def _ranked(
        self, draft: Draft, sample: list[int], left: int, groups: set[frozenset[int]], is_owed: bool
    ) -> list[Clues]:
        """The clues that some of the solutions give these groups of cells."""
        grid, layout, ranked = draft.grid, self.layout, []
        # Otherwise only a clue that rules out one of them can help.
        any_helps = is_owed or self.tiers or draft.locks
        for cells in sorted(map(sorted, groups)):
            self.allowance.spend()
            reach = (layout.around(layout.mask(cells)) & left).bit_count()
            for clues, count in _clues_met(draft, sample, cells).items() if reach or is_owed else ():
                if (any_helps or count < len(sample)) and all(map(self.goal.allows, clues)):
                    group = dict(zip(cells, clues, strict=True))
                    cost = sum(_cost(grid.rules, clue, grid.outside(cell)) for cell, clue in group.items())
                    worth = (reach - cost - self._crowding(draft, group)) / len(cells) - 2 * count
                    ranked.append((worth + 5 * self.random.random(), group))
        return [group for _, group in sorted(ranked, key=lambda pair: -pair[0])]


def merged(groups: list[Clues]) -> Clues:
    return {cell: clue for group in groups for cell, clue in group.items()}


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
