"""The state of the database, for commands and logs, and the queue for SQLite's one writer."""

import threading
import time
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from . import locks

P = ParamSpec("P")
T = TypeVar("T")

# With SQLite's own wait under `tapa serve`, a save is answered within 5 s.
LONGEST_QUEUE_SECONDS = 1.5

_thread = threading.local()


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def cause(error: BaseException) -> str:
    """A driver's message, which may run to several lines, in one."""
    return " ".join(str(error).split())


def with_write_lock(write: Callable[P, T]) -> Callable[P, T]:
    """SQLite's waiting writers sleep and try again. Queued on a lock, the next goes on at once."""

    @wraps(write)
    def queued(*args: P.args, **kwargs: P.kwargs) -> T:
        if connection.vendor != "sqlite" or connection.in_atomic_block or getattr(_thread, "has_lock", False):
            return write(*args, **kwargs)
        start = time.monotonic()
        with locks.held("saving"):
            if settings.TAPA_IS_WORKER and time.monotonic() > start + LONGEST_QUEUE_SECONDS:
                raise OperationalError("database is locked")
            _thread.has_lock = True
            try:
                return write(*args, **kwargs)
            finally:
                _thread.has_lock = False

    return queued
