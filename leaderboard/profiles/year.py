"""Twelve months of a player's solves, by the puzzles' dates."""

import calendar
from collections.abc import Mapping
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from puzzles_app import days
from puzzles_app.web.refusals import Missing


class Month(NamedTuple):
    first: date
    solved: int
    is_released: bool
    squares: SafeString


def choices() -> range:
    """The years that a profile can show, when its latest twelve months do not cover the archive."""
    start = days.archive_start()
    return range(start.year, days.today().year + 1) if start < months_shown("")[0] else range(0)


def months_shown(asked: str) -> list[date]:
    """The months of the year asked for, or else the latest twelve."""
    today = days.today()
    if asked and asked not in map(str, range(days.archive_start().year, today.year + 1)):
        raise Missing(_("The archive has no such year."))
    found = [date(int(asked), 12, 1) if asked else today.replace(day=1)]
    while len(found) < 12:
        found.append(days.month_before(found[-1]))
    return found[::-1]


@lru_cache(maxsize=8192)  # wording 365 days takes longer than the profile's queries
def _title(day: date, count: int, language: str) -> str:
    title = ngettext("%(day)s: %(count)s solved", "%(day)s: %(count)s solved", count)
    return escape(title % {"day": date_format(day, "MONTH_DAY_FORMAT"), "count": count})


def draw(months: list[date], solved: Mapping[date, int]) -> list[Month]:
    """A template would take longer over the 365 squares than over all the rest of the page."""
    start, today, language = days.archive_start(), days.today(), get_language()
    drawn = []
    for first in months:
        offset, length = calendar.monthrange(first.year, first.month)
        total, squares = 0, []
        for number in range(1, length + 1):
            day = first.replace(day=number)
            count = solved.get(day, 0)
            total += count
            week, weekday = divmod(offset + number - 1, 7)
            shade = f"shade-{count}" if count or start <= day <= today else "unreleased"
            squares.append(
                f'<rect x="{weekday * 12 + 1}" y="{week * 12 + 1}" width="10" height="10" rx="2"'
                f' class="{shade}{" today" if day == today else ""}">'
                f"<title>{_title(day, count, language)}</title></rect>"
            )
        drawn.append(
            Month(
                first, total, start < days.month_after(first) and first <= today, mark_safe("".join(squares))
            )
        )
    return drawn
