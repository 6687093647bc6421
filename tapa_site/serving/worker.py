"""uvicorn's worker for gunicorn, with the limits on clients that it lacks."""

import asyncio
import os
import resource
import signal
import sys
from functools import cache

from django.conf import settings
from gunicorn.workers import base
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn_worker import UvicornWorker

from .balance import Balance

# For a request that stops arriving, and for an idle connection.
PATIENCE_SECONDS = 5
# For a request that keeps arriving, however slowly.
LONGEST_REQUEST_SECONDS = 60
# For a connection that has saved: longer than a page's silence between saves.
PLAYER_IDLE_SECONDS = 35
LARGEST_HEAD = 64 * 1024
MOST_FILES = 20_000
SPARE_FILES = 400
GRACE_SECONDS = 3
# A save waits this long for the GIL after each statement, with SQLite's lock in hand. Python's own is 5 ms.
SWITCH_SECONDS = 0.001
BALANCE = Balance(settings.TAPA_WORKERS)


@cache
def capacity() -> int:
    """How many connections this process can hold, once its limit on open files is as high as it may be."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (MOST_FILES, hard):
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        except (ValueError, OSError):
            continue
        return max(wanted - SPARE_FILES, wanted // 2)
    return soft // 2


class Connection(HttpToolsProtocol):
    """uvicorn limits only the wait between two requests. This also limits a request's head."""

    head_size = 0
    head_began = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        BALANCE.note(len(self.connections))
        self._close_if_silent()

    def connection_lost(self, error: Exception | None) -> None:
        super().connection_lost(error)
        BALANCE.note(len(self.connections))

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.transport.is_closing() or (self.cycle and not self.cycle.response_complete):
            return
        # No request is being answered, so this is a part of the next one's head.
        self.head_began = self.head_began or self.loop.time()
        self.head_size += len(data)
        if self.head_size > LARGEST_HEAD or self.loop.time() > self.head_began + LONGEST_REQUEST_SECONDS:
            self.transport.close()
        else:
            self._close_if_silent()

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        self.head_size, self.head_began = 0, 0.0
        self.scope["state"]["is_full"] = len(self.connections) > capacity()
        if BALANCE.holds_too_many():
            self.cycle.keep_alive = False
        elif len(self.connections) > capacity() // 2:
            self.timeout_keep_alive = 1
        elif self.scope["method"] == "POST":
            self.timeout_keep_alive = PLAYER_IDLE_SECONDS

    def _close_if_silent(self) -> None:
        self.timeout_keep_alive_task = self.loop.call_later(PATIENCE_SECONDS, self.timeout_keep_alive_handler)


class Worker(UvicornWorker):  # type: ignore[misc]
    CONFIG_KWARGS = {
        "http": Connection,
        "ws": "none",
        "lifespan": "off",
        "access_log": False,
        "proxy_headers": False,
        "server_header": False,
        "timeout_keep_alive": PATIENCE_SECONDS,
        "timeout_graceful_shutdown": GRACE_SECONDS,
        "timeout_notify": 0,
    }

    def init_signals(self) -> None:
        """With gunicorn's handlers, a stopped worker exits in order and does not die of the signal."""
        base.Worker.init_signals(self)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the supervisor decides
        signal.pthread_sigmask(signal.SIG_UNBLOCK, self.SIGNALS)  # blocked since the fork

    def handle_quit(self, *details: object) -> None:
        self.alive = False

    def run(self) -> None:
        capacity()
        sys.setswitchinterval(SWITCH_SECONDS)
        super().run()
        signal.alarm(2 * GRACE_SECONDS)  # ends a worker whose threads are stuck, even with no supervisor

    async def callback_notify(self) -> None:
        """uvicorn calls this once a second. It hears neither SIGQUIT nor the supervisor's death."""
        self.notify()
        if not self.alive or os.getppid() != self.ppid:
            signal.raise_signal(signal.SIGTERM)
