"""The monthly and all-time boards, and what they add to the play page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from puzzles_app import days
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.play import players
from puzzles_app.publishing import lookup

from ..models import ALL_TIME, Leaderboard
from . import rankings


@require_safe
def board(request: HttpRequest, period: str | None = None) -> HttpResponse:
    this_month = days.this_month()
    month = (
        this_month if period is None else ALL_TIME if period == "all-time" else lookup.released_month(period)
    )
    level = lookup.level(name) if (name := request.GET.get("level")) else None
    shown, viewer = Leaderboard(month, level or ""), players.find(request)
    is_month = month != ALL_TIME
    context = {
        "month": month if is_month else None,
        "is_past": is_month and month < this_month,
        "is_closing": days.earliest().replace(day=1) <= month < this_month,
        "level": level,
        "page": rankings.page(shown, request.GET.get("page", ""), viewer),
        "guest": rankings.guest_standing(viewer, shown),
        "this_month": Leaderboard(this_month, shown.level),
        "all_time": Leaderboard(ALL_TIME, shown.level),
        "earlier": month > days.archive_start() and Leaderboard(days.month_before(month), shown.level),
        "later": is_month and month < this_month and Leaderboard(days.month_after(month), shown.level),
        "levels": [(each, Leaderboard(month, each)) for each in DAILY_LEVELS],
        "all_levels": Leaderboard(month),
        "board": shown,
        "period": "all-time" if not is_month else "month" if month == this_month else "",
    }
    return render(request, "boards/board.html", context)
