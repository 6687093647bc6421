"""Making puzzles: a picture of clue places first, then a wall that gives it a good solve."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from .. import exact
from ..grid import Grid
from ..levels import Level
from ..logic.board import carry_on
from .pictures import sketches
from .plans import plan_for
from .search import Search
from .standards import Plan

__all__ = ["Generated", "generate"]

# A theme is a garnish: one that does not come off soon is dropped, and every other standard stays.
THEME_TRIES = 5


@dataclass(frozen=True)
class Generated:
    """`rung` is the level, or for Mixed the one drawn from the seed. `theme` is "" or a short phrase."""

    grid: Grid
    solution: frozenset[int]
    rung: Level
    theme: str


def generate(level: Level, seed: str, tick: Callable[[], None] | None = None) -> Generated:
    """The puzzle of this level and seed. `tick` is called often; it may generate too, or raise to stop."""
    tick = tick or carry_on
    random = Random(f"{level.value}/{seed}".encode(errors="surrogatepass"))
    plan = plan_for(level, random)
    if plan.theme and (themed := next(_puzzles(plan, THEME_TRIES, random, tick), None)):
        return themed
    return next(_puzzles(replace(plan, theme=None), None, random, tick))


def _puzzles(plan: Plan, tries: int | None, random: Random, tick: Callable[[], None]) -> Iterator[Generated]:
    for places in islice(sketches(plan, random, tick), tries):
        if found := Search(plan, places, random, tick).run():
            grid, solution = found
            # With a budget, retuning the exact solver could change which puzzle a seed gives.
            if exact.solve(grid, budget=None) == exact.Verdict(1, solution):
                yield Generated(grid, solution, plan.rung, plan.theme.name if plan.theme else "")
