"""First solves as friends see them: a time if there is one, and what must be said about it."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from puzzles_app.models import Attempt
from puzzles_app.models.play import MOST_REPORTED_MS

from . import solves
from .solves import Solve

CLOCK_COLUMNS = ("paused", "away_ms", "reported_ms")


def clock_remark(paused: bool, away_ms: int, reported_ms: int) -> str:
    """The mark beside a time, from an attempt's CLOCK_COLUMNS."""
    if Attempt.counts_as_paused(paused, away_ms):
        return _("paused")
    return _("offline") if reported_ms > MOST_REPORTED_MS else ""


def _help_remark(on_paper: bool, hints: int) -> str:
    if on_paper:
        return _("on paper")
    return ngettext("%(count)s hint", "%(count)s hints", hints) % {"count": hints} if hints else ""


def remark_of(attempt: Attempt) -> str:
    """The one thing that most needs saying beside a finished attempt's time, if any."""
    return (
        _help_remark(attempt.on_paper, attempt.hints)
        or (_("after the walkthrough") if attempt.gave_up else "")
        or ("" if attempt.is_first else _("not a first try"))
        or clock_remark(*(getattr(attempt, column) for column in CLOCK_COLUMNS))
    )


class Result(NamedTuple):
    player: int
    solve: Solve
    clock_remark: str

    @property
    def has_time(self) -> bool:
        """Among friends a time with hints is shown too, with its remark."""
        return self.solve._replace(hints=0).is_listable

    @property
    def remark(self) -> str:
        return _help_remark(self.solve.on_paper, self.solve.hints) or self.clock_remark

    @property
    def order(self) -> tuple[bool, int, int]:
        """Fewer hints come first, and then the faster time."""
        return not self.has_time, self.solve.hints, self.solve.seconds * self.has_time


def of(players: Collection[int] | QuerySet[Any], puzzles: Collection[int]) -> list[Result]:
    """On these dailies or specials. A setter's solve of their own puzzle has no score, and is left out."""
    attempts = Attempt.objects.filter(player__in=players, puzzle__in=puzzles, is_first_solve=True)
    rows = attempts.exclude(puzzle__date__isnull=False, score=None).values_list(
        "player", *CLOCK_COLUMNS, *solves.COLUMNS
    )
    split = 1 + len(CLOCK_COLUMNS)
    return [Result(row[0], Solve.read(row[split:]), clock_remark(*row[1:split])) for row in rows]
