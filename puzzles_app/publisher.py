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

from . import publishing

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
    return publishing.make_next() is not None


def _follow_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os.kill(os.getpid(), signal.SIGTERM)


def order(slot: publishing.Slot) -> None:
    """Have a missing puzzle made, without holding up the request."""
    publishing.ask_for(slot)
    if not settings.TAPA_HAS_PUBLISHER and _thread_is_making.acquire(blocking=False):
        threading.Thread(target=_fill_orders, daemon=True).start()


def _fill_orders() -> None:
    try:
        while slots := publishing.awaited() or publishing.asked_for():
            publishing.make(slots[0])
    finally:
        connection.close()
        _thread_is_making.release()
