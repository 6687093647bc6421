"""From what a URL or a request names to a puzzle that the visitor may see."""

import re
import time
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from operator import attrgetter

from django.conf import settings
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from .. import days
from ..engine.levels import DAILY_LEVELS, Level
from ..models import Puzzle
from ..web.refusals import Missing
from . import stock, worker
from .queue import Slot

CACHED_SECONDS = 60


def level(name: str) -> Level:
    """One of a day's levels."""
    if name not in DAILY_LEVELS:
        known = ", ".join(DAILY_LEVELS)
        raise Missing(_("There is no such level. The levels are %(levels)s.") % {"levels": known})
    return Level(name)


def _before_the_archive() -> Missing:
    return Missing(_("The archive begins on %(date)s.") % {"date": date_format(days.archive_start())})


def released_day(text: str) -> date:
    """The day that a URL names, or a 404."""
    try:
        day = date.fromisoformat(text) if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else None
    except ValueError:
        day = None
    if day is None:
        raise Missing(_("There is no such date. A date is written like 2026-03-14."))
    if day > days.latest():
        raise Missing(_("The puzzles of %(date)s are not out yet.") % {"date": date_format(day)})
    if day < days.archive_start():
        raise _before_the_archive()
    return day


def released_month(text: str) -> date:
    """The first day of the month that a URL names, or a 404."""
    try:
        month = date.fromisoformat(f"{text}-01") if re.fullmatch(r"\d{4}-\d\d", text) else None
    except ValueError:
        month = None
    if month is None:
        raise Missing(_("There is no such month. A month is written like 2026-03."))
    if month > days.latest():
        raise Missing(_("%(month)s has not begun yet.") % {"month": date_format(month, "YEAR_MONTH_FORMAT")})
    if month < days.archive_start().replace(day=1):
        raise _before_the_archive()
    return month


def slot(level_name: str, day: str | None) -> Slot:
    return Slot(days.today() if day is None else released_day(day), level(level_name))


def get_or_order(wanted: Slot) -> Puzzle | None:
    """The puzzle, dealt from the stock if need be; or else None, after ordering it."""
    try:
        return wanted.puzzle().get()
    except Puzzle.DoesNotExist:
        dealt = stock.deal(*wanted)
    if dealt is None:
        worker.order(wanted)
    return dealt


def by_id(pk: int) -> Puzzle:
    """For saves. A grid that is being played never changes, but the staff can correct its author or title."""
    return _cached(pk, time.time() // CACHED_SECONDS) if settings.TAPA_SERVING else Puzzle.objects.get(pk=pk)


@lru_cache(maxsize=512)
def _cached(pk: int, period: float) -> Puzzle:
    return Puzzle.objects.get(pk=pk)


def by_slug(slug: str, may_open: Callable[[Puzzle], bool] = attrgetter("is_released")) -> Puzzle:
    for puzzle in Puzzle.objects.filter(slug=slug) if re.fullmatch(r"[\w-]{1,40}", slug, re.ASCII) else ():
        if may_open(puzzle):
            return puzzle
    raise Missing(_("There is no such puzzle."))


def special(kind: str, day: str) -> Puzzle:
    """The special that a URL names, such as "giant" and "2026-03-09"."""
    return unscored(f"{kind}-{day}" if kind in Puzzle.Special.values else "")


def unscored(slug: str) -> Puzzle:
    puzzle = by_slug(slug)
    if puzzle.is_daily:
        raise Missing(_("There is no such puzzle."))
    return puzzle
