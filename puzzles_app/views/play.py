"""The page on which a puzzle is played."""

from datetime import date, timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from .. import days, lookup, players, progress
from ..engine.levels import Level
from ..models import Puzzle
from ..models.puzzles import daily_url
from ..publishing import Slot
from .replies import being_made


def _url(level: Level, day: date) -> str | None:
    if not days.is_released(day):
        return None
    return daily_url(level, day)


def _menu(request: HttpRequest, slot: Slot) -> list[dict[str, Any]]:
    done = progress.between(players.find(request), slot.date, slot.date)
    is_today = slot.date == days.today()
    return [
        {
            "label": level.label,
            "url": f"/play/{level}/" if is_today else daily_url(level, slot.date),
            "current": level == slot.level,
            "status": done.get((slot.date, level), progress.Progress.UNPLAYED),
        }
        for level in Level
    ]


def page_context(puzzle: Puzzle) -> dict[str, Any]:
    """What the play page needs for a puzzle of any kind."""
    return {
        "puzzle": puzzle,
        "next_day_in": days.seconds_to_next_day(),
        "config": {
            "slug": puzzle.slug,
            "width": puzzle.width,
            "height": puzzle.height,
            "grid": puzzle.clues.splitlines(),
            "title": puzzle.title,
            "date": puzzle.date,
            "url": puzzle.get_absolute_url(),
        },
    }


@require_safe
@cache_control(private=True, no_cache=True)
@ensure_csrf_cookie
def play(request: HttpRequest, level: str = Level.MEDIUM, day: str | None = None) -> HttpResponse:
    slot = lookup.slot(level, day)
    puzzle = lookup.daily(slot)
    levels = _menu(request, slot)
    if puzzle is None:
        return being_made(request, level_label=slot.level.label, date=slot.date, levels=levels)
    context = page_context(puzzle) | {
        "levels": levels,
        "is_today": slot.date == days.today(),
        "previous_url": _url(slot.level, slot.date - timedelta(days=1)),
        "next_url": _url(slot.level, slot.date + timedelta(days=1)),
        "unsolved_url": f"/play/{slot.level}/unsolved/",
    }
    return render(request, "puzzles_app/play.html", context)


@require_safe
@cache_control(private=True, no_cache=True)
def unsolved(request: HttpRequest, level: str) -> HttpResponse:
    wanted = lookup.level(level)
    day = progress.latest_unsolved_day(players.matching(request), wanted)
    if day is None:
        messages.success(
            request, f"You have solved every {wanted.label} so far. There is a new one tomorrow."
        )
        return redirect("/archive/")
    return redirect(daily_url(wanted, day))
