"""The worker as gunicorn starts and stops it."""

import asyncio
import os
import signal
import sys
import time
from typing import Any

import uvicorn
import uvloop
from gunicorn.workers import base

from . import connections
from .gateway import Gateway

TICK_SECONDS = 0.05
GRACE_SECONDS = 3
# A save waits this long for the GIL after each statement, with SQLite's lock in hand. Python's own is 5 ms.
SWITCH_SECONDS = 0.001


class Worker(base.Worker):  # type: ignore[misc]
    def init_signals(self) -> None:
        super().init_signals()
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the supervisor decides

    def handle_quit(self, *details: Any) -> None:
        self.alive = False

    def run(self) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        uvloop.run(self._serve())

    async def _serve(self) -> None:
        most = connections.capacity()
        gateway = Gateway(self.wsgi, is_full=lambda: len(server.server_state.connections) > most)
        config = uvicorn.Config(
            gateway,
            http=connections.Connection,
            interface="asgi3",
            lifespan="off",
            ws="none",
            backlog=self.cfg.backlog,
            timeout_keep_alive=connections.PATIENCE_SECONDS,
            timeout_graceful_shutdown=GRACE_SECONDS,
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
        )
        server = uvicorn.Server(config)
        serving = asyncio.create_task(server.serve([listener.sock for listener in self.sockets]))
        while not serving.done():
            start = time.monotonic()
            await asyncio.sleep(TICK_SECONDS)
            gateway.pace.observe(gateway.is_busy(), time.monotonic() - start)
            self.notify()
            if not self.alive or os.getppid() != self.ppid:
                server.should_exit = True
        await serving
