"""gunicorn, with the publisher kept alive beside its workers."""

import gc
import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.password_validation import get_default_password_validators
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.glogging import Logger

from . import zones
from .fetching_ahead import fetching_ahead_last
from .pools import Pools
from .static_first import static_first
from .whole_requests import whole_requests
from .worker import BALANCE, Worker

logger = logging.getLogger(__name__)

RESTART_AFTER = 2


class Log(Logger):  # type: ignore[misc]
    """Sends gunicorn's and uvicorn's lines the way of all the others."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers = logging.root.handlers


class Site(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket) -> None:
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            # Drops a client that stops reading its reply.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 30_000)
        self.descriptor = listener.detach()
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self.descriptor}",
            "workers": settings.TAPA_WORKERS,
            "worker_class": Worker,
            "pre_fork": BALANCE.choose_place,
            "backlog": 4096,
            "preload_app": True,
            "graceful_timeout": 5,
            "control_socket_disable": True,
            "loglevel": "warning",
            "logger_class": Log,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        settings.TAPA_IS_WORKER = True
        pools = Pools(get_wsgi_application())
        get_resolver().url_patterns  # noqa: B018 - imports the views once, ahead of the fork
        get_default_password_validators()  # likewise reads the list of common passwords
        zones.known()
        gc.freeze()  # so that workers neither search nor copy what was loaded
        return whole_requests(fetching_ahead_last(static_first(pools), pools.is_busy))


class Supervisor(Arbiter):  # type: ignore[misc]
    publisher: subprocess.Popen[bytes] | None = None
    publisher_started = float("-inf")

    def init_signals(self) -> None:
        self.outlives_terminal = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN  # as under nohup
        super().init_signals()

    def handle_hup(self) -> None:
        """The terminal has closed. gunicorn would take that for a call to reload."""
        if not self.outlives_terminal:
            self.handle_term()

    def spawn_worker(self) -> Any:
        """Until a worker has handlers of its own, its signals wait. With ours, it would not hear a stop."""
        signal.pthread_sigmask(signal.SIG_BLOCK, Worker.SIGNALS)
        try:
            return super().spawn_worker()
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, Worker.SIGNALS)

    def manage_workers(self) -> None:
        """gunicorn calls this at least once a second."""
        super().manage_workers()
        alive = self.publisher is not None and self.publisher.poll() is None
        if alive or time.monotonic() < self.publisher_started + RESTART_AFTER:
            return
        if self.publisher is not None:
            logger.warning("The publisher stopped; starting it again.")
        arguments = ["publish", "--watch", f"--parent={os.getpid()}", "--skip-checks"]
        # In a process group of its own, it is stopped by us and not by Ctrl-C, and so is not restarted.
        self.publisher = subprocess.Popen(
            [sys.executable, "-P", "-m", "tapa_site", *arguments],
            stdin=subprocess.DEVNULL,
            process_group=0,
        )
        self.publisher_started = time.monotonic()

    def stop(self, graceful: bool = True) -> None:
        if self.publisher is not None:
            self.publisher.terminate()
        super().stop(graceful)
        if self.publisher is not None:
            try:
                self.publisher.wait(2)
            except subprocess.TimeoutExpired:
                self.publisher.kill()
                self.publisher.wait()


def run(listener: socket.socket, ready: Callable[[], None] = lambda: None) -> None:
    """`ready` is called once gunicorn hears signals. Until then, Python can drop a Ctrl-C amid an import."""
    site = Site(listener)
    site.cfg.set("when_ready", lambda supervisor: ready())
    Supervisor(site).run()
