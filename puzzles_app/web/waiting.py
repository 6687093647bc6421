"""Requests that may wait for long have many threads, of which only one works at a time.

More would take the GIL from other players' saves, and use up PostgreSQL's connections.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

_working = threading.Lock()
_thread = threading.local()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    with _working:
        _thread.is_working = True
        try:
            yield
        finally:
            _thread.is_working = False


@contextmanager
def idle(*, disconnect: bool = True) -> Iterator[None]:
    """Let another such request work meanwhile. Enter it outside any transaction."""
    if not getattr(_thread, "is_working", False):
        yield
        return
    if disconnect:
        connection.close()
    _working.release()
    try:
        yield
    finally:
        _working.acquire()
