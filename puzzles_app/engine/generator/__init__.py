"""Making puzzles: a picture of clue places first, then a wall that gives it a good solve."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from .. import exact
from ..bits import Layout
from ..grid import Grid
from ..levels import Level
from ..logic.board import carry_on
from .pictures import FAMILIES, Canvas, Symmetry, draw, in_sight
from .plans import plan_for
from .search import Search
from .standards import Plan

__all__ = ["Generated", "generate"]

SKETCHES = 12
TRIES_PER_STYLE = 3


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
    pictures = _pictures(plan, random, tick)
    while True:
        if found := Search(plan, next(pictures), random, tick).run():
            grid, solution = found
            verdict = exact.solve(grid)
            if verdict.solutions == 1 and verdict.solution == solution:
                return Generated(grid, solution, plan.rung, plan.theme.name if plan.theme else "")


def _pictures(plan: Plan, random: Random, tick: Callable[[], None]) -> Iterator[int]:
    """Clue places to try. A style gets several goes, or the styles that are quickest to fill would win."""
    layout = Layout(plan.width, plan.height)
    symmetries = list(Symmetry) if plan.width == plan.height else [Symmetry.HALF_TURN, Symmetry.MIRROR]
    while True:
        symmetry = random.choice(symmetries)
        canvas = Canvas(plan.width, plan.height, symmetry, flipped=random.random() < 0.35)
        family = random.choice([family for family, suits in FAMILIES.items() if symmetry in suits])
        for _ in range(TRIES_PER_STYLE):
            sketches = []
            for _ in range(SKETCHES):
                tick()
                sketches.append(draw(canvas, family, plan.clues, random))
            places = max(sketches, key=lambda places: in_sight(layout, places).bit_count())
            if in_sight(layout, places).bit_count() >= 0.85 * plan.width * plan.height:
                yield places
