"""Deleting what nobody can come back for, a little at a time so that no player waits on it."""

import logging
from datetime import date, datetime, time, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from puzzles_app import days
from puzzles_app.models import Attempt, Player, Puzzle, SavedDraft, Tally, Trainee
from puzzles_app.signals import upkeep_due

from .models import UptimeDay

logger = logging.getLogger(__name__)

# How long a guest is kept who opened puzzles and did nothing in them.
IDLE_GUEST = timedelta(days=30)
SESSION_SPAN = timedelta(seconds=settings.SESSION_COOKIE_AGE)
ROWS_AT_ONCE = 500
# Each may have thousands of strokes.
GUESTS_AT_ONCE = 10


def uptime_ago(span: timedelta) -> date:
    """The day that lies `span` back, counting only days on which the site ran. It may be `date.min`."""
    earlier = UptimeDay.objects.filter(date__lte=days.today()).order_by("-date")[span.days :].first()
    return earlier.date if earlier else date.min


def ended_sessions() -> QuerySet[Session]:
    # A session ends a year after it was last written.
    last_day = uptime_ago(SESSION_SPAN) + SESSION_SPAN
    return Session.objects.filter(
        expire_date__lt=datetime.combine(last_day, time.min, timezone.get_default_timezone())
    )


def abandoned_guests() -> QuerySet[Player]:
    """Guests whose session has run out, so that nobody can be them again, and those with nothing to lose."""
    forgotten = uptime_ago(SESSION_SPAN)
    attempts = Attempt.objects.filter(player=OuterRef("pk"))
    touched = attempts.exclude(Attempt.UNTOUCHED)
    guests = Player.objects.filter(user=None, seen_on__lt=uptime_ago(IDLE_GUEST))
    shared = Puzzle.objects.filter(setter=OuterRef("pk"))
    trained = Trainee.objects.filter(player=OuterRef("pk")).exclude(skill={}, lessons=[])
    drafts = SavedDraft.objects.filter(player=OuterRef("pk"), content__isnull=False)
    has_nothing = ~Exists(touched) & ~Exists(shared) & ~Exists(trained) & ~Exists(drafts)
    return guests.filter(Q(seen_on__lt=forgotten) | has_nothing)


def _delete(rows: QuerySet[Any], at_once: int) -> int:
    keys = list(rows.values_list("pk", flat=True))
    deleted = 0
    for start in range(0, len(keys), at_once):
        batch = keys[start : start + at_once]
        with transaction.atomic():
            # Locked first and then looked at again, as a visitor may have come back since the list was made.
            list(rows.model._default_manager.filter(pk__in=batch).select_for_update())
            deleted += rows.filter(pk__in=batch).delete()[1].get(rows.model._meta.label, 0)
    return deleted


def _delete_expired_cache_rows() -> int:
    """Django culls its cache table only when that is full."""
    table = connection.ops.quote_name(str(settings.CACHES["default"]["LOCATION"]))
    with connection.cursor() as cursor:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        cursor.execute(f"DELETE FROM {table} WHERE expires < %s", [now])
        return int(cursor.rowcount)


def prune() -> dict[str, int]:
    """Returns how many of each kind went."""
    UptimeDay.objects.get_or_create(date=days.today())
    expired = Tally.objects.filter(expires_at__lt=timezone.now())
    gone = {
        "sessions": _delete(ended_sessions(), ROWS_AT_ONCE),
        "guests": _delete(abandoned_guests(), GUESTS_AT_ONCE),
        "rate counts": _delete(expired, ROWS_AT_ONCE) + _delete_expired_cache_rows(),
    }
    return {kind: count for kind, count in gone.items() if count}


@receiver(upkeep_due)
def on_upkeep(**kwargs: Any) -> None:
    if gone := prune():
        logger.info("Pruned %s.", ", ".join(f"{kind}: {count}" for kind, count in gone.items()))
