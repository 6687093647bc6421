"""A puzzle's times, and the replays behind them."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from puzzles_app import days
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.models import Attempt, Player, Puzzle
from puzzles_app.models.puzzles import daily_url, times_url
from puzzles_app.play import players, policy
from puzzles_app.publishing import lookup

from ..boards import results
from ..boards.solves import Solve
from ..boards.spread import Spread
from . import tables


def _daily(level: str, day: str) -> tuple[Puzzle | None, dict[str, Any]]:
    """Its puzzle may not have been made yet, and looking at its times does not order it."""
    slot = lookup.slot(level, day)
    earlier, later = (slot.date + timedelta(days=step) for step in (-1, 1))
    return slot.puzzle().first(), {
        "level": slot.level,
        "title": slot.level.label,
        "colour": slot.level,
        "day": slot.date,
        "levels": DAILY_LEVELS,
        "play_url": daily_url(slot.level, slot.date),
        "earlier": days.is_in_archive(earlier) and times_url(slot.level, earlier),
        "later": days.is_in_archive(later) and times_url(slot.level, later),
    }


def _special(kind: str, day: str) -> tuple[Puzzle, dict[str, Any]]:
    puzzle = lookup.special(kind, day)
    series = Puzzle.objects.filter(special=kind, week__lte=days.today()).order_by("week")
    earlier, later = series.filter(week__lt=puzzle.week).last(), series.filter(week__gt=puzzle.week).first()
    return puzzle, {
        "title": puzzle.title,
        "colour": puzzle.colour,
        "day": puzzle.week,
        "play_url": puzzle.get_absolute_url(),
        "earlier": earlier and earlier.times_url,
        "later": later and later.times_url,
    }


@require_safe
def table_of_times(request: HttpRequest, level: str, day: str) -> HttpResponse:
    puzzle, context = (_special if level in Puzzle.Special.values else _daily)(level, day)
    if puzzle:
        viewer, spread = players.find(request), Spread.of(puzzle.pk)
        context |= {
            "spread": spread,
            "page": tables.page(puzzle, spread, request.GET.get("page", ""), viewer),
        }
        if solved := tables.first_solve(viewer, puzzle):
            context |= {
                "solve": Solve.of(solved),
                "own_rank": spread.rank(solved.seconds),
                "is_setter": policy.is_by_setter(solved),
            }
    return render(request, "times/times.html", context)


@require_safe
def replay(request: HttpRequest, attempt_id: int) -> HttpResponse:
    viewer = players.find(request)
    attempt = tables.replayable(attempt_id, viewer)
    # The log spells out the solution.
    if tables.first_solve(viewer, attempt.puzzle) is None:
        return render(request, "times/locked.html", {"puzzle": attempt.puzzle}, status=403)
    return render(request, "times/replay.html", replay_context(attempt, viewer))


def replay_context(attempt: Attempt, viewer: Player | None) -> dict[str, Any]:
    strokes = [{"kind": stroke.kind, **stroke.changes, "at": at} for stroke, at in tables.paced_log(attempt)]
    return {
        "attempt": attempt,
        "puzzle": attempt.puzzle,
        "is_own": attempt.player == viewer,
        "remark": results.remark_of(attempt),
        "config": {"ms": attempt.ms, "strokes": strokes},
    }
