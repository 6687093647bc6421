"""What a new puzzle must avoid, so that it is not like those of the days around it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, Self

from ..grid import Grid
from ..levels import Level
from ..symmetry import layout_key
from .ideas import IDEAS, spoils

# No rule looks at a puzzle that is more days away than this.
REACH = 30
MIXED_RUNGS = (Level.MEDIUM, Level.HARD, Level.TOUGH)
# Each is how often something may come, and within how many days.
ONE_IDEA = ((1, 2), (2, 14))
ONE_RUNG_OF_MIXED = (3, 7)
NO_IDEA_IN_THE_SOLVE = (4, 6)


class Made(Protocol):
    @property
    def grid(self) -> Grid: ...
    @property
    def rung(self) -> str: ...
    @property
    def idea(self) -> str | None: ...


def layout_gap(level: Level) -> int:
    """For how many days before and after a level's puzzle no other has its layout."""
    return 10 if level is Level.EASY else 30


class Used(NamedTuple):
    """Values of `symmetry.layout_key`, codes of ideas, and rungs."""

    layouts: frozenset[str] = frozenset()
    ideas: frozenset[str] = frozenset()
    rungs: frozenset[str] = frozenset()

    @classmethod
    def around(cls, level: Level, near: Mapping[int, Made]) -> Self:
        """`near` has the level's other puzzles, by how many days after the new one they come."""
        layouts = (layout_key(made.grid) for day, made in near.items() if abs(day) <= layout_gap(level))
        codes = {day: made.idea for day, made in near.items() if made.idea}
        ideas = frozenset[str]().union(*(_used_up(codes, *limit) for limit in ONE_IDEA))
        plain = {day: "plain" for day, made in near.items() if not spoils(made.idea)}
        if level in (Level.HARD, Level.TOUGH) and _used_up(plain, *NO_IDEA_IN_THE_SOLVE):
            plain_ideas = {code for code in IDEAS if not spoils(code)}
            ideas |= plain_ideas if IDEAS.keys() - plain_ideas - ideas else set()
        rungs = _used_up({day: made.rung for day, made in near.items()}, *ONE_RUNG_OF_MIXED)
        has_choice = level is Level.MIXED and not rungs.issuperset(MIXED_RUNGS)
        return cls(frozenset(layouts), ideas, rungs if has_choice else frozenset())

    @classmethod
    def by(cls, others: Sequence[Made]) -> Self:
        """Their layouts and ideas."""
        return cls(
            frozenset(layout_key(made.grid) for made in others),
            frozenset(made.idea for made in others if made.idea),
        )

    @classmethod
    def after(cls, level: Level, earlier: Sequence[Made]) -> Self:
        """For the next of a series, whose latest comes last."""
        return cls.around(level, dict(enumerate(earlier[-REACH:], -min(len(earlier), REACH))))

    def since(self, before: Self) -> "Used":
        return Used(self.layouts - before.layouts, self.ideas - before.ideas, self.rungs - before.rungs)

    def allows(self, made: Made) -> bool:
        return not (
            made.idea in self.ideas or made.rung in self.rungs or layout_key(made.grid) in self.layouts
        )


NOTHING_USED = Used()


def _used_up(values: Mapping[int, str], most: int, span: int) -> frozenset[str]:
    """The values that already come `most` times in some span of days that holds day 0."""
    spans = (range(first, first + span) for first in range(1 - span, 1))
    counts = (Counter(values[day] for day in days if day and day in values) for days in spans)
    return frozenset(value for count in counts for value in count if count[value] >= most)
