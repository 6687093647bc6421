"""Asking for a hint; docs/developers/api.md describes the route."""

from typing import Any

from django.http import HttpRequest
from django.views.decorators.http import require_POST

from ..play import players
from ..play.api import parse
from ..play.api.views import api, state_of
from ..web import limits
from . import hints


@require_POST
@api
def hint(request: HttpRequest, attempt_id: int) -> dict[str, Any]:
    base = parse.read(request, parse.Hint).base
    return state_of(request, *hints.give(players.find(request), attempt_id, base, limits.requester(request)))
