"""Who does the making: a process beside `tapa serve`, or under any other server a thread."""

import logging
import os
import signal
import sys
import threading
import time
from typing import NoReturn

from django.conf import settings
from django.db import DatabaseError, connection

from . import practice, publishing

logger = logging.getLogger(__name__)

IDLE_SECONDS = 0.5
_thread_is_making = threading.Lock()


def watch() -> NoReturn:
    """Keep the puzzles published, at low priority, for as long as the parent process lives."""
    os.nice(19)
    # Leaving by an exception gives the lease back.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    threading.Thread(target=_follow_parent, args=[os.getppid()], daemon=True).start()
    while True:
        try:
            busy = _do_one_thing()
        except DatabaseError as error:
            logger.warning("The publisher cannot use the database, and will try again: %s", error)
            connection.close()
            time.sleep(2)
        else:
            if not busy:
                time.sleep(IDLE_SECONDS)


def _do_one_thing() -> bool:
    # A practice level that has run dry may have someone waiting, so it comes before the backlog.
    return bool(
        publishing.make_first(publishing.pressing())
        or practice.refill(up_to=1)
        or publishing.make_next()
        or practice.refill()
    )


def _follow_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os.kill(os.getpid(), signal.SIGTERM)


def order(slot: publishing.Slot) -> None:
    """Have a missing puzzle made, without holding up the request."""
    publishing.ask_for(slot)
    wake()


def wake() -> None:
    """Where no publisher runs, have a thread make what visitors are waiting for."""
    if not settings.TAPA_HAS_PUBLISHER and _thread_is_making.acquire(blocking=False):
        threading.Thread(target=_fill_orders, daemon=True).start()


def _fill_orders() -> None:
    try:
        while publishing.make_first(publishing.awaited() + publishing.asked_for()) or practice.refill(
            up_to=1
        ):
            pass
    finally:
        connection.close()
        _thread_is_making.release()
