"""The site's calendar, by the server's clock and time zone."""

import math
import re
from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from ..web.refusals import Missing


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


def seconds_to_next_day() -> int:
    midnight = datetime.combine(today() + timedelta(days=1), time.min, timezone.get_default_timezone())
    return math.ceil(midnight.timestamp() - timezone.now().timestamp())


def as_time(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def spell_out(day: date) -> str:
    return date_format(day)


def _before_the_archive() -> Missing:
    return Missing(_("The archive begins on %(date)s.") % {"date": spell_out(archive_start())})


def require_released(day: date) -> date:
    if day > today():
        raise Missing(_("The puzzles of %(date)s are not out yet.") % {"date": spell_out(day)})
    if day < archive_start():
        raise _before_the_archive()
    return day


def released_day(text: str) -> date:
    """The day that a URL names, or a 404."""
    try:
        day = date.fromisoformat(text) if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else None
    except ValueError:
        day = None
    if day is None:
        raise Missing(_("There is no such date. A date is written like 2026-03-14."))
    return require_released(day)


def released_month(text: str) -> date:
    """The first day of the month that a URL names, or a 404."""
    try:
        month = date.fromisoformat(f"{text}-01") if re.fullmatch(r"\d{4}-\d\d", text) else None
    except ValueError:
        month = None
    if month is None:
        raise Missing(_("There is no such month. A month is written like 2026-03."))
    if month > today():
        raise Missing(_("%(month)s has not begun yet.") % {"month": date_format(month, "YEAR_MONTH_FORMAT")})
    if month < archive_start().replace(day=1):
        raise _before_the_archive()
    return month
