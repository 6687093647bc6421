"""The JSON routes of docs/developers/api.md."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ...engine.formats import as_json
from ...models import Attempt, Player, Stroke
from ...publishing import lookup
from ...web import limits
from ...web.refusals import Refusal
from ...web.replies import RETRY_SECONDS
from .. import attempts, players, policy, preferences
from ..clock import Report
from . import parse, serialize


def api(view: Callable[..., dict[str, Any]]) -> Callable[..., HttpResponse]:
    @never_cache
    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return JsonResponse(view(request, **arguments), json_dumps_params={"separators": (",", ":")})
        except Refusal as refusal:
            return refusal.as_json()

    return answer


def state_of(request: HttpRequest, attempt: Attempt, strokes: list[Stroke]) -> dict[str, Any]:
    return serialize.describe(attempt, strokes, request.session.get(players.FORMER, []))


def _whole_state(request: HttpRequest, attempt: Attempt, player: Player | None) -> dict[str, Any]:
    return state_of(request, attempt, attempts.log_from(attempt, 0)) | serialize.on_opening(attempt, player)


@require_safe
@api
def puzzle(request: HttpRequest, level: str, day: str) -> dict[str, Any]:
    found = lookup.get_or_order(lookup.slot(level, day))
    if found is None:
        message = gettext("This puzzle is being made. Ask again in a moment.")
        raise Refusal(503, "being_made", message, RETRY_SECONDS)
    return as_json(found.grid, id=found.slug) | ({"credit": found.author} if found.author else {})


@require_POST
@api
def open_attempt(request: HttpRequest) -> dict[str, Any]:
    asked = parse.read(request, parse.Opening)
    if asked.account and not request.user.is_authenticated:
        raise players.signed_out(request)
    player = players.returning(request)
    wanted = policy.puzzle_for(player, asked.puzzle)
    report, address = Report(asked.clock, asked.window), limits.address(request)
    if player:
        attempt = attempts.open_attempt(
            player, wanted, again=asked.again, known=asked.attempt, report=report, address=address
        )
    else:
        attempt = players.as_new_guest(request, lambda guest: attempts.begin(guest, wanted, report, address))
    return _whole_state(request, attempt, player)


@require_safe
@api
def state(request: HttpRequest, attempt_id: int) -> dict[str, Any]:
    """As opening it would answer, but no clock starts."""
    player = players.find(request)
    attempt = attempts.fetch(player, attempt_id)
    return _whole_state(request, attempt, player)


@require_POST
@api
def save(request: HttpRequest, attempt_id: int) -> dict[str, Any]:
    sent = parse.read_save(request)
    return state_of(
        request, *attempts.save(players.claimed(request), attempt_id, sent, limits.address(request))
    )


@require_POST
@api
def settings(request: HttpRequest) -> dict[str, Any]:
    changes = parse.read(request, parse.Settings).model_dump(exclude_unset=True)
    account = changes.pop("account")
    if not account or account != players.account_key(request):
        raise players.signed_out(request)
    return {"player": account, "settings": preferences.change(players.find_or_create(request), changes)}
