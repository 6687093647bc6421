"""Making puzzles: a picture of clue places first, then a wall that gives it a good solve."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from .. import exact
from ..grid import Grid
from ..levels import Level
from ..logic.board import carry_on
from .pictures import sketches
from .plans import plan_for
from .search import Search

__all__ = ["Generated", "generate"]


@dataclass(frozen=True)
class Generated:
    """`rung` is the level, or for Mixed the one drawn from the seed. `theme` is "" or a short phrase."""

    grid: Grid
    solution: frozenset[int]
    rung: Level
    theme: str


def generate(level: Level, seed: str, tick: Callable[[], None] | None = None) -> Generated:
    """The puzzle of this level and seed. `tick` is called often, and may itself generate, or raise to stop."""
    tick = tick or carry_on
    random = Random(f"{level.value}/{seed}".encode(errors="surrogatepass"))
    plan = plan_for(level, random)
    places = sketches(plan, random, tick)
    while True:
        if found := Search(plan, next(places), random, tick).run():
            grid, solution = found
            verdict = exact.solve(grid)
            if verdict.solutions == 1 and verdict.solution == solution:
                return Generated(grid, solution, plan.rung, plan.theme.name if plan.theme else "")
