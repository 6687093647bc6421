"""The boards' pieces of HTML."""

import zlib
from functools import lru_cache
from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from puzzles_app import days
from puzzles_app.models.puzzles import times_url

from ..boards import rankings, stars
from ..boards.paging import Line
from ..boards.spread import Spread
from ..today import tables

register = template.Library()

AVATAR_COLOURS = 5
# For languages that write a place in a ranking unlike other ordinals.
RANK_ENDINGS = {"ja": "位"}


as_time = register.filter(days.as_time)
register.simple_tag(times_url)


@register.filter
def figure(number: int) -> str:
    return number_format(number, force_grouping=True) if abs(number) >= 1000 else str(number)


@register.filter
def nth(rank: int) -> str:
    if ending := RANK_ENDINGS.get(get_language()):
        return figure(rank) + ending
    return str(ordinal(rank)).replace(str(rank), figure(rank))


@register.filter
def profile_url(name: str) -> str:
    return reverse("leaderboard:profile", args=[name])


@register.filter
def avatar(name: str) -> SafeString:
    """A name's first letter on a colour of its own. CSS draws the letter, so it is no part of the text."""
    initial = next((letter for letter in name if letter.isalnum()), name[:1] or "?")
    colour = zlib.crc32(name.encode()) % AVATAR_COLOURS + 1
    return format_html(
        '<span class="avatar avatar-{}" data-initial="{}" aria-hidden="true"></span>', colour, initial
    )


@register.filter
def star_badge(solved: int | None) -> str:
    count = stars.earned(solved or 0)
    return _draw_stars(count, get_language()) if count else ""


@lru_cache(maxsize=128)
def _draw_stars(count: int, language: str) -> SafeString:
    label = ngettext(
        "%(count)s star: %(solved)s puzzles solved", "%(count)s stars: %(solved)s puzzles solved", count
    ) % {"count": count, "solved": figure(stars.MILESTONES[count - 1])}
    return format_html(
        '<span class="stars" role="img" aria-label="{0}" title="{0}">{1}</span>', label, "★" * count
    )


@register.filter
def board_cells(line: Line) -> SafeString:
    """The rank is drawn apart, as one finish can move it in every line."""
    rest = _draw_line(line["name"], line["ever_solved"], line["solved"], line["points"], get_language())
    return _draw_rank(line["rank"], get_language()) + rest


@lru_cache(maxsize=1024)
def _draw_rank(rank: int, language: str) -> SafeString:
    return format_html('<td class="number"><span class="rank place-{}">{}</span></td>', rank, figure(rank))


@lru_cache(maxsize=1024)  # saves a third of a leaderboard's time
def _draw_line(name: str, ever_solved: int, solved: int, points: int, language: str) -> SafeString:
    context = {"name": name, "ever_solved": ever_solved, "solved": solved, "points": points}
    return render_to_string("boards/_line.html", context)


@register.filter
def as_chips(cells: list[tables.Cell]) -> SafeString:
    """A line of a day's table."""
    return _draw_chips(tuple(cells), get_language())


@lru_cache(maxsize=1024)  # saves a quarter of the time of the day's table
def _draw_chips(cells: tuple[tables.Cell, ...], language: str) -> SafeString:
    return format_html_join("", '<td data-level="{}">{}</td>', ((cell.level, _chip(cell)) for cell in cells))


def _chip(cell: tables.Cell) -> SafeString:
    if not cell.is_solved:
        return mark_safe('<span class="chip is-empty">–</span>')
    if cell.seconds is None:
        text = format_html('<span class="tick" role="img" aria-label="{}"></span>', _("Solved"))
    else:
        text = escape(as_time(cell.seconds))
    if cell.is_fastest:
        text += format_html('<span class="unseen"> {}</span>', _("fastest"))
    if cell.remark:
        text += format_html(" <small>{}</small>", cell.remark)
    style = "chip is-fastest" if cell.is_fastest else "chip"
    if cell.replay is None:
        return format_html('<span class="{}">{}</span>', style, text)
    url = reverse("leaderboard:replay", args=[cell.replay])
    return format_html('<a class="{}" href="{}" title="{}">{}</a>', style, url, _("Watch the replay"), text)


@register.inclusion_tag("times/_spread.html")
def spread_chart(spread: Spread, own: int | None) -> dict[str, Any]:
    return {"spread": spread, "chart": spread.chart(own), "own": own}


@register.inclusion_tag("boards/_top_ten.html")
def top_ten(own: str = "") -> dict[str, Any]:
    month = days.this_month()
    lines = rankings.top_ten(month)
    scores = [points for _, points in lines]
    ranked = [(scores.index(points) + 1, name, points) for name, points in lines]
    return {"month": month, "lines": ranked, "own": own}
