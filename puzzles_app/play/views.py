"""The page on which a puzzle is played."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from .. import days
from ..engine.levels import DAILY_LEVELS, Level
from ..models import Puzzle
from ..models.puzzles import daily_slug, daily_url
from ..publishing import lookup
from ..publishing.queue import Slot
from ..web.replies import being_made
from . import players, progress
from .progress import Progress

DAY = timedelta(days=1)


def _when_drawn(function: Callable[..., object], *args: Any, **kwargs: Any) -> object:
    """For what only the kept parts of the page use. Working it all out would take a quarter of the time."""
    return SimpleLazyObject(partial(function, *args, **kwargs))


def _menu(slot: Slot, done: dict[tuple[date, str], Progress], is_today: bool) -> list[dict[str, Any]]:
    return [
        {
            "level": level,
            "label": level.label,
            "slug": daily_slug(level, slot.date),
            "url": reverse("puzzles:today", args=[level]) if is_today else daily_url(level, slot.date),
            "current": level == slot.level,
            "status": done.get((slot.date, level), Progress.UNPLAYED),
        }
        for level in DAILY_LEVELS
    ]


def page_context(puzzle: Puzzle) -> dict[str, Any]:
    """What the play page needs for a puzzle of any kind."""
    today = days.today()
    return {
        "puzzle": puzzle,
        "today": today,
        # All that the parts of the page which are the same for everyone depend on.
        "edition": (
            puzzle.slug,
            puzzle.clues,
            puzzle.level,
            puzzle.author,
            puzzle.theme,
            settings.TAPA_ARCHIVE_START,
        ),
        "next_day_in": days.seconds_to_next_day(),
        "config": partial(_config, puzzle),
    }


def _config(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "slug": puzzle.slug,
        "title": puzzle.title,
        "day": date_format(puzzle.released_on) if puzzle.released_on else "",
        "width": puzzle.width,
        "height": puzzle.height,
        "grid": puzzle.clues.splitlines(),
        "date": puzzle.date,
        "url": puzzle.get_absolute_url(),
        "api": reverse("puzzles:open"),
    }


@require_safe
def play(request: HttpRequest, level: str = Level.MEDIUM, day: str | None = None) -> HttpResponse:
    if "CSRF_COOKIE" not in request.META:
        get_token(request)  # sets the cookie; doing so on every visit would take a tenth of the page's time
    slot = lookup.slot(level, day)
    puzzle = lookup.get_or_order(slot)
    is_today, day_before = slot.date == days.today(), slot.date - DAY
    done = progress.between(players.find(request), day_before, slot.date)
    levels = _when_drawn(_menu, slot, done, is_today)
    if puzzle is None:
        return being_made(request, level_label=slot.level.label, date=slot.date, levels=levels)
    # An address without a date showed that other puzzle until midnight.
    was_left = (
        day is None
        and done.get((day_before, slot.level)) == Progress.BEGUN
        and (slot.date, slot.level) not in done
    )
    has_previous = slot.date > days.archive_start()
    context = page_context(puzzle) | {
        "levels": levels,
        "statuses": tuple(done.get((slot.date, level)) for level in DAILY_LEVELS),
        "is_today": is_today,
        "previous_url": _when_drawn(daily_url, slot.level, day_before) if has_previous else None,
        "next_url": None if is_today else _when_drawn(daily_url, slot.level, slot.date + DAY),
        "unsolved_url": _when_drawn(reverse, "puzzles:unsolved", args=[slot.level]),
        "previous_slug": _when_drawn(daily_slug, slot.level, day_before),
        "was_left": was_left,
    }
    return render(request, "play/page.html", context)


@require_safe
def unsolved(request: HttpRequest, level: str) -> HttpResponse:
    wanted = lookup.level(level)
    day = progress.latest_unsolved_day(players.find(request), wanted)
    if day is None:
        text = gettext("You have solved every %(level)s so far. There is a new one tomorrow.")
        messages.success(request, text % {"level": wanted.label})
        return redirect("puzzles:archive")
    return redirect(daily_url(wanted, day))
