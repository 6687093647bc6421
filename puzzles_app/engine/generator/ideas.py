"""The ideas that puzzles are built around. A theme holds for every clue of the grid, or of a figure."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from ..language import gettext, gettext_noop
from . import families, figures, solve_ideas
from .figures import Figure, one_of, same
from .standards import Plan, Quota, Shortfall, every_clue

Change = Callable[[Plan, Random], Plan]

UNKNOWNS = frozenset(["?", "??", "???", "1?", "2?", "3?", "4?", "1??", "2??"])


def _with(**fields: Any) -> Change:
    return lambda plan, random: replace(plan, **fields)


@dataclass(frozen=True)
class Idea:
    """`code` is stored: never change it. An idea is a `change` to a plan, or else it shows in the solve."""

    code: str
    english_title: str
    change: Change = lambda plan, random: plan
    shortfall: Shortfall | None = None


def _only(allows: Callable[[str], bool], several: int | None = None) -> Change:
    """`several` lowers the share of clues of several numbers, for a theme that has few of them."""

    def change(plan: Plan, random: Random) -> Plan:
        theme = frozenset(filter(allows, every_clue(plan.rules)))
        least = plan.several if several is None else several
        plan = replace(plan, theme=theme, several=least, longest_opening=1)
        return _narrowed(plan) if len(theme) < 10 else plan

    return change


def _narrowed(plan: Plan) -> Plan:
    """With few clues to choose from, it takes more places, and fewer cells out of their sight."""
    clues = plan.clues[max(0, min(2, len(plan.clues) - 2)) :]
    return replace(plan, clues=clues, blind=plan.blind - 0.02, is_narrow=True)


def _sparse(plan: Plan, random: Random) -> Plan:
    size = plan.width * plan.height
    return replace(plan, clues=range(size * 11 // 100, size * 125 // 1000 + 1))


def _figure(*choice: Figure) -> Change:
    def change(plan: Plan, random: Random) -> Plan:
        figure = random.choice(choice)
        # Fixed clues inside the grid leave too little choice for an early way in.
        opening = plan.longest_opening if figure.points is figures.corners else 1
        return replace(
            plan, figure=figure, clues=plan.clues[min(1, len(plan.clues) - 1) :], longest_opening=opening
        )

    return change


_ELEVEN_UP = one_of("11 12 13 14", "11 12 13 14 15")

_IDEAS = (
    Idea("even", gettext_noop("Getting even"), _only(lambda clue: set(clue) <= set("2468"), several=20)),
    Idea("odd", gettext_noop("Against the odds"), _only(lambda clue: set(clue) <= set("1357"))),
    Idea("several", gettext_noop("Never alone"), _only(lambda clue: len(clue) > 1)),
    Idea("small", gettext_noop("One, two, three"), _only(lambda clue: set(clue) <= set("123"))),
    Idea("ones-and-twos", gettext_noop("Small change"), _only(lambda clue: set(clue) <= set("12"))),
    Idea("single", gettext_noop("Soloists"), _only(lambda clue: len(clue) == 1, several=0)),
    Idea("no-ones", gettext_noop("No one at home"), _only(lambda clue: "1" not in clue)),
    Idea("all-different", gettext_noop("No two alike"), _with(alike=0)),
    Idea("unknowns", gettext_noop("Open questions"), _with(quota=Quota(UNKNOWNS, least=25, most=40))),
    Idea("corners", gettext_noop("Cornerstones"), _figure(Figure(figures.corners, same(figures.IN_CORNER)))),
    Idea(
        "sides",
        gettext_noop("The four winds"),
        _figure(Figure(figures.sides, same(figures.ON_EDGE), has_the_edge=True)),
    ),
    Idea("middle", gettext_noop("The inner circle"), _figure(Figure(figures.middle, same(figures.INSIDE)))),
    Idea("file", gettext_noop("Single file"), _figure(Figure(figures.line, same(figures.INSIDE)))),
    Idea(
        "counting",
        gettext_noop("Counting up"),
        _figure(Figure(figures.sides, one_of("1 2 3 4"), has_the_edge=True)),
    ),
    Idea(
        "teens",
        gettext_noop("Growing up"),
        _figure(Figure(figures.line, _ELEVEN_UP), Figure(figures.middle, _ELEVEN_UP)),
    ),
    Idea("sparse", gettext_noop("Few words"), _sparse),
    Idea("empty-middle", gettext_noop("The clearing"), _with(hole=0.4, blind=0.02)),
    Idea("ring", gettext_noop("Round table"), _with(family=families.rings)),
    Idea("diamond", gettext_noop("Rough diamond"), _with(family=families.diamonds)),
    # The rarest first, as a puzzle that has several is named for the first.
    Idea("break-in", gettext_noop("Only one way in"), shortfall=solve_ideas.break_in),
    Idea("echo", gettext_noop("One trick, three times"), shortfall=solve_ideas.echo),
    Idea("long-way", gettext_noop("The long way round"), shortfall=solve_ideas.long_way),
    Idea("gaps", gettext_noop("Mind the gap"), shortfall=solve_ideas.gaps),
    Idea("medley", gettext_noop("Every trick in the book"), shortfall=solve_ideas.medley),
    Idea("thread", gettext_noop("Follow the thread"), shortfall=solve_ideas.thread),
    Idea("squares", gettext_noop("Squeezed out"), shortfall=solve_ideas.squares),
    Idea("escapes", gettext_noop("Narrow escapes"), shortfall=solve_ideas.escapes),
    Idea("neighbours", gettext_noop("Good neighbours"), shortfall=solve_ideas.neighbours),
    Idea("sting", gettext_noop("A sting in the tail"), shortfall=solve_ideas.sting),
)
IDEAS = {idea.code: idea for idea in _IDEAS}
# Stored puzzles may also have these, which no new one gets.
_TITLES = {code: idea.english_title for code, idea in IDEAS.items()} | {
    "twins": gettext_noop("Twins"),
    "same-sum": gettext_noop("It all adds up"),
    "threes": gettext_noop("Three cheers"),
    "one-clue-often": gettext_noop("Again and again"),
    "few-kinds": gettext_noop("A small cast"),
    "long-clues": gettext_noop("Long stories"),
}


def title(code: str | None) -> str:
    """An idea's title in the reader's language; "" for a puzzle that has none."""
    return gettext(_TITLES[code]) if code in _TITLES else ""


def spoils(code: str | None) -> bool:
    """Whether the idea is in the solve, so that its title is for the finish."""
    return code in IDEAS and IDEAS[code].shortfall is not None
