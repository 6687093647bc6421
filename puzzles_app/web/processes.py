"""A worker's processes of low priority. Each imports this file before Django is set up."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from typing import Any, TypeVar

import django
from django.utils import translation

T = TypeVar("T")

NICENESS = 10


@cache
def pool(size: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _prepare)


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.nice(NICENESS)
    django.setup()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def call_in_language(language: str, function: Callable[..., T], args: Any, kwargs: Any) -> T:
    with translation.override(language):
        return function(*args, **kwargs)
