"""The cookie that tells scripts who is playing, at once and offline. It grants nothing.

Its value is `guest`, or the account's key and name with a colon between. static/js/site/boot.js reads it.
A page that signs out sets it to `leaving`, and the session then ends at the next request that arrives.
"""

from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from puzzles_app.play import players

NAME = "tapa_player"
LEAVING = "leaving"


def correct(request: HttpRequest, response: HttpResponseBase, came_with_session: bool) -> None:
    """It is set only when wrong, so that a reply which a sign-out has overtaken cannot bring a name back."""
    held, session = request.COOKIES.get(NAME), request.session
    is_page = response.status_code == 200 and response.get("Content-Type", "").startswith("text/html")
    # A public page reads no session, unless the browser would otherwise be taken for a guest.
    if response.status_code >= 500 or not (session.accessed or (is_page and came_with_session and not held)):
        return
    account = players.account_key(request)
    # Unless someone has signed in anew, the form that signs out was refused.
    if account and held == LEAVING and session.session_key == getattr(session, "found_key", None):
        return
    value = f"{account}:{quote(request.user.get_username(), safe='')}" if account else "guest"
    is_needed = held or came_with_session or session.session_key
    if is_needed and value != held and not getattr(session, "was_replaced", False):
        age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
        response.set_cookie(NAME, value, max_age=age, secure=secure, samesite="Lax")
