"""Filling in a picture's clues, then changing a few at a time until the puzzle meets every standard."""

from collections.abc import Callable
from math import log
from random import Random

from ... import exact
from .bending import pick
from .filling import Filler
from .judging import Judged, judge, least_rise
from .places import Clues, Places

# Budgets are in fillings, never in seconds, so that a seed always gives the same puzzle.
FIRST_WIDTH = 6
WIDTH = 4
# A beam this many times wider is needed where the plan leaves few clues to choose from.
WIDER = 2.5
JUDGED = 5
# How many neighbouring clues are chosen anew, in what share of the revisions. The others bend the wall.
ANEW = (3, 4, 5)
REFILLED = 0.006
# The share of the revisions that fall where the trouble is.
AIMED = 0.8
# The fillings for each clue that may gain nothing. A revision that is not judged in full counts for less.
PATIENCE = 10
NO_DRAFT = 0.1
GLANCE = 0.3
# The cost above which a fresh picture is the better bet: this much, and more for each cell of the grid.
HOPELESS = 6
HOPELESS_PER_CELL = 0.045
# How much worse a revision may be, in the mean, and still be taken. A large grid has more places to go
# wrong at once, and needs less to settle.
HEAT = 1.3
LARGE_HEAT = 0.9
# How much of a change in style counts. In full, it leaves the search too few ways to go.
STYLE = 0.5


def revise(places: Places, random: Random, tick: Callable[[], None]) -> tuple[Clues, int] | None:
    """Clues that meet every standard, and their wall; None once revising stops gaining."""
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
            if size - filling.marks.bit_count() < best.cost and is_new(filling.clues):
                best = min(best, judge(filler, filling.clues, best.cost), key=lambda judged: judged.cost)
        if best.grey:
            tick()
            solution = exact.solve(places.grid(best.clues), budget=None).solution
            tick()
            return best._replace(wall=places.layout.mask(solution or ()))
        return best

    current = best_of({}, FIRST_WIDTH, HOPELESS + HOPELESS_PER_CELL * size)
    least, idle = current.cost, 0.0
    while current.cost:
        if not current.clues or idle > PATIENCE * places.count:
            return None
        tick()
        limit = current.cost - (LARGE_HEAT if size > 100 else HEAT) * log(1 - random.random())
        trouble = current.trouble if random.random() < AIMED else places.layout.all
        revised = None
        idle += NO_DRAFT
        if not current.wall or random.random() < REFILLED:
            far = places.nearest(pick(trouble, random), places.mask)[random.choice(ANEW) :]
            revised = best_of({bit: current.clues[bit] for bit in far}, WIDTH, limit)
            idle += JUDGED
        elif bent := places.bent(current.clues, current.wall, trouble, random):
            clues, wall = bent
            limit += STYLE * (filler.style.total(current.clues) - filler.style.total(clues))
            if limit > 0 and is_new(clues):
                if current.cost + least_rise(places, current, clues, wall) < limit:
                    revised = judge(filler, clues, limit, wall)
                idle += 1 if revised else GLANCE
        if revised and revised.cost < limit:
            current = revised
        if current.cost < least:
            least, idle = current.cost, 0
    return current.clues, current.wall
