"""The page on which a puzzle is played."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from .. import days
from ..engine.levels import ALL_RUNGS, DAILY_LEVELS, Level
from ..models import Puzzle
from ..models.puzzles import daily_slug, daily_url
from ..publishing import lookup
from ..publishing.queue import Slot
from ..web.public_pages import public_page, render_public
from ..web.replies import being_made
from . import players, policy, progress

DAY = timedelta(days=1)


def _menu(slot: Slot, is_today: bool) -> list[dict[str, Any]]:
    return [
        {
            "level": level,
            "slug": daily_slug(level, slot.date),
            "url": reverse("puzzles:today", args=[level]) if is_today else daily_url(level, slot.date),
            "current": level == slot.level,
        }
        for level in DAILY_LEVELS
    ]


def page_context(puzzle: Puzzle) -> dict[str, Any]:
    """What the play page needs for a puzzle of any kind."""
    config = {
        "slug": puzzle.slug,
        "title": puzzle.title,
        "day": date_format(puzzle.released_on) if puzzle.released_on else "",
        "width": puzzle.width,
        "height": puzzle.height,
        "grid": puzzle.clues.splitlines(),
        "date": puzzle.date,
        "url": puzzle.get_absolute_url(),
        "api": reverse("puzzles:open_in_round" if puzzle.is_in_round else "puzzles:open"),
        "settings": reverse("puzzles:settings"),
        "levels": {level.value: level.label for level in (*DAILY_LEVELS, *ALL_RUNGS)},
    }
    return {"puzzle": puzzle, "config": config, "may_give_up": policy.may_give_up(puzzle)}


@public_page()
def play(request: HttpRequest, level: str = Level.MEDIUM, day: str | None = None) -> HttpResponse:
    slot = lookup.slot(level, day)
    puzzle = lookup.get_or_order(slot)
    is_today, day_before = slot.date == days.today(), slot.date - DAY
    levels = _menu(slot, is_today)
    if puzzle is None:
        return being_made(request, level_label=slot.level.label, date=slot.date, levels=levels)
    context = page_context(puzzle) | {
        "levels": levels,
        "is_today": is_today,
        "previous_url": daily_url(slot.level, day_before) if slot.date > days.archive_start() else None,
        "previous_slug": daily_slug(slot.level, day_before),
        "next_url": daily_url(slot.level, slot.date + DAY) if slot.date < days.today() else None,
        "unsolved_url": reverse("puzzles:unsolved", args=[slot.level]),
    }
    return render_public(request, "play/page.html", context)


@require_safe
def unsolved(request: HttpRequest, level: str) -> HttpResponse:
    wanted = lookup.level(level)
    day = progress.latest_unsolved_day(players.find(request), wanted)
    if day is None:
        text = gettext("You have solved every %(level)s so far. There is a new one tomorrow.")
        messages.success(request, text % {"level": wanted.label})
        return redirect("puzzles:archive")
    return redirect(daily_url(wanted, day))
