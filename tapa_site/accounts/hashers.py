import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.db import connection

from puzzles_app.web.processes import NICENESS

T = TypeVar("T")

# Argon2 lets go of the GIL, so it needs no process. Only on Linux has a thread a priority of its own.
_thread = ThreadPoolExecutor(1, initializer=os.nice, initargs=(NICENESS if sys.platform == "linux" else 0,))


class Argon2(Argon2PasswordHasher):
    """19 MiB a hash. At Django's 100 MiB, a class signing in together would exhaust a small server."""

    memory_cost = 19 * 1024
    time_cost = 3
    parallelism = 1

    def encode(self, password: Any, salt: str) -> str:
        return _at_low_priority(super().encode, password, salt)

    def verify(self, password: Any, encoded: str) -> bool:
        return _at_low_priority(super().verify, password, encoded)


def _at_low_priority(hashing: Callable[..., T], *args: Any) -> T:
    """But not in a transaction, where a wait would hold up saves."""
    return hashing(*args) if connection.in_atomic_block else _thread.submit(hashing, *args).result()
