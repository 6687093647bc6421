"""A bounded share of the server for work that takes longer than about 50 ms.

Such work waits in a named queue, of which one job runs at a time on each server. Meanwhile its request
gives up its place among the worker's threads. Python that computes would still hold the GIL against every
other request of the worker, so `run` moves it to a process of lower priority.
"""

import fcntl
import multiprocessing
import os
import pickle
import signal
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import cache
from typing import Any, ParamSpec, TypeVar

import django
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from . import waiting
from .refusals import Refusal

P = ParamSpec("P")
T = TypeVar("T")

MOST_WAITING = 64  # in one queue of one worker
WAIT_SECONDS = 10
RETRY_SECONDS = 5
NICENESS = 10


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(503, "busy", _("The site is busy. Try again in a moment."), RETRY_SECONDS)


class _Queue:
    def __init__(self) -> None:
        self.places = threading.Semaphore(MOST_WAITING)
        self.running = threading.Lock()


_queues: defaultdict[str, _Queue] = defaultdict(_Queue)
_guard = threading.Lock()
_thread = threading.local()


@contextmanager
def turn(name: str = "grids") -> Iterator[None]:
    """Wait for the queue `name` and hold it, or raise `Busy`. Enter it outside any transaction.

    A thread that has a turn already keeps that one.
    """
    if getattr(_thread, "has_turn", False):
        yield
        return
    with _guard:
        queue = _queues[name]
    if not queue.places.acquire(blocking=False):
        raise Busy
    try:
        _wait_for(queue.running)
        try:
            # The file's lock extends the queue to the server's other workers.
            with (settings.TAPA_DATA_DIR / f"{name}.lock").open("ab", buffering=0) as file:
                with waiting.idle(disconnect=False):
                    fcntl.flock(file, fcntl.LOCK_EX)
                _thread.has_turn = True
                yield
        finally:
            _thread.has_turn = False
            queue.running.release()
    finally:
        queue.places.release()


def _wait_for(lock: threading.Lock) -> None:
    if lock.acquire(blocking=False):
        return
    with waiting.idle():
        if not lock.acquire(timeout=WAIT_SECONDS):
            raise Busy


def run(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a module's function in a turn and, under `tapa serve`, in another process.

    It must bound its own time and leave the database alone. Its arguments, result and errors are pickled.
    """
    with turn():
        if not settings.TAPA_IS_WORKER:
            # Pickled here too, so that what would fail in production fails in development.
            args, kwargs = _copied((args, kwargs))
            return _copied(function(*args, **kwargs))
        try:
            with _guard:
                job = _processes().submit(_call, translation.get_language(), function, args, kwargs)
            with waiting.idle(disconnect=False):
                return job.result()
        except BrokenProcessPool:
            _processes.cache_clear()
            raise Busy from None


def _copied(value: T) -> T:
    copy: T = pickle.loads(pickle.dumps(value))
    return copy


@cache
def _processes() -> ProcessPoolExecutor:
    """They start as they are needed: a second one only when two queues are running at once."""
    return ProcessPoolExecutor(3, multiprocessing.get_context("spawn"), _prepare_process)


def _prepare_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()
    os.nice(NICENESS)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _call(language: str, function: Callable[..., T], args: Any, kwargs: Any) -> T:
    with translation.override(language):
        return function(*args, **kwargs)
