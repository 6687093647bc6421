"""The review of a finished attempt."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ...play import attempts, players, policy
from ...web import limits
from ...web.refusals import Missing, Refusal
from . import stalls
from .findings import findings
from .long_logs import compute


@require_safe
@never_cache
def review(request: HttpRequest, attempt_id: int) -> HttpResponse:
    try:
        attempt = attempts.fetch(players.find(request), attempt_id)
    except Missing:
        attempt = None
    if attempt is None or attempt.is_open:
        raise Missing(_("A review is shown only to its own player, once the puzzle is solved."))
    if reason := policy.why_shut(attempt.player, attempt.puzzle):
        raise Refusal(403, "forbidden", reason)
    context: dict[str, Any] = {"attempt": attempt, "puzzle": attempt.puzzle}
    if not attempt.on_paper:
        requester = limits.requester(request)
        given = list(attempt.given_hints.all())
        context |= compute(findings, attempt, requester, stalls.of(attempt, requester), given)
    return render(request, "coach/reviews/review.html", context)
