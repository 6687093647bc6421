"""The site's public address. With TAPA_URL, no header has a say in it."""

import logging
import re

from django.conf import settings
from django.http import HttpRequest

logger = logging.getLogger(__name__)

ORIGIN = re.compile(r"https?://[\w.:\[\]-]{1,260}", re.ASCII)
# A proxy on this machine is believed without a setting.
LOCAL = ("127.0.0.1", "::1", "::ffff:127.0.0.1")


def apply(request: HttpRequest) -> None:
    """Give the request the address that its visitor sees, so that Django's checks and links use that."""
    if settings.TAPA_URL:
        request.META["wsgi.url_scheme"], request.META["HTTP_HOST"] = settings.TAPA_URL.split("://")
    elif request.META.get("HTTP_X_FORWARDED_PROTO") == "https" and request.META.get("REMOTE_ADDR") in LOCAL:
        request.META["wsgi.url_scheme"] = "https"
    # Under `Referrer-Policy: no-referrer` a form names no origin, but over HTTPS it says that it is our own.
    if (request.META.get("HTTP_ORIGIN"), request.META.get("HTTP_SEC_FETCH_SITE")) == ("null", "same-origin"):
        request.META["HTTP_ORIGIN"] = f"{request.scheme}://{request.get_host()}"


def report_other_origin(request: HttpRequest) -> bool:
    """If a page at an address that the site does not know sent this request, log what to set, and say so."""
    origin = request.headers.get("Origin", "")
    is_foreign = request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    if is_foreign or not ORIGIN.fullmatch(origin):
        return False
    logger.warning(
        "Nothing can be saved from %s. If that is this site's address, set TAPA_URL=%s",
        origin,
        origin,
        extra={"is_seldom": True},
    )
    return True


def report_unknown_host(request: HttpRequest) -> None:
    host = request.META.get("HTTP_X_FORWARDED_HOST") or request.META.get("HTTP_HOST", "")
    address = f"{request.scheme}://{host}"
    logger.warning(
        "A request's host is not in TAPA_HOSTS. Set the address that players use, as in TAPA_URL=%s",
        address if ORIGIN.fullmatch(address) else "https://tapa.example.org",
        extra={"is_seldom": True},
    )
