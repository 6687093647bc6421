"""Which threads answer a request. The kinds are kept apart, so that a slow one holds up no other.

Django's own ASGI handler would start a thread and a database connection for each request, without a bound.
"""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from itertools import islice
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.db import connection
from django.utils import translation

from puzzles_app.web import waiting

from . import errors
from .pace import Pace
from .whole_requests import CLOSE, Message, Receive, Send, environ_of, reply

WSGI = Callable[..., Any]

# The requests that may wait for heavy work or for the mail server.
MAY_WAIT = re.compile(
    r"POST /(api/editor/|api/attempts/\d+/hint/|import/|accounts/(email|password/reset)/)"
    r"|(GET|HEAD) /(reviews/|profile/|patterns/.)"
)
WAITING_THREADS = 160
FORM_THREADS = 2
# While the first in a pool's queue has waited this long, newcomers get a 503.
LONGEST_WAIT_SECONDS = 3


class Pool:
    def __init__(self, django: WSGI, threads: int) -> None:
        # Replies are buffered whole, or a client who reads slowly would hold a thread.
        self.app: Any = WSGIMiddleware(django, threads, send_queue_size=0)
        self.threads = threads
        self.arrivals: dict[int, float] = {}  # of the requests that have no reply yet, oldest first

    def is_behind(self) -> bool:
        now = time.monotonic()
        return now - next(islice(self.arrivals.values(), self.threads, None), now) > LONGEST_WAIT_SECONDS


class Pools:
    """The ASGI application."""

    def __init__(self, django: WSGI) -> None:
        self.pages = Pool(django, max(1, settings.TAPA_THREADS // 2))
        # SQLite has one writer. On PostgreSQL, three threads in place of one took a fifth more CPU a request.
        self.saves = Pool(django, -(-settings.TAPA_THREADS // 2))
        self.forms = Pool(_disconnecting(django), FORM_THREADS)
        self.health = Pool(_disconnecting(django), 1)
        self.waiting = Pool(_disconnecting(django, waiting.one_at_a_time), WAITING_THREADS)
        self.pace = Pace()

    def _choose(self, method: str, path: str) -> Pool:
        if path == "/healthz":
            return self.health
        if MAY_WAIT.match(f"{method} {path}"):
            return self.waiting
        if method in ("GET", "HEAD"):
            return self.forms if path == "/accounts/export/" else self.pages
        return self.saves if path.startswith(errors.API) else self.forms

    def is_busy(self) -> bool:
        return bool(self.pages.arrivals or self.saves.arrivals)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        pool = self._choose(scope["method"], scope["path"])

        async def send_with_pace(message: Message) -> None:
            if message["type"] == "http.response.start":
                pool.arrivals.pop(id(scope), None)
                self.pace.note(self.is_busy(), time.monotonic())
                message["headers"] += self.pace.headers() if scope["method"] == "POST" else []
            await send(message)

        if scope["state"]["is_full"] or pool.is_behind():
            return await _refuse(scope, send_with_pace)
        pool.arrivals[id(scope)] = time.monotonic()
        self.pace.note(self.is_busy(), time.monotonic())
        try:
            await pool.app(scope, receive, send_with_pace)
        finally:
            pool.arrivals.pop(id(scope), None)


def _disconnecting(django: WSGI, around: Callable[[], AbstractContextManager[None]] = nullcontext) -> WSGI:
    """For threads that are seldom used, which should keep no database connection."""

    def answer(environ: Any, start_response: Any) -> Iterator[bytes]:
        with around(), closing(connection), closing(django(environ, start_response)) as response:
            yield from response

    return answer


async def _refuse(scope: Message, send: Send) -> None:
    request = WSGIRequest(environ_of(scope))
    with translation.override(translation.get_language_from_request(request)):
        response = errors.busy(request)
    await reply(send, response.status_code, [*response.items(), CLOSE], response.content)
