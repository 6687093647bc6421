"""What there is to say about a draft that has one solution."""

from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from .. import exact, hints, logic
from ..grid import Grid
from ..language import gettext
from ..levels import Level
from ..symmetry import is_symmetric
from .analysis import spare_clues
from .drafts import Draft

SHORTEST_SIDE = 8


@dataclass(frozen=True)
class Check:
    """`met` is None where only a person can tell, or the time ran out."""

    text: str
    met: bool | None


def checklist(grid: Grid, *, is_logical: bool | None) -> list[Check]:
    """What Grandmaster Puzzles asks of a Tapa, for a grid that is known to have one solution."""
    short, long = sorted((grid.width, grid.height))
    return [
        Check(gettext("One solution"), True),
        Check(gettext("Logic alone reaches it"), is_logical),
        Check(gettext("The clues are placed symmetrically"), is_symmetric(grid)),
        Check(gettext("Each side is 8 or more"), short >= SHORTEST_SIDE),
        Check(gettext("No side is over twice the other"), long <= 2 * short),
        Check(gettext("An interesting look or solve: only a person can tell"), None),
    ]


@dataclass(frozen=True)
class DraftReview:
    """`level` and `spare`, the clues that are not needed, are None if the time ran out."""

    level: Level | None
    spare: list[int] | None
    checks: list[Check]


def review(grid: Grid, seconds: float) -> DraftReview | None:
    """None unless the grid is found to have one solution."""
    if exact.solve(grid, budget=None, seconds=seconds / 3).solutions != 1:
        return None
    spare = spare_clues(Draft(grid), seconds / 3)
    level, work = level_of(grid, seconds / 2)
    return DraftReview(level, spare, checklist(grid, is_logical=None if work is None else work > 0))


def level_of(grid: Grid, seconds: float) -> tuple[Level | None, int | None]:
    """The level of a grid with one solution, and its `Grade.work`; None where time ran out.

    Whatever Tough does not finish is Expert, and that is known long before Expert's own search ends.
    """
    deadline, level = monotonic() + seconds, None
    try:
        if (grade := logic.grade(grid, seconds=seconds, top=Level.TOUGH)).rung:
            return grade.rung, grade.work
        level = Level.EXPERT
        return level, logic.grade(grid, seconds=deadline - monotonic()).work
    except logic.OutOfTime:
        return level, None


def path(grid: Grid, seconds: float) -> list[hints.Hint]:
    """The hints that a player would get from an empty grid, as far as the time allows."""
    steps = []
    with suppress(logic.OutOfTime):
        for step in hints.solve_path(grid, seconds=seconds):
            steps.append(step)
    return steps
