"""The player's time zone, which static/js/site/boot.js reports in a cookie."""

from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest

COOKIE = "tapa_zone"

known = cache(available_timezones)


def of(request: HttpRequest) -> str | None:
    """None for the site's own."""
    name = request.COOKIES.get(COOKIE)
    return name if not settings.TAPA_TIME_ZONE and name in known() else None
