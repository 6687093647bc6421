"""The site's calendar, by the server's clock and time zone."""

import math
from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.utils import timezone


def today() -> date:
    return datetime.now(timezone.get_default_timezone()).date()


def this_month() -> date:
    return today().replace(day=1)


def this_week() -> date:
    """Its Monday."""
    day = today()
    return day - timedelta(day.weekday())


def archive_start() -> date:
    start: date = settings.TAPA_ARCHIVE_START
    return min(start, today())


def is_released(day: date) -> bool:
    return archive_start() <= day <= today()


def month_of(moment: datetime) -> date:
    """The first day of the month that a moment falls in."""
    return timezone.localdate(moment).replace(day=1)


def month_before(month: date) -> date:
    return (month - timedelta(days=1)).replace(day=1)


def month_after(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1)


def next_midnight() -> datetime:
    return datetime.combine(today() + timedelta(days=1), time.min, timezone.get_default_timezone())


def seconds_to_next_day() -> int:
    return math.ceil(next_midnight().timestamp() - timezone.now().timestamp())


def as_time(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
