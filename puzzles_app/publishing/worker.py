"""Who does the making: a process beside `tapa serve`, or under any other server a thread."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from typing import NoReturn

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection

from ..signals import upkeep_due
from ..web import database
from . import practice_stock, queue, stock, weekly_round, weeks

logger = logging.getLogger(__name__)

IDLE_SECONDS = 0.5
UPKEEP_EVERY_SECONDS = 3600
# A low priority counts for little against a database in another session or container, so it rests as well.
CRAWLERS_SHARE = 0.05
_thread_is_making = threading.Lock()


def watch(parent: int) -> None:
    """Keep the puzzles published, at low priority, for as long as the parent process lives."""
    # Low, but not the lowest: on a busy machine that would leave a waiting visitor with no share at all.
    os.nice(10)
    stopping = False

    def stop(*_: object) -> NoReturn:
        # Leaving by an exception gives the lease back. On the way, a database error may take its place.
        nonlocal stopping
        stopping = True
        sys.exit(0)

    signal.signal(signal.SIGTERM, stop)
    threading.Thread(target=_follow_parent, args=[parent], daemon=True).start()
    upkeep_at = time.monotonic()
    is_cut_off = False
    work = WorkQueue()
    while not stopping:
        try:
            busy = work.do_one_thing()
            if time.monotonic() >= upkeep_at:
                # Set first, so that upkeep that keeps failing cannot hold up the puzzles.
                upkeep_at = time.monotonic() + UPKEEP_EVERY_SECONDS
                upkeep_due.send(None)
        except (DatabaseError, InterfaceError) as error:
            if stopping:
                return
            if not is_cut_off:
                cause = database.cause(error)
                logger.warning("The publisher cannot use the database, and will keep trying: %s", cause)
            is_cut_off = True
            connection.close()
            time.sleep(2)
        else:
            if is_cut_off:
                logger.info("The publisher has the database again.")
            is_cut_off = False
            if not busy:
                time.sleep(IDLE_SECONDS)


class WorkQueue:
    """What the worker makes next: first what someone may need at any moment, then what has days to spare."""

    crawlers_turn = float("-inf")

    def do_one_thing(self) -> bool:
        return bool(
            self._do_urgent_thing()
            or weeks.make_next(self._do_urgent_things, ahead=timedelta())
            or practice_stock.refill(up_to=1, meanwhile=self._do_urgent_things)
            or weekly_round.make_next(self._do_urgent_things)
            or weeks.make_next(self._do_urgent_things)
            or self._refill_stock()
            or queue.make_first(queue.due(0))
            or practice_stock.refill(meanwhile=self._serve_the_archive)
            or self._do_archive_thing(lambda: queue.make_first(queue.asked_for()))
        )

    def _do_urgent_thing(self) -> bool:
        return bool(
            queue.make_first(queue.pressing())
            or self._refill_stock(up_to=1)
            or practice_stock.refill(up_to=1, among=practice_stock.DAILY_SORTS)
        )

    def _do_urgent_things(self) -> None:
        """A special can take many seconds, and is set aside for these."""
        while self._do_urgent_thing():
            pass

    def _serve_the_archive(self) -> None:
        while queue.make_awaited() or self._refill_stock():
            pass

    def _refill_stock(self, up_to: int | None = None) -> bool:
        return self._do_archive_thing(lambda: stock.refill(queue.make_awaited, up_to))

    def _do_archive_thing(self, make: Callable[[], object]) -> bool:
        """A crawler would take all that is made for the archive, so while one is about, that is rationed."""
        if not queue.is_crawled():
            return bool(make())
        start = time.monotonic()
        if start < self.crawlers_turn or not make():
            return False
        self.crawlers_turn = start + (time.monotonic() - start) / CRAWLERS_SHARE
        return True


def _follow_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os.kill(os.getpid(), signal.SIGTERM)


def order(slot: queue.Slot) -> None:
    """Have a missing puzzle made, without holding up the request."""
    queue.ask_for(slot)
    wake()


def wake() -> None:
    """Where no worker process runs, have a thread make what visitors are waiting for."""
    if not settings.TAPA_HAS_PUBLISHER and _thread_is_making.acquire(blocking=False):
        threading.Thread(target=_fill_orders, daemon=True).start()


def _fill_orders() -> None:
    try:
        while (
            queue.make_first(queue.awaited() + queue.asked_for())
            or practice_stock.refill(up_to=1)
            or weeks.make_next(queue.make_awaited)
            or weekly_round.make_next(queue.make_awaited)
        ):
            pass
    finally:
        connection.close()
        _thread_is_making.release()
