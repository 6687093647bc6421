"""Pages that are the same for everyone who reads one language, and so are cached whole."""

import hashlib
import json
from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import quote

from django.contrib import messages
from django.core.cache import caches
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from .. import days

View = Callable[..., HttpResponse]

# Shown and deleted by static/js/site/page.js.
NOTICES_COOKIE = "tapa_notices"


def render_public(request: HttpRequest, template: str, context: dict[str, Any] | None = None) -> HttpResponse:
    """Without the context processors, so the template has no user, messages or CSRF token."""
    return HttpResponse(render_to_string(template, {"request": request, **(context or {})}))


def public_page(varies_by: Callable[..., object] | None = None) -> Callable[[View], View]:
    """Caches a view's page by language, day and address, leaving out the query.

    The app fetches a page ahead as it will be on another day, with `?day=`, if that is somebody's today.
    `varies_by` takes the view's arguments and runs on every request. It adds to the key, or raises a 404.
    """

    def decorate(view: View) -> View:
        @require_safe
        @wraps(view)
        def on_its_day(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if "HTTP_TAPA_AHEAD" not in request.META or "day" not in request.GET:
                return answer(request, **arguments)
            if not (zone := days.zone_where_it_is(request.GET["day"])):
                raise Http404
            with timezone.override(zone):
                return answer(request, **arguments)

        def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
            extra = varies_by and varies_by(request, **arguments)
            parts = get_language(), days.today(), request.scheme, request.get_host(), request.path, extra
            key = hashlib.sha256(repr(parts).encode()).hexdigest()
            if page := caches["pages"].get(key):
                response = HttpResponse(page)
            elif (response := view(request, **arguments)).status_code == 200:
                caches["pages"].set(key, response.content)
            else:
                return response
            if "CSRF_COOKIE" not in request.META:
                get_token(request)  # sets the cookie
            if notices := [[each.level_tag, str(each)] for each in messages.get_messages(request)]:
                text = quote(json.dumps(notices, ensure_ascii=False), safe="")
                response.set_cookie(NOTICES_COOKIE, text, max_age=60, samesite="Lax")
            return response

        return on_its_day

    return decorate
