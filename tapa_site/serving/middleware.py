"""What holds for every route, whichever app it belongs to."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import FieldDoesNotExist
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from puzzles_app import days
from puzzles_app.web import threads, uploads
from puzzles_app.web.refusals import BadRequest, Refusal

from ..addresses import public, visitors
from ..pages import errors
from . import health, outage

Handler = Callable[[HttpRequest], HttpResponse]

READING = ("GET", "HEAD")


def health_first(handle: Handler) -> Handler:
    """A load balancer asks over plain HTTP and by a bare address, so this precedes the checks on both."""

    def answer(request: HttpRequest) -> HttpResponse:
        return health.healthz(request) if request.path == "/healthz" else handle(request)

    def middleware(request: HttpRequest) -> HttpResponse:
        outage.drop_dead_connection()
        outage.set_patience(request)
        if request.method in READING and connection.vendor == "sqlite":
            with connection.execute_wrapper(_step_aside_to_write):
                return answer(request)
        return answer(request)

    return middleware


def _step_aside_to_write(execute: Callable[..., Any], sql: str, *others: Any) -> Any:
    """The few GETs that write may wait for SQLite's lock, and other pages should not wait behind them."""
    if sql.startswith(("BEGIN", "INSERT", "UPDATE", "DELETE")):
        threads.step_aside()
    return execute(sql, *others)


def addresses(handle: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        public.apply(request)
        visitors.apply(request)
        return handle(request)

    return middleware


def compress(handle: Handler) -> Handler:
    """Django's gzip, but not for images or for what fits in one packet."""
    gzip = GZipMiddleware(handle)

    def middleware(request: HttpRequest) -> HttpResponse:
        response = handle(request)
        is_small = not response.streaming and len(response.content) < 1000
        if is_small or response.get("Content-Type", "").startswith("image/"):
            return response
        return gzip.process_response(request, response)  # type: ignore[return-value]

    return middleware


def guard(handle: Handler) -> Handler:
    """Turns away what no route should see, and by default keeps replies out of shared caches."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.began_on = days.today()  # type: ignore[attr-defined]  # for {% kept %}
        response = _refusal(request) or handle(request)
        if response.status_code == 405 and not response.content:
            explained = errors.wrong_method(request, response["Allow"])
            response.content, response["Content-Type"] = explained.content, explained["Content-Type"]
            response["Content-Length"] = len(response.content)
        response.setdefault("Cache-Control", "private, no-cache")
        if "HTTP_TAPA_AHEAD" in request.META:
            # Arriving late, its CSRF cookie would replace the one that a form on the screen was made for.
            response.cookies.clear()
        return response

    return middleware


class AdminInput(MiddlewareMixin):
    """Two kinds of bad input that Django's admin would answer with a 500."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (request.resolver_match and request.resolver_match.app_name == "admin"):
            return None
        if isinstance(error, OverflowError):
            return errors.bad_request(request, BadRequest(_("A number in the request is too large.")))
        if isinstance(error, FieldDoesNotExist) and "_to_field" in {*request.GET, *request.POST}:
            return errors.bad_request(request, BadRequest("_to_field names no field."))
        return None


class Refusals(MiddlewareMixin):
    """A refusal that a view leaves uncaught gets its own status and words too."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return errors.refused(request, error) if isinstance(error, Refusal) else None


def _refusal(request: HttpRequest) -> HttpResponse | None:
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
    if outage.is_on() or (request.method not in READING and outage.stops_writing()):
        return errors.database_away(request)
    return None


def _view_answers_too_large(request: HttpRequest) -> bool:
    try:
        return hasattr(resolve(request.path_info).func, "takes_large_uploads")
    except Resolver404:
        return False
