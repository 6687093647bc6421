from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from puzzles_app.play import attempts, players
from puzzles_app.play.views import page_context

from ..times import tables
from . import contests


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    attempt = attempts.own_result(players.find(request), request.POST.get("attempt", ""))
    return redirect(contests.create(attempt.player, attempt.puzzle))


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest, token: str) -> HttpResponse:
    """The invitation, and later the result. It shows no grid, so the clock starts only on the next page."""
    found = contests.find(token)
    puzzle = found.attempt.puzzle
    if request.method == "POST":
        player = players.find_or_create(request)
        contests.accept(found, player)
        return (
            redirect(found)
            if tables.first_solve(player, puzzle)
            else redirect("leaderboard:play_challenge", token)
        )
    viewer = players.find(request)
    context = {
        "contest": contests.as_seen_by(found, viewer),
        "puzzle": puzzle,
        "has_solved": tables.first_solve(viewer, puzzle) is not None,
        "has_accepted": found.entries.filter(player=viewer).exists(),
    }
    return render(request, "challenges/challenge.html", context)


@require_safe
@ensure_csrf_cookie
def play(request: HttpRequest, token: str) -> HttpResponse:
    found, viewer = contests.find(token), players.find(request)
    if not found.entries.filter(player=viewer).exists():
        return redirect(found)
    context = page_context(found.attempt.puzzle) | {
        "challenger": contests.Side.of(found.attempt, viewer),
        "progress": contests.progress(found.attempt),
    }
    return render(request, "challenges/play.html", context)
