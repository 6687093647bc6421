"""Which threads answer a request. The kinds are kept apart, so that a slow one holds up no other.

Django's own ASGI handler would start a thread and a database connection for each request, without a bound.
"""

import re
import time
from asyncio import get_running_loop
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from itertools import islice
from typing import Any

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
    r"POST /api/(editor/|practice/|(rounds/)?attempts/\d+/hint/|training/\d|sets/)"
    r"|POST /(import/|sets/.*/(add|round)/|accounts/(email|password/reset)/)"
    r"|(GET|HEAD) /(reviews/|walkthroughs/|profile/|training/$|editor/mine/.)"
    r"|(GET|HEAD) /(sets/.*/booklet/|rounds/.*/stalls/)"
)
# Hundreds of players start a round in the same second, and finish its first puzzle nearly so.
OF_ROUNDS = ("/rounds/", "/api/rounds/", "/puzzles/round-")
WAITING_THREADS = 160
FORM_THREADS = 2
WRITERS_ON_POSTGRESQL = 3
# While the first in a pool's queue has waited this long, newcomers get a 503.
LONGEST_WAIT_SECONDS = 3


class Pool:
    def __init__(
        self, django: WSGI, threads: int, around: Callable[[], AbstractContextManager[object]] = nullcontext
    ) -> None:
        self.django, self.threads, self.around = django, threads, around
        self.executor = ThreadPoolExecutor(threads)
        self.arrivals: dict[int, float] = {}  # of the requests that have no reply yet, oldest first

    def answer(self, environ: dict[str, Any]) -> tuple[int, list[tuple[str, str]], bytes]:
        """The whole reply at once. a2wsgi's adapter wakes the event loop for each part of it."""
        started: list[Any] = []
        with self.around(), closing(self.django(environ, lambda *head: started.extend(head))) as response:
            body = b"".join(response)
        return int(started[0][:3]), started[1], body

    def is_behind(self) -> bool:
        now = time.monotonic()
        return now - next(islice(self.arrivals.values(), self.threads, None), now) > LONGEST_WAIT_SECONDS


class Pools:
    """The ASGI application."""

    def __init__(self, django: WSGI) -> None:
        self.pages = Pool(django, max(1, settings.TAPA_THREADS // 2))
        # SQLite has one writer, while a save on PostgreSQL spends much of its time waiting for replies.
        per_thread = 1 if connection.vendor == "sqlite" else WRITERS_ON_POSTGRESQL
        self.saves = Pool(django, per_thread * -(-settings.TAPA_THREADS // 2))
        self.rounds = Pool(django, 1)
        self.forms = Pool(django, FORM_THREADS, _disconnecting)
        self.health = Pool(django, 1, _disconnecting)
        self.waiting = Pool(django, WAITING_THREADS, _taking_turns)
        self.pace = Pace()

    def _choose(self, method: str, path: str) -> Pool:
        if path == "/healthz":
            return self.health
        if MAY_WAIT.match(f"{method} {path}"):
            return self.waiting
        if path.startswith(OF_ROUNDS):
            return self.rounds
        if method in ("GET", "HEAD"):
            return self.forms if path == "/accounts/export/" else self.pages
        return self.saves if path.startswith(errors.API) else self.forms

    def is_busy(self) -> bool:
        return bool(self.pages.arrivals or self.saves.arrivals or self.rounds.arrivals)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        pool = self._choose(scope["method"], scope["path"])
        if scope["state"]["is_full"] or pool.is_behind():
            status, headers, body = _refusal(scope)
        else:
            environ = environ_of(scope, (await receive())["body"])
            pool.arrivals[id(scope)] = time.monotonic()
            self.pace.note(self.is_busy(), time.monotonic())
            try:
                status, headers, body = await get_running_loop().run_in_executor(
                    pool.executor, pool.answer, environ
                )
            finally:
                del pool.arrivals[id(scope)]
                self.pace.note(self.is_busy(), time.monotonic())
        await reply(send, status, headers + (self.pace.headers() if scope["method"] == "POST" else []), body)


def _disconnecting() -> AbstractContextManager[object]:
    """For threads that are seldom used, which should keep no database connection."""
    return closing(connection)


@contextmanager
def _taking_turns() -> Iterator[None]:
    with waiting.one_at_a_time(), _disconnecting():
        yield


def _refusal(scope: Message) -> tuple[int, list[tuple[str, str]], bytes]:
    request = WSGIRequest(environ_of(scope))
    with translation.override(translation.get_language_from_request(request)):
        response = errors.busy(request)
    return response.status_code, [*response.items(), CLOSE], response.content
