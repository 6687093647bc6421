"""The calendar of past puzzles."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from .. import days
from ..engine.levels import DAILY_LEVELS
from ..models import Attempt, Player
from ..models.puzzles import daily_url
from ..play import cards, players
from ..play.progress import PuzzleStatus
from ..publishing import lookup


@dataclass(frozen=True)
class Day:
    """`statuses` has one for each level, or none on a day that is not in the archive.

    `walls` has the solution of each level that the player has solved, and "" for the others.
    """

    date: date
    statuses: tuple[PuzzleStatus, ...]
    is_today: bool
    walls: tuple[str, ...] = ("",) * len(DAILY_LEVELS)

    @property
    def entries(self) -> list[dict[str, str]]:
        words = {
            PuzzleStatus.UNPLAYED: pgettext("state of a puzzle", "unplayed"),
            PuzzleStatus.BEGUN: pgettext("state of a puzzle", "begun"),
            PuzzleStatus.SOLVED: pgettext("state of a puzzle", "solved"),
        }
        return [
            {
                "level": level,
                "label": level.label,
                "url": daily_url(level, self.date),
                "status": status,
                "state": words[status],
                "wall": wall,
            }
            for level, status, wall in zip(DAILY_LEVELS, self.statuses, self.walls, strict=True)
        ]

    @property
    def html(self) -> str:
        return _drawn(self, get_language())

    def count(self, status: PuzzleStatus) -> int:
        return self.statuses.count(status)

    @property
    def is_done(self) -> bool:
        return self.count(PuzzleStatus.SOLVED) == len(DAILY_LEVELS)

    @property
    def summary(self) -> str:
        counts = {"solved": self.count(PuzzleStatus.SOLVED), "begun": self.count(PuzzleStatus.BEGUN)}
        if not any(counts.values()):
            return pgettext("state of a puzzle", "unplayed")
        return gettext("%(solved)d solved, %(begun)d begun") % counts


@lru_cache(maxsize=1024)
def _drawn(day: Day, language: str) -> str:
    """Unplayed days are alike for everyone. Keeping them takes 58% off the CPU time of a month's page."""
    return render_to_string("daily/archive_day.html", {"day": day})


def _month(player: Player | None, first: date, length: int) -> list[Day]:
    month = [first + timedelta(offset) for offset in range(length)]
    played = Attempt.objects.filter(
        ~Attempt.UNTOUCHED & ~Q(status=Attempt.Status.DROPPED),
        player=player,
        puzzle__date__range=(first, month[-1]),
    )
    statuses: dict[tuple[date | None, str], PuzzleStatus] = {}
    walls = {}
    for day, level, status, wall in played.values_list(
        "puzzle__date", "puzzle__level", "status", "puzzle__solution"
    ):
        if status == Attempt.Status.FINISHED:
            statuses[day, level], walls[day, level] = PuzzleStatus.SOLVED, wall
        else:
            statuses.setdefault((day, level), PuzzleStatus.BEGUN)
    return [
        Day(
            day,
            tuple(
                statuses.get((day, level), PuzzleStatus.UNPLAYED)
                for level in DAILY_LEVELS
                if days.is_in_archive(day)
            ),
            day == days.today(),
            tuple(walls.get((day, level), "") for level in DAILY_LEVELS),
        )
        for day in month
    ]


def _in_archive(year: int, month: int) -> date | None:
    """The first day of a month, if the archive has it. `month` may run over into other years."""
    years, index = divmod(month - 1, 12)
    start, today = days.archive_start(), days.today()
    is_in = (start.year, start.month) <= (year + years, index + 1) <= (today.year, today.month)
    return date(year + years, index + 1, 1) if is_in else None


@require_safe
@never_cache
def archive(request: HttpRequest, month: str | None = None) -> HttpResponse:
    today = days.today()
    first = today.replace(day=1) if month is None else lookup.released_month(month)
    blanks, length = calendar.monthrange(first.year, first.month)
    player = players.find(request)
    month_days = _month(player, first, length)
    cells = [None] * blanks + month_days + [None] * (-(blanks + length) % 7)
    context = {
        "month": first,
        "today": today,
        "weekdays": [first + timedelta(offset - blanks) for offset in range(7)],
        "weeks": [cells[start : start + 7] for start in range(0, len(cells), 7)],
        "total": sum(len(day.statuses) for day in month_days),
        "solved": sum(day.count(PuzzleStatus.SOLVED) for day in month_days),
        "previous": _in_archive(first.year, first.month - 1),
        "next": _in_archive(first.year, first.month + 1),
        "year": [(first.replace(month=number), _in_archive(first.year, number)) for number in range(1, 13)],
        "previous_year": _in_archive(first.year, 0),
        "next_year": _in_archive(first.year, 13),
        "levels": DAILY_LEVELS,
        "unfinished": cards.unfinished(cards.begun(player).filter(puzzle__date__isnull=False)[:3]),
    }
    return render(request, "daily/archive.html", context)
