"""The calendar. Today is the player's own date, unless the host has set one time zone for all.

While a request is answered, Django's current time zone is its player's. Elsewhere it is the host's, or UTC.
"""

import math
from datetime import date, datetime, time, timedelta, tzinfo
from datetime import timezone as fixed_zone

from django.conf import settings
from django.utils import timezone

MS = timedelta(milliseconds=1)
# From the zone in which a date ends last to that in which it begins first.
EVERYWHERE: list[tzinfo] = [fixed_zone(timedelta(hours=hours)) for hours in range(-12, 15)]


def _zones() -> list[tzinfo]:
    return [timezone.get_default_timezone()] if settings.TAPA_TIME_ZONE else EVERYWHERE


def today() -> date:
    return timezone.localdate()


def earliest() -> date:
    """The earliest date that is somebody's today. Those before it have ended everywhere."""
    return datetime.now(_zones()[0]).date()


def latest() -> date:
    """The latest date that is out, as it has begun somewhere."""
    return datetime.now(_zones()[-1]).date()


def comes_out_at(day: date) -> datetime:
    return datetime.combine(day, time.min, _zones()[-1])


def has_ended_at(day: date) -> datetime:
    """Everywhere."""
    return datetime.combine(day + timedelta(1), time.min, _zones()[0])


def zone_where_it_is(day: str) -> tzinfo | None:
    return next((zone for zone in _zones() if datetime.now(zone).date().isoformat() == day), None)


def this_month() -> date:
    return today().replace(day=1)


def week_of(day: date) -> date:
    """Its Monday."""
    return day - timedelta(day.weekday())


def this_week() -> date:
    return week_of(today())


def archive_start() -> date:
    start: date = settings.TAPA_ARCHIVE_START
    return min(start, earliest())


def is_released(day: date) -> bool:
    """Whether its puzzles open by their dated address."""
    return archive_start() <= day <= latest()


def is_in_archive(day: date) -> bool:
    """Whether pages lead this player to it."""
    return archive_start() <= day <= today()


def month_before(month: date) -> date:
    return (month - timedelta(days=1)).replace(day=1)


def month_after(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1)


def next_midnight() -> datetime:
    return datetime.combine(today() + timedelta(days=1), time.min, timezone.get_current_timezone())


def seconds_to_next_day() -> int:
    return math.ceil(next_midnight().timestamp() - timezone.now().timestamp())


def as_time(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
