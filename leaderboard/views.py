"""The boards, times, replays and profiles."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from puzzles_app import days, lookup, players
from puzzles_app.engine.levels import Level

from . import boards, finish, profiles, times, year
from .models import ALL_TIME, Board
from .solves import Solve
from .spread import Spread
from .templatetags import standings


@require_safe
def board(request: HttpRequest, period: str | None = None) -> HttpResponse:
    this_month = days.this_month()
    month = (
        this_month if period is None else ALL_TIME if period == "all-time" else days.released_month(period)
    )
    level = lookup.level(name) if (name := request.GET.get("level")) else None
    shown, viewer = Board(month, level or ""), players.find(request)
    is_month = month != ALL_TIME
    context = {
        "month": month if is_month else None,
        "is_past": is_month and month < this_month,
        "level": level,
        "page": boards.page(shown, request.GET.get("page", ""), viewer),
        "guest": boards.guest_standing(viewer, shown),
        "this_month": Board(this_month, shown.level),
        "all_time": Board(ALL_TIME, shown.level),
        "earlier": month > days.archive_start() and Board(year.before(month), shown.level),
        "later": is_month and month < this_month and Board(year.after(month), shown.level),
        "levels": [("All", Board(month)), *((each.label, Board(month, each)) for each in Level)],
        "board": shown,
    }
    return render(request, "leaderboard/board.html", context)


@require_safe
def top_ten(request: HttpRequest) -> HttpResponse:
    return HttpResponse(standings.top_ten(request.user.get_username()))


@require_safe
def finish_panel(request: HttpRequest) -> HttpResponse:
    attempt = finish.own_attempt(players.matching(request), request.GET.get("attempt", ""))
    if attempt.score is None:
        return HttpResponse()
    return render(
        request, "leaderboard/_finish.html", {"finish": finish.of(attempt), "puzzle": attempt.puzzle}
    )


@require_safe
def table_of_times(request: HttpRequest, level: str, day: str) -> HttpResponse:
    slot, viewer = lookup.slot(level, day), players.find(request)
    earlier, later = slot.date - timedelta(days=1), slot.date + timedelta(days=1)
    context: dict[str, Any] = {
        "level": slot.level,
        "day": slot.date,
        "levels": list(Level),
        "earlier": days.is_released(earlier) and earlier,
        "later": days.is_released(later) and later,
    }
    for puzzle in slot.puzzle():
        spread, solved = Spread.of(puzzle.pk), times.first_solve(viewer, puzzle)
        page = times.page(puzzle, spread, request.GET.get("page", ""), viewer)
        context |= {"spread": spread, "page": page}
        if solved:
            context |= {"solve": Solve.of(solved), "own_rank": spread.rank(solved.seconds)}
    return render(request, "leaderboard/times.html", context)


@require_safe
def replay(request: HttpRequest, attempt_id: int) -> HttpResponse:
    found = times.replay(attempt_id, players.find(request))
    puzzle = found.attempt.puzzle
    if not found.may_watch:
        return render(request, "leaderboard/locked.html", {"puzzle": puzzle}, status=403)
    context = {"replay": found, "attempt": found.attempt, "puzzle": puzzle, "config": found.config()}
    return render(request, "leaderboard/replay.html", context)


@require_safe
def profile(request: HttpRequest, name: str | None = None) -> HttpResponse:
    if name is None:
        name, player = request.user.get_username(), players.find(request)
    else:
        name, player = profiles.account_named(name, request.user.pk)
    context = {
        "name": name,
        "is_own": name == request.user.get_username(),
        "profile": profiles.of(player, request.GET.get("year", "")),
        "year": request.GET.get("year", ""),
        "years": list(map(str, year.choices())),
    }
    return render(request, "leaderboard/profile.html", context)
