"""The threads that answer requests. One that is about to wait for long has another take its place."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue

from django.db import connections

logger = logging.getLogger(__name__)

MOST_ASIDE = 200

_thread = threading.local()
_room_aside = threading.Semaphore(MOST_ASIDE)


class Pool:
    """Unlike in an executor with threads to spare, only `size` of them keep a database connection."""

    def __init__(self, size: int) -> None:
        self.in_hand: set[int] = set()  # the threads that have a job
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._queued_at: deque[float] = deque()
        for _ in range(size):
            self.add_thread()

    def submit(self, job: Callable[[], None]) -> None:
        self._queued_at.append(time.monotonic())
        self._jobs.put(job)

    def longest_wait(self) -> float:
        try:
            return time.monotonic() - self._queued_at[0]
        except IndexError:
            return 0

    def add_thread(self) -> None:
        threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        _thread.pool = self
        while _thread.pool:
            job = self._jobs.get()
            self._queued_at.popleft()
            self.in_hand.add(threading.get_ident())
            try:
                job()
            except Exception:
                logger.exception("A request failed outside Django.")
            self.in_hand.discard(threading.get_ident())
        _room_aside.release()
        connections.close_all()


def step_aside() -> None:
    """Leave the pool, which gets a new thread. This one ends with its request. Outside a pool, do nothing."""
    pool = getattr(_thread, "pool", None)
    if pool and _room_aside.acquire(blocking=False):
        pool.in_hand.discard(threading.get_ident())
        pool.add_thread()
        _thread.pool = None


def is_serving() -> bool:
    """Whether this thread belongs to `tapa serve`."""
    return hasattr(_thread, "pool")
