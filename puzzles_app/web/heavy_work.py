"""Work that takes longer than about 50 ms. It waits for its turn, and runs in a process of low priority.

In the request's own thread, it would hold the GIL against every other request of the worker. A route that
does such work belongs in `MAY_WAIT` of tapa_site/serving/pools.py.
"""

import math
import pickle
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import Literal, ParamSpec, TypeVar

from django.conf import settings
from django.utils import translation

from . import fair_queue, limits, processes, waiting
from .refusals import Busy, Refusal

P = ParamSpec("P")
T = TypeVar("T")
Kind = Literal["check", "grade", "search", "judge", "hint", "review", "walkthrough", "making"]

# Counting a shorter job would cost about as much as the job.
SHORTEST_COUNTED_MS = 100

_starting = threading.Lock()


@contextmanager
def turn(who: limits.Requester, kind: Kind, *, is_counted: bool = True) -> Iterator[None]:
    """Wait in the queue, or raise a `Refusal`. Enter it outside any transaction."""
    budgets = [(limits.THINKING, who.person)] if is_counted else []
    # What the others in a room have asked for never stops the editor's checking.
    if is_counted and kind != "check":
        budgets.append((limits.THINKING_BY_ADDRESS, who.address))
    for budget, owner in budgets:
        budget.check(owner)
    with fair_queue.turn(who, kind):
        start = time.monotonic()
        try:
            yield
        finally:
            ms = math.ceil((time.monotonic() - start) * 1000)
            for budget, owner in budgets if ms >= SHORTEST_COUNTED_MS else ():
                with suppress(Refusal):
                    budget.spend(owner, ms)


def others_wait() -> bool:
    return bool(fair_queue.tickets())


def run(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Within a turn, call a module's function: under `tapa serve`, in another process.

    It must bound its own time and leave the database alone. Its arguments, result and errors are pickled.
    """
    if not settings.TAPA_IS_WORKER:
        # Pickled here too, so that what would fail in production fails in development.
        args, kwargs = _copied((args, kwargs))
        return _copied(function(*args, **kwargs))
    try:
        with _starting:
            pool = processes.pool(fair_queue.RUNNERS)
        job = pool.submit(processes.call_in_language, translation.get_language(), function, args, kwargs)
        with waiting.idle(disconnect=False):
            return job.result()
    except BrokenProcessPool:
        processes.pool.cache_clear()
        raise Busy from None


def run_for(who: limits.Requester | None, kind: Kind, function: Callable[..., T], *args: object) -> T:
    """For a visitor, in a turn that is not counted. For nobody, as in the upkeep, right here."""
    if who is None:
        return function(*args)
    with turn(who, kind, is_counted=False):
        return run(function, *args)


def _copied(value: T) -> T:
    copy: T = pickle.loads(pickle.dumps(value))
    return copy
