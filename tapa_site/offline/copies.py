"""What a browser keeps for when there is no network. The service worker does the keeping."""

import hashlib
from datetime import date, timedelta
from functools import cache, reduce
from operator import or_
from typing import Any

from django.conf import settings
from django.db.models import F, Q, Window
from django.db.models.functions import RowNumber
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language

from puzzles_app import days
from puzzles_app.engine.levels import DAILY_LEVELS, Level
from puzzles_app.models import Player, Puzzle
from puzzles_app.models.puzzles import SORT_FIELDS, practice_url, sort_fields
from puzzles_app.play import progress
from puzzles_app.practice import pool
from puzzles_app.publishing import practice_stock, weeks

from ..languages import views as languages
from ..serving.static_files import page_files

# Of each of the daily levels. Every other sort of practice has one.
PRACTICE_AHEAD = 5
FRESH_SECONDS = 30 * 60
# Until all of a day's five are made.
INCOMPLETE_SECONDS = 10
OF_A_DAY = ("today", "puzzles:specials")
CHANGING = ("puzzles:practice", "puzzles:how_to_play", "puzzles:editor")


@cache
def _release() -> str:
    sentences = [languages.version(code) for code, _ in settings.LANGUAGES]
    return hashlib.sha256(repr([page_files(), sentences]).encode()).hexdigest()[:12]


def version() -> str:
    """The name of the browser's cache: a copy fits only its own language and its release's static files."""
    return f"{get_language()}-{_release()}"


def _dailies(day: date) -> list[Puzzle]:
    """A puzzle that is not made yet is left out, as fetching it would have it made."""
    return list(Puzzle.objects.filter(date=day).order_by("pk"))


def _pages_of(day: date, dailies: list[Puzzle]) -> dict[str, str]:
    """By address, the page that it has on that day."""
    pages = {reverse(route): reverse(route) for route in OF_A_DAY}
    for puzzle in dailies:
        home = [reverse("puzzles:home")] if puzzle.level == Level.MEDIUM else []
        dated = puzzle.get_absolute_url()
        pages |= dict.fromkeys([dated, reverse("puzzles:today", args=[puzzle.level]), *home], dated)
    return {address: f"{page}?day={day}" for address, page in pages.items()}


def _practice(player: Player | None) -> list[Puzzle]:
    """Those that the player has not opened: the next of each usual sort, then the one after it."""
    unopened = pool.unopened(player).annotate(
        turn=Window(RowNumber(), [F(name) for name in SORT_FIELDS], "pk")
    )
    wanted = Q()
    for sort in practice_stock.OFFERED:
        wanted |= Q(
            **sort_fields(sort), turn__lte=PRACTICE_AHEAD if sort in practice_stock.DAILY_SORTS else 1
        )
    return list(unopened.filter(wanted).order_by("turn", "pk"))


def _seconds_fresh(is_complete: bool) -> int:
    tomorrow_is_out_in = days.comes_out_at(days.today() + timedelta(1)) - timezone.now()
    limits = (
        FRESH_SECONDS if is_complete else INCOMPLETE_SECONDS,
        days.seconds_to_next_day(),
        int(tomorrow_is_out_in.total_seconds()),
    )
    return min(limit for limit in limits if limit > 0)


def to_fetch_ahead(player: Player | None) -> dict[str, Any]:
    """It only reads. static/js/offline/worker/stored.js describes the fields."""
    today = days.today()
    dailies = {day: _dailies(day) for day in (today, today + timedelta(1)) if days.is_released(day)}
    specials = Puzzle.objects.filter(reduce(or_, (weeks.of_week(days.week_of(day)) for day in dailies)))
    return {
        "version": version(),
        "now": progress.now(),
        "seconds": _seconds_fresh(all(len(five) == len(DAILY_LEVELS) for five in dailies.values())),
        "files": [*page_files(), *filter(None, [languages.catalogue_url()])],
        "days": {str(day): _pages_of(day, five) for day, five in dailies.items()},
        "specials": [puzzle.get_absolute_url() for puzzle in specials.order_by("week", "special")],
        "practice": {puzzle.get_absolute_url(): puzzle.practice_url for puzzle in _practice(player)},
        "sorts": {practice_url(sort): practice_url(sort, skip=True) for sort in practice_stock.OFFERED},
        "changing": [reverse(route) for route in CHANGING],
        "fallback": reverse("offline"),
        "no_practice": reverse("offline_practice"),
    }
