"""Browsers in which an account has been signed in. Guesses from elsewhere never lock those out.

The cookie holds a random id, and for each account a signature of that id. It names nobody.
"""

import re
import secrets

from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import constant_time_compare, salted_hmac

from . import cookies

COOKIE = "known_browser"
# A school's computer has many users.
MOST_ACCOUNTS = 30
PART = re.compile("[0-9a-f]{12}")


def _read(request: HttpRequest) -> tuple[str, list[str]]:
    browser, *signatures = PART.findall(request.COOKIES.get(COOKIE, "")) or [secrets.token_hex(6)]
    return browser, signatures[-MOST_ACCOUNTS:]


def _signature(browser: str, user_id: object) -> str:
    return salted_hmac(COOKIE, f"{browser} {user_id}", algorithm="sha256").hexdigest()[:12]


def id_of(request: HttpRequest, user_id: object) -> str | None:
    """This browser's id, if that account has been signed in here."""
    browser, signatures = _read(request)
    wanted = _signature(browser, user_id)
    return browser if any(constant_time_compare(wanted, each) for each in signatures) else None


def remember(request: HttpRequest, response: HttpResponseBase, user_id: object) -> None:
    browser, signatures = _read(request)
    new = _signature(browser, user_id)
    latest = [*(each for each in signatures if each != new), new][-MOST_ACCOUNTS:]
    cookies.keep(response, COOKIE, ".".join([browser, *latest]))
