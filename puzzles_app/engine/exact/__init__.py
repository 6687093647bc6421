"""The exact solver: whether a grid has no solution, one or several."""

from dataclasses import dataclass
from itertools import islice

from ..bits import Layout
from ..grid import Grid
from .allowance import Allowance, SpentError
from .forced import settle
from .search import walls

__all__ = ["DEFAULT_BUDGET", "Verdict", "solve"]

DEFAULT_BUDGET = 200_000


@dataclass(frozen=True)
class Verdict:
    """`solutions` is 0, 1, 2 for several, or None if the solver gave up, perhaps after finding one."""

    solutions: int | None
    solution: frozenset[int] | None


def solve(grid: Grid, *, budget: int | None = DEFAULT_BUDGET, seconds: float | None = None) -> Verdict:
    """Find a solution and then look for a second.

    `budget` counts search steps, so the same grid and budget always give the same verdict.
    `seconds` is a limit on the wall clock that holds in any thread. None lifts either.
    """
    allowance = Allowance(budget, seconds)
    layout = Layout(grid.width, grid.height)
    found = 0
    solution = None
    try:
        if start := settle(grid, layout, allowance):
            for wall in islice(walls(layout, start, allowance), 2):
                found += 1
                solution = solution or frozenset(layout.cells(wall))
    except SpentError:
        return Verdict(None, solution)
    return Verdict(found, solution)
