"""/healthz, for load balancers and uptime monitors."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles_app import publishing


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        return JsonResponse({"status": "ok", "database": "ok", "days_ahead": publishing.days_ahead()})
    except DatabaseError:
        return JsonResponse({"status": "down", "database": "unreachable"}, status=503)
