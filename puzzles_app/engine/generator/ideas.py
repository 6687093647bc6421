"""The ideas that puzzles are built around. Each is a change to a plan, with a title."""

from collections import defaultdict
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from ..bits import Layout
from ..grid import Grid
from ..hints.patterns import pattern_of
from ..language import gettext, gettext_noop
from ..levels import Level
from ..logic import Step
from . import families
from .standards import Plan, Quota, every_clue

Change = Callable[[Plan, Random], Plan]

UNKNOWNS = frozenset(["?", "??", "???", "1?", "2?", "3?", "4?", "1??", "2??"])
LONG_WAY = 3.4


@dataclass(frozen=True)
class Idea:
    """`code` is stored: never change it. A title that `spoils` the solve is for the finish."""

    code: str
    english_title: str
    change: Change
    spoils: bool = False


def _with(**fields: Any) -> Change:
    return lambda plan, random: replace(plan, **fields)


def _only(allows: Callable[[str], bool], several: int | None = None) -> Change:
    """`several` lowers the share of clues of several numbers, for a theme that has few of them."""

    def change(plan: Plan, random: Random) -> Plan:
        theme = frozenset(filter(allows, every_clue(plan.rules)))
        plan = replace(plan, theme=theme, several=plan.several if several is None else several)
        return _narrowed(plan) if len(theme) < 10 else plan

    return change


def _narrowed(plan: Plan) -> Plan:
    """With few clues to choose from, it takes more places, and fewer cells out of their sight."""
    clues = plan.clues[min(2, len(plan.clues) - 2) :]
    return replace(plan, clues=clues, blind=plan.blind - 0.02, is_narrow=True)


def _few_kinds(plan: Plan, random: Random) -> Plan:
    return _narrowed(replace(plan, most_kinds=5, alike=1))


def _same_sum(plan: Plan, random: Random) -> Plan:
    total = random.choice((4, 5))
    return _only(lambda clue: sum(map(int, clue)) == total)(plan, random)


def _counting(plan: Plan, random: Random) -> Plan:
    return replace(plan, sequence=tuple("123456"[: plan.clues.start * 2 // 5 + 1]))


def _long_clues(plan: Plan, random: Random) -> Plan:
    return replace(
        plan, quota=Quota(frozenset(clue for clue in every_clue(plan.rules) if len(clue) > 2), least=33)
    )


def _sparse(plan: Plan, random: Random) -> Plan:
    size = plan.width * plan.height
    return replace(plan, clues=range(size * 11 // 100, size * 125 // 1000 + 1))


def _echo(grid: Grid, solution: Set[int], steps: Sequence[Step]) -> float:
    """How far the solve is from using one pattern on three different clues."""
    guises = defaultdict(set)
    for step in steps:
        if (
            step.clue is not None
            and step.technique.rung is not Level.EASY
            and (pattern := pattern_of(grid, step))
        ):
            guises[pattern.code].add(grid.clues[step.clue])
    return max(0, 3 - max(map(len, guises.values()), default=0))


def _long_way(grid: Grid, solution: Set[int], steps: Sequence[Step]) -> float:
    """How far the wall is from having two ends that are several sides of the grid apart along it."""
    layout = Layout(grid.width, grid.height)
    wall = layout.mask(solution)
    ends, length = wall, 0
    for _ in range(2):
        reached = ends = ends & -ends
        length = 0
        while further := layout.beside(ends) & wall & ~reached:
            ends, reached, length = further, reached | further, length + 1
    return max(0, LONG_WAY * (grid.width + grid.height) / 2 - length) / 4


_IDEAS = (
    Idea("twins", gettext_noop("Twins"), _with(twins=0.55)),
    Idea("one-clue-often", gettext_noop("Again and again"), _with(often=0.4, alike=1)),
    Idea("few-kinds", gettext_noop("Only a few kinds of clue"), _few_kinds),
    Idea("same-sum", gettext_noop("Always the same sum"), _same_sum),
    Idea("threes", gettext_noop("A 3 in every clue"), _only(lambda clue: "3" in clue)),
    Idea("counting", gettext_noop("Counting up"), _counting),
    Idea("even", gettext_noop("Only even numbers"), _only(lambda clue: set(clue) <= set("2468"), several=20)),
    Idea("odd", gettext_noop("Only odd numbers"), _only(lambda clue: set(clue) <= set("1357"))),
    Idea("several", gettext_noop("Only clues of several numbers"), _only(lambda clue: len(clue) > 1)),
    Idea("small", gettext_noop("No number above 3"), _only(lambda clue: set(clue) <= set("123"))),
    Idea("ones-and-twos", gettext_noop("Only 1s and 2s"), _only(lambda clue: set(clue) <= set("12"))),
    Idea("single", gettext_noop("One number to a clue"), _only(lambda clue: len(clue) == 1, several=0)),
    Idea("no-ones", gettext_noop("Not a single 1"), _only(lambda clue: "1" not in clue)),
    Idea("long-clues", gettext_noop("Long clues"), _long_clues),
    Idea("unknowns", gettext_noop("Question marks"), _with(quota=Quota(UNKNOWNS, least=25, most=40))),
    Idea("sparse", gettext_noop("Very few clues"), _sparse),
    Idea("empty-middle", gettext_noop("An empty middle"), _with(hole=0.4, blind=0.02)),
    Idea("ring", gettext_noop("A ring"), _with(figure=families.rings)),
    Idea("diamond", gettext_noop("A diamond"), _with(figure=families.diamonds)),
    Idea("echo", gettext_noop("One trick, three times"), _with(shortfall=_echo), spoils=True),
    Idea("break-in", gettext_noop("Only one place to start"), _with(one_start=True), spoils=True),
    Idea("long-way", gettext_noop("The long way round"), _with(shortfall=_long_way), spoils=True),
)
IDEAS = {idea.code: idea for idea in _IDEAS}


def title(code: str | None) -> str:
    """An idea's title in the reader's language; "" for a puzzle that has none."""
    return gettext(IDEAS[code].english_title) if code in IDEAS else ""


def spoils(code: str | None) -> bool:
    return code in IDEAS and IDEAS[code].spoils
