"""What holds for every route, whichever app it belongs to."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import FieldDoesNotExist
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.urls import Resolver404, resolve
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from puzzles_app.web import uploads
from puzzles_app.web.refusals import BadRequest, Refusal

from ..addresses import public, visitors
from . import errors, health, outage, zones

Handler = Callable[[HttpRequest], HttpResponse]


def prepare(handle: Handler) -> Handler:
    """Comes before Django's checks of the host and of HTTPS, which a load balancer's /healthz would fail."""

    def middleware(request: HttpRequest) -> HttpResponse:
        outage.prepare(request)
        if request.path == "/healthz":
            return health.healthz(request)
        public.apply(request)
        visitors.apply(request)
        with timezone.override(zones.of(request)):
            return handle(request)

    return middleware


class GZip(GZipMiddleware):
    """Django's own also compresses the reply to each save, which fits one packet as it is."""

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        is_short = not response.streaming and len(response.content) < 1200
        return response if is_short else super().process_response(request, response)


class Refusals(MiddlewareMixin):
    """Turns away what no route should see, words every refusal, and keeps replies out of shared caches."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if not (length.isascii() and length.isdigit() and len(length) < 20):
            return errors.bad_request(request, BadRequest("Content-Length is not a number."))
        if "\0" in request.path or any(nul in request.META.get("QUERY_STRING", "") for nul in ("%00", "\0")):
            return errors.bad_request(request, BadRequest(_("The address holds a NUL character.")))
        # Django's own limit leaves out uploaded files, which any form could be sent.
        if int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            if not _view_answers_too_large(request):
                return errors.too_large(request)
            request.method, request.META["CONTENT_LENGTH"] = "GET", "0"
            request.too_large = uploads.too_large()  # type: ignore[attr-defined]
        if outage.is_on() or (request.method not in ("GET", "HEAD") and outage.stops_writing()):
            return errors.database_away(request)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return errors.refused(request, error)
        # Two kinds of bad input that Django's admin would answer with a 500.
        if request.resolver_match and request.resolver_match.app_name == "admin":
            if isinstance(error, OverflowError):
                return errors.bad_request(request, BadRequest(_("A number in the request is too large.")))
            if isinstance(error, FieldDoesNotExist) and "_to_field" in {*request.GET, *request.POST}:
                return errors.bad_request(request, BadRequest("_to_field names no field."))
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 405 and not response.content:
            explained = errors.wrong_method(request, response["Allow"])
            response.content, response["Content-Type"] = explained.content, explained["Content-Type"]
            response["Content-Length"] = len(response.content)
        response.setdefault("Cache-Control", "private, no-cache")
        if "HTTP_TAPA_AHEAD" in request.META:
            # Arriving late, its CSRF cookie would replace the one that a form on the screen was made for.
            response.cookies.clear()
        return response


def _view_answers_too_large(request: HttpRequest) -> bool:
    try:
        return hasattr(resolve(request.path_info).func, "takes_large_uploads")
    except Resolver404:
        return False
