"""Error replies: JSON for the API, a page for people."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render

from puzzles_app.refusals import Missing, Refusal


def _reply(request: HttpRequest, refusal: Refusal, heading: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return refusal.as_json()
    return render(request, "error.html", {"heading": heading, "text": refusal.message}, status=refusal.status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, Missing):
        return _reply(request, Refusal(404, exception.code, str(exception)), "Nothing here")
    return _reply(request, Refusal(404, "not_found", "There is no page at this address."), "Nothing here")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    get_token(request)  # sets the cookie, so that a second try can succeed
    text = (
        f"The request could not be verified, so nothing was changed. Go back, reload and try again. {reason}"
    )
    return _reply(request, Refusal(403, "csrf", text), "That page had expired")
