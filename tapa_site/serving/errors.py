"""Error replies: JSON for the API, a page for people."""

import random
import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from puzzles_app.web import uploads
from puzzles_app.web.public_pages import render_public
from puzzles_app.web.refusals import BadRequest, Busy, Missing, Refusal

from ..addresses import public
from . import outage

RETRY_SECONDS = 5
API = "/api/"


def _reply(request: HttpRequest, refusal: Refusal, heading: str, *, personal: bool = True) -> HttpResponse:
    """Unless `personal`, the page is made without the session, and so without the database."""
    try:
        request.get_host()
    except DisallowedHost:
        public.report_unknown_host(request)
        text = _("This site does not answer to that name. Its host can set TAPA_URL or TAPA_HOSTS.")
        if request.path.startswith(API):
            return BadRequest(text).as_json()
        return HttpResponse(f"{text}\n", "text/plain; charset=utf-8", 400)
    if request.path.startswith(API):
        return refusal.as_json()
    context = {"heading": heading, "text": refusal.message}
    response = (render if personal else render_public)(request, "pages/error.html", context)
    response.status_code = refusal.status
    if refusal.retry_after is not None:
        response["Retry-After"] = str(refusal.retry_after)
    return response


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    headings = {429: _("Not so fast"), 503: _("Back in a moment")}
    return _reply(request, refusal, headings.get(refusal.status, _("That did not work")))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    refusal = Refusal(404, "not_found", _("There is no page at this address."))
    if isinstance(exception, Missing):
        refusal = Refusal(404, exception.code, str(exception))
    return _reply(request, refusal, _("Nothing here"))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith("Origin checking failed") and public.report_other_origin(request):
        text = _("This site is not set up for this address, so nothing can be saved. Please tell its host.")
        return _reply(request, Refusal(403, "wrong_address", text), _("That did not work"))
    get_token(request)  # sets the cookie, so that a second try can succeed
    text = _("Nothing was changed. Go back, reload the page and try again. The site needs cookies.")
    return _reply(request, Refusal(403, "csrf", text), _("That page had expired"))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    refusal = Refusal(403, "forbidden", _("You do not have permission to do that."))
    return _reply(request, refusal, _("Not allowed"))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return too_large(request)
    if not isinstance(exception, Refusal):
        exception = BadRequest(_("The request is malformed, or has too many fields. Nothing was changed."))
    return _reply(request, exception, _("That did not make sense"), personal=False)


def too_large(request: HttpRequest) -> HttpResponse:
    return _reply(request, uploads.too_large(), _("That was too large"), personal=False)


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    text = _("This address takes only %(methods)s requests.") % {"methods": allowed}
    return _reply(request, Refusal(405, "wrong_method", text), _("That did not work"))


def database_away(request: HttpRequest) -> HttpResponse:
    text = _(
        "The site cannot use its database just now. Your marks are safe, and will be sent when it is back."
    )
    refusal = Refusal(503, "unavailable", text, RETRY_SECONDS)
    response = _reply(request, refusal, _("Back in a moment"), personal=False)
    if request.method == "GET":
        response["Refresh"] = str(RETRY_SECONDS)
    return response


def busy(request: HttpRequest) -> HttpResponse:
    """For a server that has no time to spare, so the page is bare and asks for nothing more."""
    refusal = Busy()
    refusal.retry_after = random.randint(RETRY_SECONDS, 2 * RETRY_SECONDS)  # so that not all return at once
    if request.path.startswith(API):
        return refusal.as_json()
    page = render_to_string("pages/busy.html", {"text": refusal.message})
    headers = {"Retry-After": str(refusal.retry_after), "Cache-Control": "no-store"}
    if request.method == "GET":
        headers["Refresh"] = headers["Retry-After"]
    return HttpResponse(page, status=503, headers=headers)


def server_error(request: HttpRequest) -> HttpResponse:
    if outage.is_outage(sys.exception()):
        outage.note(sys.exception())
        return database_away(request)
    refusal = Refusal(
        500, "server_error", _("The fault is ours, and has been logged. Try again in a moment.")
    )
    return _reply(request, refusal, _("Something went wrong"), personal=False)
