"""What must be in place before the first request."""

import fcntl
import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections

from puzzles_app import days
from puzzles_app.engine.levels import Level
from puzzles_app.publishing import queue

from . import data_folder, environment, outage, signing_key, static_files

STARTUP_LOCK = int.from_bytes(b"tapa")
SERVING_LOCK = "serving.lock"


@contextmanager
def _alone() -> Iterator[None]:
    """Keep out the other servers that share this data folder or this PostgreSQL."""
    data_dir = data_folder.made(settings.TAPA_DATA_DIR)
    with (data_dir / "startup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            if connection.vendor == "postgresql":
                connection.cursor().execute("SELECT pg_advisory_lock(%s)", [STARTUP_LOCK])
            yield
        finally:
            # This frees the advisory lock, and workers must not inherit a connection anyway.
            connections.close_all()


def _serving_locks() -> list[int]:
    """One is outside the data folder, so that a server is found even after its folder is lost."""
    data_dir = data_folder.made(settings.TAPA_DATA_DIR)
    locks = [os.open(data_dir / SERVING_LOCK, os.O_CREAT | os.O_RDWR, 0o600)]
    name = f"tapa-{hashlib.sha256(bytes(data_dir)).hexdigest()[:16]}.lock"
    with suppress(OSError):
        outside = Path(tempfile.gettempdir(), name)
        locks.append(os.open(outside, os.O_CREAT | os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, 0o644))
    return locks


def is_being_served() -> bool:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s",
                [environment.SERVER_NAME],
            )
            return cursor.fetchone() is not None
    locks = _serving_locks()
    try:
        for lock in locks:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    finally:
        for lock in locks:
            os.close(lock)
    return False


def prepare() -> None:
    for lock in _serving_locks():
        with suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)  # held until the server ends
    with _alone():
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        signing_key.share()
        static_files.collect()
        for level in (Level.MEDIUM, Level.EASY):
            queue.make(queue.Slot(days.today(), level))
    outage.watch(settings.TAPA_DATA_DIR / SERVING_LOCK)
    if connection.vendor == "sqlite":
        outage.watch(Path(connection.settings_dict["NAME"]))
