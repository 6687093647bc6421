"""From a picture of clue places to a puzzle."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from ...levels import Level
from ..pictures import Picture
from .drafts import Draft
from .hardening import harden
from .places import Places
from .revising import revise


def compose(places: Places, random: Random, tick: Callable[[], None], start: Draft | None) -> Iterator[Draft]:
    """Draft after draft, from `start` or from nothing. If the last has no cost, it is the puzzle."""
    plan = places.plan
    if plan.rung is not Level.EXPERT:
        yield from revise(places, random, tick, start)
    elif start and start.is_hardening:
        yield from harden(places, random, tick, start)
    else:
        tough = replace(plan, rung=Level.TOUGH, effort=range(1, plan.effort.stop), technique=None)
        for draft in revise(Places(tough, Picture(places.mask, places.fixed)), random, tick, start):
            if draft.cost:
                yield draft
            else:
                yield from harden(places, random, tick, Draft(draft.clues, least=0))
