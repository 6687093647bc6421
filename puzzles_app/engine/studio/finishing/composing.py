"""Handing a draft that has room for many more clues to the generator."""

from collections.abc import Callable, Iterator
from random import Random

from ...generator.composing import compose
from ...generator.composing.places import Places
from ...generator.pictures import Picture, extend
from ...generator.sorts import Size, Sort, SortError, check
from .goals import Clues, Goal

# The generator needs this share of the clues to be its own, and this share of the cells to be unlocked.
OWN_CLUES = 0.35
UNLOCKED = 0.35


def has_room(goal: Goal) -> bool:
    draft, grid, plan = goal.draft, goal.draft.grid, goal.plan
    try:
        check(Sort(plan.rung, grid.rules, Size(grid.width, grid.height)))
    except SortError:
        return False
    clues = max(plan.clues.start, len(draft.places))
    return len(grid.clue_cells) <= (1 - OWN_CLUES) * clues and len(draft.locks) <= (1 - UNLOCKED) * grid.size


def composed(
    goal: Goal, random: Random, tick: Callable[[], None], pictures: int
) -> Iterator[tuple[float, Clues]]:
    """Ways to add clues, each with its cost. One without cost meets every standard of the generator."""
    draft, layout = goal.draft, goal.draft.layout
    fixed = {layout.bit(cell): draft.grid.clues[cell] for cell in draft.grid.clue_cells}
    owed = {other for cell in draft.places for other in draft.partners(goal.symmetry, cell)} - draft.black
    for tries in range(pictures):
        tick()
        if not (mask := extend(goal.plan, goal.symmetry, layout.mask(owed), random, tick, tries)):
            return
        places = Places(goal.plan, Picture(mask, fixed))
        if places.lag(fixed) is None:
            return
        for each in compose(places, random, tick, None):
            added = {layout.cells(bit)[0]: clue for bit, clue in each.clues.items() if bit not in fixed}
            yield each.cost, added
