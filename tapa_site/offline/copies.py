"""What a browser keeps for when there is no network. static/js/offline/worker.js does the keeping."""

import hashlib
from collections import defaultdict
from functools import cache
from typing import Any

from django.conf import settings
from django.db.models import Window
from django.db.models.functions import RowNumber
from django.urls import reverse
from django.utils.translation import get_language

from puzzles_app import days
from puzzles_app.engine.levels import DAILY_LEVELS, Level
from puzzles_app.engine.variations import CLASSIC
from puzzles_app.models import Player, Puzzle
from puzzles_app.models.puzzles import practice_url
from puzzles_app.practice import pool
from puzzles_app.publishing import weeks

from ..languages import views as languages
from ..serving.static_files import page_files

PRACTICE_AHEAD = 10
FRESH_SECONDS = 30 * 60
# Until all of today's five are made.
INCOMPLETE_SECONDS = 10
CHANGING = ("today", "puzzles:specials", "puzzles:practice", "puzzles:how_to_play", "offline")


@cache
def _release() -> str:
    sentences = [languages.version(code) for code, _ in settings.LANGUAGES]
    return hashlib.sha256(repr([page_files(), sentences]).encode()).hexdigest()[:12]


def version() -> str:
    """The name of the browser's cache: a copy fits only its own language and its release's static files."""
    return f"{get_language()}-{_release()}"


def _other_addresses(puzzle: Puzzle) -> list[str]:
    """The undated addresses that may lead to this puzzle."""
    if puzzle.is_practice:
        return [practice_url(puzzle.level, puzzle.rules, skip=skip) for skip in (False, True)]
    if not puzzle.is_daily:
        return []
    home = [reverse("puzzles:home")] if puzzle.level == Level.MEDIUM else []
    return [reverse("puzzles:today", args=[puzzle.level]), *home]


def puzzles_to_fetch_ahead(player: Player | None) -> list[Puzzle]:
    """Today's five, this week's specials, and ten practice puzzles that the player has not opened.

    It only reads. A puzzle that is not made yet is left out, as fetching it would have it made.
    """
    dailies = Puzzle.objects.filter(date=days.today()).order_by("pk")
    # The next of each level, then the one after it.
    classic = pool.unopened(player).filter(level__in=DAILY_LEVELS, rules=CLASSIC.code)
    practice = classic.order_by(Window(RowNumber(), "level", "pk"), "pk")[:PRACTICE_AHEAD]
    return [*dailies, *weeks.current(), *practice]


def to_fetch_ahead(player: Player | None) -> dict[str, Any]:
    puzzles = puzzles_to_fetch_ahead(player)
    copies = defaultdict(list)
    for puzzle in puzzles:
        for address in _other_addresses(puzzle):
            copies[address].append(puzzle.get_absolute_url())
    is_complete = sum(puzzle.is_daily for puzzle in puzzles) == len(DAILY_LEVELS)
    return {
        "version": version(),
        "seconds": min(FRESH_SECONDS if is_complete else INCOMPLETE_SECONDS, days.seconds_to_next_day()),
        "files": [*page_files(), *filter(None, [languages.catalogue_url()])],
        "puzzles": [puzzle.get_absolute_url() for puzzle in puzzles],
        "changing": [reverse(route) for route in CHANGING],
        "practice": [puzzle.get_absolute_url() for puzzle in puzzles if puzzle.is_practice],
        "copies": copies,
        "fallback": reverse("offline"),
    }
