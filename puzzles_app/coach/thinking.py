"""Asking the logic solver during a request. Most answers come at once, and wait in no queue."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from ..engine.logic import OutOfTime
from ..web import heavy_work
from ..web.limits import Requester

T = TypeVar("T")

QUICK_SECONDS = 0.03
THINKING_SECONDS = 1.5


def think(ask: Callable[..., T], requester: Requester, *, is_counted: bool = False) -> T:
    """`ask` is a `partial` of a module's function that takes `seconds`. It may raise `OutOfTime`."""
    with suppress(OutOfTime):
        return ask(seconds=QUICK_SECONDS)
    with heavy_work.turn(requester, "hint", is_counted=is_counted):
        return heavy_work.run(ask, seconds=THINKING_SECONDS)
