"""Making puzzles: an idea, a picture of clue places, and then clues that give it a good solve."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import islice
from random import Random

from .. import exact
from ..grid import Grid
from ..levels import Level
from ..logic.board import carry_on
from ..variations import CLASSIC, Rules
from .composing import compose
from .pictures import sketches
from .plans import ideas_for, plan_for

# An idea that comes to nothing on this many pictures makes way for another.
THEME_TRIES = 60
# A picture for a Tough puzzle or a large grid takes far longer to fail.
SLOW_TRIES = 5
# After this many ideas, what was to be avoided is taken to be all there is.
AVOIDING_TRIES = 20


@dataclass(frozen=True)
class Generated:
    """`rung` is the level, or for Mixed the one drawn from the seed. `idea` is a code of `ideas.IDEAS`."""

    grid: Grid
    solution: frozenset[int]
    rung: Level
    idea: str | None


def generate(
    level: Level,
    seed: str,
    tick: Callable[[], None] = carry_on,
    *,
    rules: Rules = CLASSIC,
    giant: bool = False,
    avoid_layouts: Collection[str] = (),
    avoid_ideas: Collection[str] = (),
) -> Generated:
    """The puzzle of these arguments. `tick` is called often; it may generate too, or raise to stop.

    `avoid_layouts` holds values of `symmetry.layout_key`, and `avoid_ideas` codes.
    """
    random = Random(f"{level.value}/{seed}".encode(errors="surrogatepass"))
    plain = plan_for(level, random, rules, giant)
    ideas = ideas_for(level, plain, avoid_ideas, random)
    tries = 0
    while True:
        idea = next(ideas)
        tries += 1
        plan = idea.change(plain, random) if idea else plain
        pictures = sketches(plan, random, tick, avoid_layouts if tries <= AVOIDING_TRIES else ())
        is_slow = plan.rung is Level.TOUGH or plan.width * plan.height > 100
        for places in islice(pictures, SLOW_TRIES if is_slow else THEME_TRIES):
            if found := compose(plan, places, random, tick):
                grid, solution = found
                # With a budget, retuning the exact solver could change which puzzle a seed gives.
                if exact.solve(grid, budget=None) == exact.Verdict(1, solution):
                    return Generated(grid, solution, plan.rung, idea.code if idea else None)
