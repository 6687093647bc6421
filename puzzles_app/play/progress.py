"""How far a player has come with the daily puzzles."""

from datetime import date, timedelta
from enum import StrEnum
from itertools import product
from typing import Any

from django.utils import timezone

from .. import days
from ..engine.levels import DAILY_LEVELS, Level
from ..models import Attempt, Player
from ..models.puzzles import daily_slug
from .attempts import in_ms


class PuzzleStatus(StrEnum):
    UNPLAYED = "unplayed"
    BEGUN = "begun"
    SOLVED = "solved"


Slot = tuple[date | None, str]


def _attempts_between(player: Player | None, first: date, last: date) -> dict[Slot, dict[str, Any]]:
    """A finish if there is one, and otherwise the attempt that is begun."""
    if player is None:
        return {}
    touched = player.attempts.filter(~Attempt.UNTOUCHED, puzzle__date__range=(first, last))
    found: dict[Slot, dict[str, Any]] = {}
    for day, level, status, pk, count in touched.values_list(
        "puzzle__date", "puzzle__level", "status", "pk", "stroke_count"
    ):
        if status == Attempt.Status.FINISHED:
            found[day, level] = {"status": PuzzleStatus.SOLVED, "attempt": pk}
        elif status == Attempt.Status.OPEN:
            found.setdefault((day, level), {"status": PuzzleStatus.BEGUN, "attempt": pk, "count": count})
    return found


def between(player: Player | None, first: date, last: date) -> dict[Slot, PuzzleStatus]:
    """By day and level, for the puzzles that the player has begun or solved."""
    return {slot: card["status"] for slot, card in _attempts_between(player, first, last).items()}


def next_unsolved_level(player: Player, day: date, after: Level) -> Level | None:
    """Going on through the menu, and round again."""
    done = between(player, day, day)
    levels = list(DAILY_LEVELS)
    start = levels.index(after) + 1
    return next(
        (level for level in levels[start:] + levels[:start] if done.get((day, level)) != PuzzleStatus.SOLVED),
        None,
    )


def latest_unsolved_day(player: Player | None, level: Level) -> date | None:
    finished = Attempt.objects.filter(player=player, puzzle__level=level, status=Attempt.Status.FINISHED)
    solved = set(finished.values_list("puzzle__date", flat=True))
    day = days.today()
    while day in solved:
        day -= timedelta(days=1)
    return day if days.is_in_archive(day) else None


def now() -> int:
    """In ms. The browser weighs what it was told against what it has learned since."""
    return in_ms(timezone.now())


def around(player: Player | None, day: date) -> dict[str, Any]:
    """For a daily's page: its tabs, and the way back to the day before."""
    both = (day - timedelta(days=1), day)
    done = _attempts_between(player, *both)
    cards = {
        daily_slug(level, each): done.get((each, level), {"status": PuzzleStatus.UNPLAYED})
        for each, level in product(both, DAILY_LEVELS)
    }
    return {"now": now(), "cards": cards}
