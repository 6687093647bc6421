"""Works the ratings out day by day, and stores them a few at a time so that no player waits on it.

A day is rated from the days before it alone. Work that was cut short can therefore simply be done again.
"""

import math
import time
from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date, timedelta

from django.db import connection, transaction
from django.db.models import OuterRef, Subquery

from puzzles_app import days
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.models import Player, Puzzle
from puzzles_app.web.database import with_write_lock

from ..boards.solves import GRACE
from ..models import Rating, RatingProgress
from . import heats, outcomes
from .heats import Skill

DAY = timedelta(days=1)
# A rating is established by so many rated puzzles in so long. Sigma is no guide: a winner's shrinks slowest.
ENOUGH_PUZZLES = 10
RECENT = timedelta(days=90)
PLAYERS_AT_ONCE = 200
# On SQLite every save waits while these are written.
STORED_AT_ONCE = 20
# Without a pause, the next batch takes the lock again before a waiting save has woken.
PAUSE_SECONDS = 0.002
# Left to itself, SQLite empties its log inside a commit, while every save waits for the disk.
BATCHES_A_CHECKPOINT = 5

# A player's skill after each of their rated days, oldest first.
History = list[tuple[date, Skill]]

# The ORM would hold the lock for several times as long, most of it spent on building these two statements.
# The SELECT leaves out an account that has been deleted since its attempts were read.
STORE = """
INSERT INTO leaderboard_rating (player_id, day, value, provisional_from, mu, sigma, puzzles, is_listed)
SELECT id, %s, %s, %s, %s, %s, %s, false FROM puzzles_app_player WHERE id = %s
ON CONFLICT (player_id, day) DO UPDATE SET value = excluded.value, mu = excluded.mu, sigma = excluded.sigma,
    provisional_from = excluded.provisional_from, puzzles = excluded.puzzles
"""
RELIST = """
UPDATE leaderboard_rating SET is_listed = NOT is_listed
WHERE player_id = %(player)s AND is_listed <> (
    day = (SELECT max(day) FROM leaderboard_rating WHERE player_id = %(player)s) AND EXISTS (
        SELECT 1 FROM puzzles_app_player player JOIN accounts_user account ON account.id = player.user_id
        WHERE player.id = %(player)s AND on_boards
    )
)
"""


def _batches(players: Collection[int], size: int = PLAYERS_AT_ONCE) -> Iterator[list[int]]:
    ordered = sorted(players)
    for start in range(0, len(ordered), size):
        yield ordered[start : start + size]


def _histories(players: Collection[int], before: date) -> dict[int, History]:
    """The recent days, and the last one before those."""
    found: dict[int, History] = defaultdict(list)
    older = Rating.objects.filter(player=OuterRef("pk"), day__lt=before - RECENT).order_by("-day")
    for batch in _batches(players):
        last_older = Player.objects.filter(pk__in=batch).values(last=Subquery(older.values("pk")[:1]))
        recent = Rating.objects.filter(player__in=batch, day__gte=before - RECENT, day__lt=before)
        for rows in (Rating.objects.filter(pk__in=last_older), recent.order_by("player", "day")):
            for player, day, mu, sigma, puzzles in rows.values_list("player", "day", *Skill._fields):
                found[player] = [*found[player], (day, Skill(mu, sigma, puzzles))][-ENOUGH_PUZZLES:]
    return found


def _skill_on(day: date, history: History) -> Skill:
    if not history:
        return Skill()
    then, skill = history[-1]
    return skill.after((day - then).days)


def _provisional_from(history: History) -> date:
    """The day on which too few of these puzzles will be recent."""
    day, latest = history[-1]
    if latest.puzzles < ENOUGH_PUZZLES:
        return day
    return next(then for then, skill in history if skill.puzzles > latest.puzzles - ENOUGH_PUZZLES) + RECENT


def relist(players: Collection[int]) -> None:
    """Put the latest rating of each of these players on the table, unless they are off the boards."""
    with connection.cursor() as cursor:
        cursor.executemany(RELIST, [{"player": player} for player in players])


@with_write_lock
@transaction.atomic
def _store(day: date, players: list[int], skills: dict[int, Skill], earlier: dict[int, History]) -> None:
    if unrated := [player for player in players if player not in skills]:
        Rating.objects.filter(day=day, player__in=unrated).delete()
    rows = [
        (day, round(skill.mu), _provisional_from([*earlier[player], (day, skill)]), *skill, player)
        for player in players
        if (skill := skills.get(player))
    ]
    with connection.cursor() as cursor:
        cursor.executemany(STORE, rows)
    relist(players)


def _let_saves_through(batches_stored: int) -> None:
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(PAUSE_SECONDS)
        if batches_stored % BATCHES_A_CHECKPOINT == 0:
            connection.cursor().execute("PRAGMA wal_checkpoint(PASSIVE)")


def rate_day(day: date, today: date) -> None:
    puzzles = sorted(Puzzle.objects.filter(date=day), key=lambda puzzle: DAILY_LEVELS.index(puzzle.level))
    # Nothing can be learnt from a puzzle's only player.
    fields = {puzzle.pk: field for puzzle in puzzles if len(field := outcomes.of(puzzle, today)) > 1}
    players = {player for field in fields.values() for player in field}
    earlier = _histories(players, before=day)
    skills = {player: _skill_on(day, earlier[player]) for player in players}
    for puzzle, field in fields.items():
        heats.rate(skills, field, seed=puzzle)
    rated_before = Rating.objects.filter(day=day).values_list("player", flat=True)
    for count, batch in enumerate(_batches({*skills, *rated_before}, STORED_AT_ONCE), 1):
        _store(day, batch, skills, earlier)
        _let_saves_through(count)


def _first_day_due(today: date) -> date | None:
    progress = RatingProgress.objects.first()
    if progress is None:
        return date.min
    if (progress.rated_until, progress.rated_on) == (today - DAY, today):
        return None
    # `today` is the earlier of the two only after the server's clock has been ahead.
    return min(progress.rated_until + DAY, min(progress.rated_on, today) - GRACE)


def catch_up(seconds: float = math.inf) -> int:
    """Rate the days that have ended everywhere, and return how many. It begins none after `seconds`."""
    today, stop_at = days.earliest(), time.monotonic() + seconds
    first = _first_day_due(today)
    if first is None:
        return 0
    dailies = Puzzle.objects.filter(date__gte=first, date__lt=today)
    due = [day for day in dailies.order_by("date").values_list("date", flat=True).distinct() if day]
    for count, day in enumerate(due, 1):
        rate_day(day, today)
        # The days within their grace are never left half done, or the next run would begin them again.
        if day < today - GRACE - DAY:
            _note(day, today)
            if time.monotonic() > stop_at:
                return count
    if due:
        _note(today - DAY, today)
    return len(due)


def _note(rated_until: date, today: date) -> None:
    RatingProgress.objects.update_or_create(defaults={"rated_until": rated_until, "rated_on": today})


def rebuild() -> int:
    """Rate every day again. The table stays readable meanwhile."""
    RatingProgress.objects.all().delete()
    return catch_up()
