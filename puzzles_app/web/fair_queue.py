"""The order in which heavy work is done, on all the workers of a server.

The queue is served in rounds. Of each kind of work, a round has at most one job of a person and two of an
address. So neither a busy player nor an address that invents players holds up anybody else for long.

Each waiting job is a file that its thread keeps locked. A worker that dies thus leaves nothing in the way.
"""

import fcntl
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils.crypto import salted_hmac

from . import locks, waiting
from .limits import Requester
from .refusals import Busy

RUNNERS = 2
PLACES = 128
ADDRESS_JOBS_A_ROUND = 2
# Proxies commonly give up after a minute.
WAIT_SECONDS = 45
POLL_SECONDS = 0.01


class Ticket(NamedTuple):
    """They sort in the order in which they are served."""

    round: int
    arrival: int
    kind: str
    address: str
    person: str

    @property
    def path(self) -> Path:
        return _folder() / "-".join(map(str, self))


def _folder() -> Path:
    return settings.TAPA_DATA_DIR / "queue"


def _hashed(name: str) -> str:
    return salted_hmac("queue", name, algorithm="sha256").hexdigest()[:16]


def tickets() -> list[Ticket]:
    """Of the jobs that wait, the next first."""
    names = (path.name.split("-") for path in _folder().glob("*-*"))
    return sorted(Ticket(int(round), int(arrival), *rest) for round, arrival, *rest in names)


def place(who: Requester) -> int | None:
    """Of their first job that waits, counted from 1."""
    person = _hashed(who.person)
    return next((number for number, ticket in enumerate(tickets(), 1) if ticket.person == person), None)


@contextmanager
def turn(who: Requester, kind: str) -> Iterator[None]:
    """Wait to be one of the `RUNNERS`, or raise `Busy`."""
    with ExitStack() as running:
        with _joined(who, kind) as ticket:
            if _ahead_of(ticket) or not _start(running):
                with waiting.idle():
                    _wait(ticket, running)
        yield


@contextmanager
def _joined(who: Requester, kind: str) -> Iterator[Ticket]:
    with ExitStack() as stack:
        with locks.held("queue"):
            _folder().mkdir(exist_ok=True)
            for other in tickets():
                _remove_when_unlocked(other, fcntl.LOCK_NB)
            ticket = _next_ticket(tickets(), kind, _hashed(who.address), _hashed(who.person))
            # Locked before it has its name, or it could be taken for a dead worker's.
            new = _folder() / "new"
            fcntl.flock(stack.enter_context(new.open("wb")), fcntl.LOCK_EX)
            stack.callback(new.rename(ticket.path).unlink, missing_ok=True)
        yield ticket


def _next_ticket(queue: list[Ticket], kind: str, address: str, person: str) -> Ticket:
    # The more places they have, the more they must leave to others.
    if sum((other.address == address) + (other.person == person) for other in queue) >= PLACES - len(queue):
        raise Busy
    alike = [other for other in queue if other.kind == kind]
    by_address = Counter(other.round for other in alike if other.address == address)
    by_person = {other.round for other in alike if other.person == person}
    # Nobody joins the round that is being served, or it might never end.
    rounds = count(queue[0].round + 1 if queue else 0)
    free = next(each for each in rounds if by_address[each] < ADDRESS_JOBS_A_ROUND and each not in by_person)
    return Ticket(free, time.monotonic_ns(), kind, address, person)


def _ahead_of(ticket: Ticket) -> list[Ticket]:
    return [other for other in tickets() if other < ticket]


def _wait(ticket: Ticket, running: ExitStack) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    while (ahead := _ahead_of(ticket)) and time.monotonic() < deadline:
        _remove_when_unlocked(ahead[-1])
    while time.monotonic() < deadline:
        if _start(running):
            return
        time.sleep(POLL_SECONDS)
    raise Busy


def _remove_when_unlocked(ticket: Ticket, flags: int = 0) -> None:
    with suppress(FileNotFoundError, BlockingIOError), ticket.path.open("rb") as file:
        fcntl.flock(file, fcntl.LOCK_SH | flags)
        ticket.path.unlink()


def _start(running: ExitStack) -> bool:
    for number in range(RUNNERS):
        with suppress(BlockingIOError):
            running.enter_context(locks.held(f"runner-{number}", fcntl.LOCK_NB))
            return True
    return False
