"""Which idea a puzzle gets."""

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import replace
from random import Random

from ..grid import Grid
from ..levels import Level
from ..logic import Step
from ..variations import CLASSIC, Colour
from .ideas import IDEAS, Idea
from .sorts import Sort
from .standards import Plan

# Stands for every idea in the solve at once: the puzzle is to have any, and is named for the one that it has.
IN_THE_SOLVE = Idea("", "")

# How often each idea is drawn. One that seldom comes off is rare, or left out.
FIGURES = {"corners": 12, "sides": 6, "middle": 3, "file": 10, "teens": 1, "counting": 3}
WEIGHTS = {
    Level.MEDIUM: dict.fromkeys(("no-ones", "small", "all-different", "empty-middle", "corners"), 6)
    | {"even": 2, "odd": 2, "single": 2, IN_THE_SOLVE.code: 30},
    Level.HARD: FIGURES
    | {"small": 4, "no-ones": 2, "odd": 1, "several": 1, "single": 1, "sparse": 8}
    | {"empty-middle": 2, "ring": 1, "diamond": 1, IN_THE_SOLVE.code: 18},
    Level.TOUGH: FIGURES | {"small": 2, "odd": 2, "empty-middle": 6, IN_THE_SOLVE.code: 28},
    Level.EXPERT: {"corners": 2, "sides": 1, "file": 1, "middle": 1, "empty-middle": 1},
}
MIXED = {"unknowns": 14, "corners": 8, "file": 4, "middle": 3, "empty-middle": 4, IN_THE_SOLVE.code: 36}
# Above this many cells, every solve has some of each idea, and few themes of the whole grid come off.
LARGE_AREA = 225
LARGE = FIGURES | {"unknowns": 8}
# Below this many, there is no room for an idea.
LEAST_AREA = 64
# These are for grids of at most 100 cells.
OF_SMALL_GRIDS = ("sparse", "ring", "diamond", "all-different", "even", "single")
VARIATION = {"unknowns": 2, "no-ones": 1, "several": 1, IN_THE_SOLVE.code: 2}
# Only where clues count white cells can 1s and 2s alone fix a wall of the usual size.
COUNTING_WHITE = VARIATION | {"ones-and-twos": 2}
# Further shapes leave too few walls for an idea that rules clues out.
TIGHT = {"unknowns": 2, IN_THE_SOLVE.code: 3}
MEDIUMS_WITH_AN_IDEA = 0.6
# The share of the daily Hards with an idea in the solve that also have very few clues.
SPARSE = 0.6
# A puzzle that is no daily goes without, once this many ideas have come to nothing.
MOST_IDEAS = 2


def choose_idea(
    sort: Sort, plan: Plan, avoid: Collection[str], tried: int, random: Random
) -> tuple[Idea | None, Plan]:
    """An idea, after so many others were `tried`, and the plan that it makes."""
    in_solve = tuple(idea.shortfall for idea in IDEAS.values() if idea.shortfall and idea.code not in avoid)
    weights = {
        code: weight
        for code, weight in _weights(sort, plan).items()
        if (code not in avoid if code in IDEAS else in_solve)
        and not (code in OF_SMALL_GRIDS and plan.width * plan.height > 100)
    }
    goes_without = sort.level is Level.MEDIUM and random.random() > MEDIUMS_WITH_AN_IDEA
    if not weights or goes_without or (tried >= MOST_IDEAS and sort != Sort(sort.level)):
        return None, plan
    [code] = random.choices(list(weights), list(weights.values()))
    if code in IDEAS:
        return IDEAS[code], IDEAS[code].change(plan, random)
    if sort == Sort(Level.HARD) and random.random() < SPARSE:
        plan = IDEAS["sparse"].change(plan, random)
    return IN_THE_SOLVE, replace(plan, shortfalls=in_solve)


def name_of(
    idea: Idea | None, plan: Plan, grid: Grid, solution: Set[int], steps: Sequence[Step]
) -> str | None:
    """The code that a finished puzzle gets."""
    if idea is not IN_THE_SOLVE:
        return idea.code if idea else None
    return next(
        each.code
        for each in IDEAS.values()
        if each.shortfall and each.shortfall in plan.shortfalls and not each.shortfall(grid, solution, steps)
    )


def _weights(sort: Sort, plan: Plan) -> Mapping[str, int]:
    area = plan.width * plan.height
    if plan.rung is Level.EASY or plan.technique or area < LEAST_AREA or min(plan.width, plan.height) < 8:
        return {}
    if plan.rules != CLASSIC:
        if area > LARGE_AREA or plan.rung is Level.EXPERT:
            return {}
        return TIGHT if plan.is_tight else COUNTING_WHITE if plan.rules.counts is Colour.WHITE else VARIATION
    if area > LARGE_AREA:
        return LARGE
    return MIXED if sort.level is Level.MIXED else WEIGHTS[plan.rung]
