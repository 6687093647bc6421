"""What a puzzle must be like. Each shortfall is a number, so that the search can work it off."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import ceil, inf

from ..bits import Layout
from ..grid import Grid
from ..levels import Level
from ..logic import Step, Technique, effort
from ..variations import CLASSIC, Colour, Rule, Rules, Shape
from .families import Family
from .figures import Figure

FEWEST_STEPS = {Level.EASY: 0, Level.MEDIUM: 2, Level.HARD: 3, Level.TOUGH: 3, Level.EXPERT: 1}
BARE = Shape(Rule.NO_WALL, Colour.WHITE, 4, 4)
LONGEST_CHAIN = 5
OPENING = 0.08
EARLIEST_TOUGH = 0.15
LATEST_FIRST = 0.45
NEAR = 3
FLOW = 0.75


@dataclass(frozen=True)
class Quota:
    """The least and the most of a puzzle's clues, in percent, among `clues`. One is never too many."""

    clues: frozenset[str]
    least: int = 0
    most: int = 100

    def of(self, count: int) -> range:
        return range(ceil(count * self.least / 100), max(1, count * self.most // 100) + 1)


# How far a finished puzzle, given as its grid, solution and steps, is from an idea that shows in the solve.
Shortfall = Callable[[Grid, Set[int], Sequence[Step]], float]


@dataclass(frozen=True)
class Plan:
    """What one puzzle is to be. An idea is a change to a plan."""

    width: int
    height: int
    rung: Level
    clues: range
    effort: range
    # The only clues that its idea allows.
    theme: frozenset[str] | None = None
    rules: Rules = CLASSIC
    # The most placements that a step may weigh.
    most_ways: float = inf
    # The least share of clues that have several numbers, in percent.
    several: int = 45
    # Whether the steps of its rung must be spread through the solve.
    spread: bool = True
    # The largest share of the cells that Easy steps may decide from the start.
    longest_opening: float = 1
    # A technique without which it cannot be finished.
    technique: Technique | None = None
    # The numbers: a further quota, the largest share of one clue, and a figure whose clues are fixed.
    quota: Quota | None = None
    alike: float = 0.3
    figure: Figure | None = None
    # The picture: the share of each side that an empty middle takes, the empty rows at the edge, the further
    # share of the grid that may be out of sight of every clue, and the only family that may be drawn.
    hole: float = 0
    margin: int = 0
    blind: float = 0
    family: Family | None = None
    # The ideas of which its solve must have one.
    shortfalls: tuple[Shortfall, ...] = ()
    # Whether its idea leaves each place few clues to choose from.
    is_narrow: bool = False
    # The cells, as masks, whose colours a setter has chosen. The solve has to find them like any other.
    black: int = 0
    white: int = 0

    @property
    def may_touch(self) -> bool:
        """Unrelated clues side by side look careless, but a small grid and joined white cells need some."""
        return min(self.width, self.height) < 8 or len(self.rules.joined) > 1

    @property
    def is_tight(self) -> bool:
        return self.rules.is_tight

    @property
    def fewest(self) -> int:
        """How many steps of its rung it needs."""
        return min(FEWEST_STEPS[self.rung], 3 - self.is_tight - (len(self.rules.joined) > 1))


@cache
def every_clue(rules: Rules) -> frozenset[str]:
    """The clues that a setter would write under these rules."""
    clues = {clue for ring in range(256) for clue in rules.clues(ring)}
    return frozenset(clue for clue in clues if "9" not in clue and (clue == "0" or "0" not in clue))


def clue_choice(plan: Plan) -> list[str]:
    clues = plan.theme or every_clue(plan.rules)
    return sorted(clues | plan.quota.clues if plan.quota else clues)


def quotas(plan: Plan) -> list[Quota]:
    """Enough clues have several numbers, and few give their ring away, as a classic 0, 7 or 8 does."""
    easy, clues = plan.rung is Level.EASY, clue_choice(plan)
    several = frozenset(clue for clue in clues if len(clue) > 1)
    giveaways = frozenset(
        clue for clue in clues if all(ring.bit_count() in (0, 7, 8) for ring in plan.rules.rings(clue))
    )
    own = [
        Quota(several, least=min(plan.several, 30) if easy else plan.several),
        Quota(giveaways, most=25 if easy else 6),
    ]
    return [*own, plan.quota] if plan.quota else own


def wall_shortfall(layout: Layout, wall: int, grey: int = 0) -> int:
    """How many cells the wall is from its share of the grid, and how many 4x4 areas it leaves bare."""
    bare = layout.filled(BARE, layout.all ^ wall ^ grey)
    size, black = layout.width * layout.height, wall.bit_count() + grey.bit_count() // 2
    return max(0, ceil(size * 48 / 100) - black, black - size * 62 // 100) + bare.bit_count()


def opening_shortfall(plan: Plan, opening: float) -> float:
    return 10 * max(0, OPENING - opening, opening - plan.longest_opening)


def first_shortfall(plan: Plan, first: float) -> float:
    """How far the first step of the plan's rung is from coming in time."""
    early = EARLIEST_TOUGH - first if plan.rung is Level.TOUGH else 0
    return 5 * max(0, early) + 3 * plan.spread * max(0, first - LATEST_FIRST)


def pacing_shortfall(plan: Plan, opening: float, moments: Sequence[float]) -> float:
    """How far the solve is from an Easy opening, then enough steps of its rung, well spread.

    `opening` and `moments` are shares of the cells: those decided before the first step that is not Easy,
    and before each step of the plan's rung.
    """
    if plan.rung is Level.EASY:
        return 0
    short = max(0, plan.fewest - len(moments)) + opening_shortfall(plan, opening)
    if not moments:
        return short + 1
    first, last = moments[0], moments[-1]
    short += first_shortfall(plan, first)
    return short + 3 * plan.spread * (max(0, 0.5 - last) + max(0, 0.3 - (last - first)))


def path_shortfall(plan: Plan, grid: Grid, steps: Sequence[Step]) -> float:
    """The same for the solve that a player is shown, which must also flow and take its level's effort."""
    work = effort(steps)
    return (
        pacing_shortfall(plan, opening(steps), moments(steps, plan.rung))
        + 10 * max(0, 1 - work / plan.effort.start, work / plan.effort[-1] - 1)
        + 10 * max(0, FLOW - flow(grid, steps))
        + (plan.rung is Level.TOUGH) * _guesswork(steps)
        + sum(step.ways > plan.most_ways for step in steps)
    )


def _guesswork(steps: Sequence[Step]) -> int:
    """The what-ifs after the first, and those that are too long."""
    what_ifs = [step for step in steps if step.is_what_if]
    return max(0, len(what_ifs) - 1) + sum(len(step.chain) > LONGEST_CHAIN for step in what_ifs)


def opening(steps: Sequence[Step]) -> float:
    """The share of the cells that Easy steps decide from the start."""
    return next((done for done, step in _progress(steps) if step.technique.rung is not Level.EASY), 1.0)


def moments(steps: Sequence[Step], rung: Level) -> list[float]:
    """The share of the cells decided before each step of a rung."""
    return [done for done, step in _progress(steps) if step.technique.rung is rung]


def flow(grid: Grid, steps: Sequence[Step]) -> float:
    """The share of steps that decide a cell within `NEAR` edge-to-edge moves of the step before."""
    places = [[divmod(cell, grid.width) for cell in step.black + step.white] for step in steps]
    near = [
        any(abs(y - v) + abs(x - u) <= NEAR for y, x in before for v, u in after)
        for before, after in pairwise(places)
    ]
    return sum(near) / len(near) if near else 1.0


def _progress(steps: Sequence[Step]) -> list[tuple[float, Step]]:
    total = sum(len(step.black + step.white) for step in steps)
    done, progress = 0, []
    for step in steps:
        progress.append((done / total, step))
        done += len(step.black + step.white)
    return progress
