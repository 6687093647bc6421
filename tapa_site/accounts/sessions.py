"""Django's sessions and allauth's sign-in, where a guest's play hangs on a session."""

import secrets
from collections.abc import Sequence
from typing import Any, cast

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from puzzles_app.play.players import GUEST
from puzzles_app.web.database import with_write_lock

from . import cookies, known_browsers, player_cookie

# Up to version 1.1 the session had this cookie. It may as well be that of another site on this host.
DJANGOS_COOKIE = "sessionid"
EARLIER_COOKIE = "earlier_sessions"
MOST_EARLIER = 3
# Twice as long as a page waits for a reply. A browser that never got its new key is a new guest after this.
REPLACED_SECONDS = 30


def _is_key(text: str) -> bool:
    return len(text) <= 40 and text.isascii() and text.isalnum()


def _stored(key: str) -> tuple[str, bool] | None:
    """In SQL, as nearly every request asks: docs/hosts/performance.md has the gain."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT session_data, expire_date > %s FROM django_session WHERE session_key = %s", [now, key]
        )
        return cast(tuple[str, bool] | None, cursor.fetchone())


class SessionStore(db.SessionStore):
    # The key under which the session was stored when the request came.
    found_key: str | None = None
    was_unknown = False
    # The request left before the browser had the key that a sign-in gave it. A new session would undo that.
    was_replaced = False

    def __init__(
        self, session_key: str | None = None, earlier: Sequence[str] = (), djangos_key: str = ""
    ) -> None:
        super().__init__(session_key or djangos_key)
        self.own_key, self.earlier, self.djangos_key = session_key or "", list(earlier), djangos_key

    def load(self) -> dict[str, Any]:
        # PostgreSQL would refuse to look for a key with a NUL in it.
        for key in filter(_is_key, dict.fromkeys([self.session_key or "", self.djangos_key])):
            if row := _stored(key):
                return self._open(key, *row)
            if cache.get(f"replaced:{key}"):
                self._session_key, self.was_replaced = None, True
                return {}
        return self._take_up_earlier(self.own_key)

    def _open(self, key: str, encoded: str, is_current: bool) -> dict[str, Any]:
        self._session_key = self.found_key = key
        data = self.decode(encoded)
        # A guest cannot sign in again, so a wrong clock must not end their session. Pruning ends it.
        if is_current or _is_guest(data):
            return data
        self._session_key = None
        return {}

    @with_write_lock
    def cycle_key(self) -> None:
        if self.session_key:
            cache.set(f"replaced:{self.session_key}", True, REPLACED_SECONDS)
        super().cycle_key()

    @with_write_lock
    def save(self, must_create: bool = False) -> None:
        super().save(must_create)

    def _get_new_session_key(self) -> str:
        # Without Django's query for a clash: `create` tries again on one anyway.
        return secrets.token_hex(20)

    def _take_up_earlier(self, unknown: str) -> dict[str, Any]:
        for session in Session.objects.filter(session_key__in=self.earlier):
            if _is_guest(data := self.decode(session.session_data)):
                self.earlier.remove(session.session_key)
                self._session_key, self.modified = session.session_key, True
                return data
        self._session_key, self.was_unknown = None, _is_key(unknown)
        if self.was_unknown and unknown not in self.earlier:
            self.earlier = [*self.earlier, unknown][-MOST_EARLIER:]
        return {}


def _is_guest(data: dict[str, Any]) -> bool:
    return GUEST in data and auth.SESSION_KEY not in data


class Middleware(middleware.SessionMiddleware):
    """Keeps unknown session keys in a second cookie, so that guests get their play back after a restore.

    A site that starts empty before its backup is restored would otherwise replace or delete their cookies.
    """

    def process_request(self, request: HttpRequest) -> None:
        own, djangos = (
            request.COOKIES.get(name, "") for name in (settings.SESSION_COOKIE_NAME, DJANGOS_COOKIE)
        )
        request.session = session = SessionStore(own, _earlier(request), djangos)
        # Its form never arrived, or the reply did not. The session's cookie is left alone, as a late reply
        # that deleted it could undo the next sign-in.
        is_leaving = request.COOKIES.get(player_cookie.NAME) == player_cookie.LEAVING
        is_form = is_leaving and (request.method, request.path) == ("POST", reverse("account_logout"))
        if is_leaving and not is_form and auth.SESSION_KEY in session:
            session.flush()
            session.was_unknown = True

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        session, name = cast(SessionStore, request.session), settings.SESSION_COOKIE_NAME
        player_cookie.correct(request, response, bool(session.own_key or session.djangos_key))
        response = super().process_response(request, response)
        if (session.was_unknown or session.was_replaced) and session.is_empty():
            response.cookies.pop(name, None)  # Django would delete it
        elif session.earlier != _earlier(request):
            cookies.keep(response, EARLIER_COOKIE, ".".join(session.earlier))
        # That cookie stays until its key is of no use, in case the host goes back a version.
        if session.found_key == session.djangos_key != session.session_key:
            cookies.keep(response, DJANGOS_COOKIE, "")
        # It came in that cookie, or was stored with a new guest.
        if session.accessed and (key := session.session_key) and key != session.own_key:
            cookies.keep(response, name, key)
        # At a sign-in, and whenever the session's cookie is renewed.
        if name in response.cookies and session.accessed and (user_id := session.get(auth.SESSION_KEY)):
            known_browsers.remember(request, response, user_id)
        return response


def _earlier(request: HttpRequest) -> list[str]:
    return [key for key in request.COOKIES.get(EARLIER_COOKIE, "").split(".") if _is_key(key)][:MOST_EARLIER]
