"""How far a player has come with the daily puzzles."""

from datetime import date, timedelta
from enum import StrEnum

from .. import days
from ..engine.levels import DAILY_LEVELS, Level
from ..models import Attempt, Player, Puzzle


class Progress(StrEnum):
    UNPLAYED = "unplayed"
    BEGUN = "begun"
    SOLVED = "solved"


def between(player: Player | None, first: date, last: date) -> dict[tuple[date, str], Progress]:
    """By day and level, for the puzzles that the player has begun or solved."""
    if player is None:
        return {}
    touched = player.attempts.filter(~Attempt.UNTOUCHED, puzzle__date__range=(first, last)).exclude(
        status=Attempt.Status.DROPPED
    )
    found: dict[tuple[date, str], Progress] = {}
    for day, level, status in touched.values_list("puzzle__date", "puzzle__level", "status"):
        if status == Attempt.Status.FINISHED:
            found[day, level] = Progress.SOLVED
        else:
            found.setdefault((day, level), Progress.BEGUN)
    return found


def next_unsolved_level(player: Player, day: date, after: Level) -> Level | None:
    """Going on through the menu, and round again."""
    done = between(player, day, day)
    levels = list(DAILY_LEVELS)
    start = levels.index(after) + 1
    return next(
        (level for level in levels[start:] + levels[:start] if done.get((day, level)) != Progress.SOLVED),
        None,
    )


def latest_unsolved_day(player: Player | None, level: Level) -> date | None:
    finished = Attempt.objects.filter(player=player, puzzle__level=level, status=Attempt.Status.FINISHED)
    solved = set(finished.values_list("puzzle__date", flat=True))
    day = days.today()
    while day in solved:
        day -= timedelta(days=1)
    return day if days.is_released(day) else None


def last_unfinished(player: Player | None, count: int) -> list[Puzzle]:
    """The dailies that the player has begun and left, the last played first."""
    if player is None:
        return []
    begun = player.attempts.filter(
        ~Attempt.UNTOUCHED,
        status=Attempt.Status.OPEN,
        puzzle__date__range=(days.archive_start(), days.today()),
    )
    return [attempt.puzzle for attempt in begun.select_related("puzzle").order_by("-played_at")[:count]]
