"""Spreads connections evenly. The kernel gives some workers far more, and a player keeps theirs."""

from multiprocessing.sharedctypes import RawArray
from typing import Any

# How many more than another a worker may hold. A proxy's few are left alone.
SLACK = 20


class Balance:
    """Made before the workers are forked, so that they share its counts."""

    def __init__(self, workers: int) -> None:
        self.counts, self.place = RawArray("i", workers), 0

    def choose_place(self, supervisor: Any, worker: Any) -> None:
        """gunicorn's `pre_fork`. A worker takes the place of one that has died."""
        taken = {other.place for other in supervisor.WORKERS.values()}
        self.place = worker.place = min(set(range(len(self.counts))) - taken, default=0)
        self.note(0)

    def note(self, connections: int) -> None:
        self.counts[self.place] = connections

    def holds_too_many(self) -> bool:
        return bool(self.counts[self.place] > min(self.counts) + SLACK)
