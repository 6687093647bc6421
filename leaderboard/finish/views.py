from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from puzzles_app.play import attempts, players, policy

from ..challenges import contests
from . import friends_times, others, summary


@require_safe
def finish_panel(request: HttpRequest) -> HttpResponse:
    attempt = attempts.own_result(players.find(request), request.GET.get("attempt", ""))
    finish = summary.of(attempt) if policy.competes(attempt) else None
    context = {
        "finish": finish,
        "among": others.of(attempt, finish),
        "attempt": attempt,
        "puzzle": attempt.puzzle,
        "can_challenge": contests.may_challenge(attempt),
        "lines": friends_times.times_on(attempt.puzzle, attempt.player),
        "challenges": contests.latest(attempt.player, attempt.puzzle),
    }
    return render(request, "finish/fragments.html", context)
