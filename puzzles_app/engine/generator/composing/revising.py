"""Filling in a picture's clues, then changing a few at a time until the puzzle meets every standard."""

from collections.abc import Callable, Iterator
from math import inf, log
from random import Random

from ...bits import each_bit
from ...levels import Level
from .drafts import Draft
from .filling import LARGE, Filler
from .judging import Judged, grey_cost, judge, least_rise
from .places import Clues, Places

# Budgets are in fillings, never in seconds, so that a seed always gives the same puzzle.
WIDTH = 5
# A beam this many times wider is needed where the plan leaves few clues to choose from.
WIDER = 2.5
JUDGED = 5
# How many neighbouring clues are chosen anew where the clues have no solution. That is also done in a share
# of the other revisions, for a plan with few clues to choose from and for a large picture.
ANEW = (3, 4, 5)
REFILLED = 0.006
LARGE_REFILLED = 0.03
# The share of the revisions that fall where the trouble is.
AIMED = 0.8
# The fillings for each clue that may gain nothing. A revision that is not judged in full counts for less.
PATIENCE = 12
NO_DRAFT = 0.1
GLANCE = 0.3
# Above this many grey cells, and more for each cell of the grid, a fresh picture is the better bet.
HOPELESS = 3
HOPELESS_PER_CELL = 0.03
# How much worse a revision may be, in the mean, and still be taken. A Tough or a large grid has more
# places to go wrong at once, and needs less to settle.
HEAT = 1.0
COOL = 0.45
# How much of a change in style counts. In full, it leaves the search too few ways to go.
STYLE = 0.3


def revise(places: Places, random: Random, tick: Callable[[], None], start: Draft | None) -> Iterator[Draft]:
    """The draft before each revision. It ends with one that has no cost, or once revising stops gaining."""
    plan, size = places.plan, places.plan.width * places.plan.height
    filler = Filler(places, random, tick)
    seen: set[frozenset[tuple[int, str]]] = set()

    def is_new(clues: Clues) -> bool:
        before = len(seen)
        seen.add(frozenset(clues.items()))
        return len(seen) > before

    def best_of(kept: Clues, width: int, limit: float) -> Judged:
        best = Judged(limit, {})
        for filling in filler.fill(kept, round(width * WIDER) if plan.is_narrow else width)[:JUDGED]:
            if grey_cost(size - filling.marks.bit_count()) < best.cost and is_new(filling.clues):
                best = min(best, judge(filler, filling.clues, best.cost), key=lambda judged: judged.cost)
        return with_wall(best)

    def with_wall(judged: Judged) -> Judged:
        return judged._replace(wall=places.wall(judged.clues)) if judged.grey else judged

    if start:
        current, least, idle = with_wall(judge(filler, start.clues, inf)), start.least, start.idle
    else:
        current = best_of(places.fixed, WIDTH, grey_cost(HOPELESS + HOPELESS_PER_CELL * size))
        least, idle = current.cost, 0.0
    everywhere = list(each_bit(places.layout.all ^ places.mask))
    heat = COOL if size > 100 or plan.rung is Level.TOUGH else HEAT
    refilled = REFILLED if plan.is_narrow else LARGE_REFILLED if places.count > LARGE else 0
    aimed_at = None
    while current.clues and idle <= PATIENCE * places.count:
        yield Draft(current.clues, current.grey.bit_count(), current.cost, least, idle, steps=current.steps)
        if not current.cost:
            return
        tick()
        if aimed_at is not current:
            aimed_at, trouble = current, list(each_bit(current.trouble & ~places.mask))
        limit = current.cost - heat * log(1 - random.random())
        cell = random.choice(trouble if trouble and random.random() < AIMED else everywhere)
        revised = None
        idle += NO_DRAFT
        if not current.wall or random.random() < refilled:
            far = places.nearest(cell, places.mask ^ sum(places.fixed))[random.choice(ANEW) :]
            revised = best_of(places.fixed | {bit: current.clues[bit] for bit in far}, WIDTH, limit)
            idle += JUDGED
        elif bent := places.bent(current.clues, current.wall, cell, random):
            clues, wall = bent
            limit -= STYLE * filler.style.rise(current.clues, clues)
            if limit > 0 and is_new(clues):
                if current.cost + least_rise(places, current, clues, wall) < limit:
                    revised = judge(filler, clues, limit, wall)
                idle += 1 if revised else GLANCE
        if revised and revised.cost < limit:
            current = revised
        if current.cost < least:
            least, idle = current.cost, 0
