"""Knows when the database is away, so that requests are turned down at once and do not queue to find out."""

import logging
import math
import os
import select
import sqlite3
import time
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import psycopg
from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.http import HttpRequest

from puzzles_app.web import database

logger = logging.getLogger(__name__)

ERRORS = (InterfaceError, OperationalError)
# A connection that is refused fails at once. One that is never answered holds a thread for seconds.
REST_SECONDS = 1.0
# Longer than a wait for a lock, and short enough for a 503 within 5 s.
SILENCE_SECONDS = 4
# One statement of a deletion, or of the staff's, can rightly take long. Forms have threads of their own.
SLOW_FORMS = ("/accounts/delete/", "/admin/")
SLOW_FORM_SECONDS = 120
FULL = (psycopg.errors.DiskFull, psycopg.errors.IoError)
# A full disk may still take the health check's small write, so a failed save counts against it this long.
FULL_SECONDS = 10.0

_until = _locked_until = _full_until = -math.inf
_patience = ContextVar("patience", default=SILENCE_SECONDS)
_watched: dict[Path, os.stat_result] = {}


def is_outage(error: BaseException | None) -> bool:
    """Whether the fault lies with the database's state, and not with the code."""
    cause = error and error.__cause__
    return isinstance(error, ERRORS) or isinstance(cause, psycopg.errors.ReadOnlySqlTransaction)


def note(error: BaseException | None = None) -> None:
    """Call this on an outage's error. One that left the connection standing, as a deadlock does, is none."""
    global _until, _locked_until, _full_until
    cause, now = error and error.__cause__, time.monotonic()
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if isinstance(cause, FULL) or code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        _full_until = now + FULL_SECONDS
    elif _is_locked(error):
        _locked_until = now + REST_SECONDS
    elif isinstance(cause, psycopg.errors.ReadOnlySqlTransaction):
        connection.close()  # after a failover, a new connection may reach the new primary
    elif connection.connection is None or getattr(connection.connection, "closed", False):
        _until = now + REST_SECONDS


def _is_locked(error: BaseException | None) -> bool:
    cause = error and error.__cause__
    return "database is locked" in str(error) or isinstance(cause, psycopg.errors.LockNotAvailable)


@receiver(connection_created)
def _limit_waiting(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """A request waits for a lock as long as on SQLite. Migrations and commands wait as long as it takes."""
    if connection.vendor == "postgresql" and settings.TAPA_IS_WORKER:
        _limit_silence(connection.connection)
        connection.cursor().execute("SET lock_timeout = '3s'")


def prepare(request: HttpRequest) -> None:
    _drop_dead_connection()
    is_slow = request.method == "POST" and request.path.startswith(SLOW_FORMS)
    _patience.set(SLOW_FORM_SECONDS if is_slow else SILENCE_SECONDS)


def _limit_silence(link: Any) -> None:
    """A frozen server still acknowledges packets and runs no timer, so only the client can give up."""
    wait = link.wait

    def limited(*args: Any, **options: Any) -> Any:
        try:
            return wait(*args, **options | {"timeout": _patience.get()})
        except psycopg.errors._WaitTimeout:
            link.close()
            raise psycopg.OperationalError(f"PostgreSQL gave no answer for {_patience.get()} s") from None

    link.wait = limited


def _drop_dead_connection() -> None:
    """PostgreSQL says nothing on an idle connection but goodbye, so this check needs no query."""
    kept = connection.connection
    if kept is None or connection.vendor != "postgresql" or connection.in_atomic_block:
        return
    if not kept.closed:
        poll = select.poll()
        poll.register(kept.fileno(), select.POLLIN)
        if not poll.poll(0):
            return
    connection.close()


def watch(path: Path) -> None:
    """Remember which file this is. It stays open, so that no new file can get the same number."""
    _watched[path] = os.fstat(os.open(path, os.O_RDONLY))


def data_is_lost() -> bool:
    """Whether a watched file has been deleted or replaced. SQLite would go on writing to the old one."""
    try:
        if all(os.path.samestat(path.stat(), was) for path, was in _watched.items()):
            return False
    except OSError:
        pass
    logger.error(
        "The data folder has lost its files. Stop the site, restore any lost data, and start it again.",
        extra={"is_seldom": True},
    )
    return True


def explain(error: Exception) -> str:
    """One line for the operator."""
    cause = database.cause(error)
    if "disk is full" in cause or "No space left" in cause:
        return f"The database's disk is full: {cause}"
    if _is_locked(error):
        return "Another program holds the database's lock. End it, and try again."
    return f"Cannot use the database. Check DATABASE_URL or TAPA_DATA_DIR: {cause}"


def is_on() -> bool:
    return time.monotonic() < _until or (connection.vendor == "sqlite" and data_is_lost())


def stops_writing() -> bool:
    return time.monotonic() < _locked_until


def was_full() -> bool:
    return time.monotonic() < _full_until
