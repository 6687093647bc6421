"""Locks that hold across the threads and processes of one server."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings


@contextmanager
def held(name: str, flags: int = 0) -> Iterator[None]:
    with (settings.TAPA_DATA_DIR / f"{name}.lock").open("ab", buffering=0) as file:
        fcntl.flock(file, fcntl.LOCK_EX | flags)
        yield
