"""The walkthrough of an attempt's puzzle, and giving up in order to see it."""

from itertools import zip_longest
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from ...models import BLACK, Attempt
from ...play import attempts, players, policy
from ...web import limits
from ...web.database import with_write_lock
from ...web.refusals import Missing
from ..reviews.long_logs import compute
from . import own_route, telling


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def walkthrough(request: HttpRequest, attempt_id: int) -> HttpResponse:
    try:
        attempt = attempts.fetch(players.find(request), attempt_id)
    except Missing:
        raise Missing(_("A walkthrough is shown only to its own player.")) from None
    puzzle = attempt.puzzle
    if not policy.may_open(attempt.player, puzzle):
        raise Missing(_("There is no such puzzle."))
    context: dict[str, Any] = {"attempt": attempt, "puzzle": puzzle}
    if reason := policy.why_no_walkthrough(attempt):
        return render(request, "coach/walkthroughs/closed.html", context | {"reason": reason}, status=403)
    if request.method == "POST":
        _give_up(attempt)
        return redirect("puzzles:walkthrough", attempt.pk)
    if attempt.is_open and not attempt.gave_up:
        return render(request, "coach/walkthroughs/closed.html", context)
    return render(
        request, "coach/walkthroughs/page.html", context | _story(attempt, limits.requester(request))
    )


@with_write_lock
@transaction.atomic
def _give_up(attempt: Attempt) -> None:
    attempts.lock(attempt.player).attempts.filter(pk=attempt.pk, status=Attempt.Status.OPEN).update(
        gave_up=True
    )


def _story(attempt: Attempt, requester: limits.Requester) -> dict[str, Any]:
    puzzle = attempt.puzzle
    wall = puzzle.wall if attempt.is_open else attempt.cells(BLACK)
    # Among several solutions, the player's free choices are no steps of logic.
    told = telling.of(puzzle, puzzle.wall, requester)
    hints = list(attempt.given_hints.values_list("hint", flat=True))
    visits = compute(own_route.visits, attempt, requester, wall, told, hints)
    moments = [
        vars(moment)
        | {
            "hint": told.steps[moment.step],
            "marks": told.marks_before(moment.step, puzzle.grid.size),
            "own": own,
        }
        for moment, own in zip_longest(told.moments, visits)
    ]
    return {
        "told": told,
        "moments": moments,
        "has_route": bool(visits),
        "differences": sum(visit.differs for visit in visits),
        "data": {"steps": told.steps, "own": [visit.marks for visit in visits]},
    }
