"""A player's profile."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from puzzles_app.play import players

from ..ratings import history
from . import records, year


@require_safe
def profile(request: HttpRequest, name: str | None = None) -> HttpResponse:
    if name is None:
        name, player = request.user.get_username(), players.find(request)
    else:
        name, player = records.account_named(name, request.user.pk)
    is_own = name == request.user.get_username()
    context = {
        "name": name,
        "is_own": is_own,
        "profile": records.of(player, request.GET.get("year", ""), is_own=is_own),
        "player": player,
        "rating": history.of(player),
        "year": request.GET.get("year", ""),
        "years": list(map(str, year.choices())),
    }
    return render(request, "profiles/profile.html", context)
