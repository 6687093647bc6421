from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from puzzles_app import days
from puzzles_app.play import players
from puzzles_app.publishing import lookup

from ..boards import solves
from . import tables


@require_safe
def day_table(request: HttpRequest, day: str | None = None) -> HttpResponse:
    shown, viewer = lookup.released_day(day) if day else days.today(), players.find(request)
    table = tables.of(shown, viewer, request.GET.get("page", ""))
    guest = viewer if viewer and not viewer.user_id else None
    context = {
        "table": table,
        "page": table.page,
        "period": "today" if table.is_today else "",
        "guest_points": solves.points_by_day(solves.of_player(guest)).get(shown),
    }
    return render(request, "today/day.html", context)
