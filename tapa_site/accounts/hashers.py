from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.db import connection

from puzzles_app.web import locks


class Argon2(Argon2PasswordHasher):
    """19 MiB a hash. At Django's 100 MiB, a class signing in together would exhaust a small server."""

    memory_cost = 19 * 1024
    time_cost = 3
    parallelism = 1

    def encode(self, password: Any, salt: str) -> str:
        with _turn():
            return super().encode(password, salt)

    def verify(self, password: Any, encoded: str) -> bool:
        with _turn():
            return super().verify(password, encoded)


def _turn() -> AbstractContextManager[None]:
    """One hash at a time leaves the other cores to players. In a transaction, a wait would hold up saves."""
    return nullcontext() if connection.in_atomic_block else locks.held("passwords")
