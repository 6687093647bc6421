"""Making the daily puzzles: which one next, and each exactly once, however many processes are at it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Case, Q, QuerySet, Value, When
from django.utils import timezone

from .. import days
from ..engine.generator.sorts import Sort
from ..engine.generator.variety import Used
from ..engine.levels import DAILY_LEVELS, Level
from ..models import Order, Puzzle
from . import generating, stock

DAYS_BACK = 30
DAYS_AHEAD = 7
# The waiting page asks every second or two. Whoever asks twice within this span is taken to be waiting.
PATIENCE = timedelta(seconds=8)
# A lease that is not renewed for this long belonged to a process that died.
LEASE = timedelta(seconds=20)
MOST_ASKED_BY_PEOPLE = 10
MOST_WANTED_FIRST = (Level.MEDIUM, Level.EASY, Level.HARD, Level.TOUGH, Level.MIXED)


class Slot(NamedTuple):
    date: date
    level: Level

    def puzzle(self) -> QuerySet[Puzzle]:
        return Puzzle.objects.filter(date=self.date, level=self.level)

    def order(self) -> QuerySet[Order]:
        return Order.objects.filter(date=self.date, level=self.level)


def ask_for(slot: Slot) -> None:
    """Note that a visitor wants a puzzle that is missing."""
    now = timezone.now()
    awaited = Case(When(asked_at__gte=now - PATIENCE, then=Value(now + PATIENCE)), default=None)
    if not slot.order().update(asked_at=now, awaited_until=awaited):
        Order.objects.bulk_create(
            [Order(date=slot.date, level=slot.level, asked_at=now)], ignore_conflicts=True
        )


def due(days_back: int = DAYS_BACK) -> list[Slot]:
    """The missing puzzles of the last days and the next, nearest first."""
    today = days.today()
    first = max(min(today - timedelta(days_back), days.earliest()), days.archive_start())
    last = today + timedelta(DAYS_AHEAD)
    stored = set(Puzzle.objects.filter(date__range=(first, last)).values_list("date", "level"))
    span = [last - timedelta(back) for back in range((last - first).days + 1)]
    slots = (
        Slot(day, level)
        for day in sorted(span, key=lambda day: abs(day - today))
        for level in MOST_WANTED_FIRST
    )
    return [slot for slot in slots if slot not in stored]


def days_ahead() -> int:
    """How many days after today, in a row, have all their puzzles."""
    today = days.today()
    stored = Counter(Puzzle.objects.filter(date__gt=today).values_list("date", flat=True))
    ahead = 0
    while stored[today + timedelta(ahead + 1)] == len(DAILY_LEVELS):
        ahead += 1
    return ahead


def _unleased() -> QuerySet[Order]:
    return Order.objects.filter(Q(leased_until=None) | Q(leased_until__lt=timezone.now()))


def _first_of(orders: QuerySet[Order]) -> list[Slot]:
    failing = [level for level in DAILY_LEVELS if generating.is_failing(Sort(level))]
    return [Slot(order.date, Level(order.level)) for order in orders.exclude(level__in=failing)[:1]]


def awaited() -> list[Slot]:
    """The puzzle that someone has been waiting for longest, if any."""
    return _first_of(_unleased().filter(awaited_until__gt=timezone.now()).order_by("pk"))


def asked_for() -> list[Slot]:
    """The puzzle asked for last, if any. Its visitor may have gone, or been a crawler."""
    return _first_of(_unleased().filter(asked_at__isnull=False).order_by("-asked_at"))


def is_crawled() -> bool:
    """More puzzles have been asked for than people browsing the archive would leave behind."""
    return Order.objects.filter(asked_at__isnull=False)[MOST_ASKED_BY_PEOPLE:].exists()


def pressing() -> Iterator[Slot]:
    """What somebody waits for, and then what is somebody's today."""
    yield from awaited()
    yield from (slot for slot in due(0) if slot.date <= days.latest())


def make(slot: Slot, meanwhile: Callable[[], None] | None = None) -> bool:
    """Make and store a puzzle. False if it is there already, another process is making it, or that failed.

    A puzzle that nobody is waiting for is set aside for any that somebody is.
    `meanwhile` is given for such an urgent one, and keeps up the lease of the one set aside.
    """
    if slot.puzzle().exists():
        slot.order().delete()
        return False
    if generating.is_failing(Sort(slot.level)):
        return False
    Order.objects.bulk_create([Order(date=slot.date, level=slot.level)], ignore_conflicts=True)
    if not (_unleased() & slot.order()).update(leased_until=timezone.now() + LEASE):
        return False

    def renew() -> None:
        slot.order().update(leased_until=timezone.now() + LEASE)
        if meanwhile:
            meanwhile()

    def give_way() -> None:
        renew()
        if not meanwhile and not slot.order().filter(awaited_until__gt=timezone.now()).exists():
            for urgent in awaited():
                make(urgent, renew)

    try:
        # Another process may have finished it between the first look and the lease.
        while not slot.puzzle().exists():
            used = stock.used_around(*slot)
            name = f"{slot.date} {slot.level}"
            puzzle = generating.new_puzzle(Sort(slot.level), name, give_way, used, **slot._asdict())
            if puzzle is None:
                return False
            if _store(puzzle, slot, used):
                return True
        slot.order().delete()
        return False
    finally:
        slot.order().update(leased_until=None)


@transaction.atomic
def _store(puzzle: Puzzle, slot: Slot, used_before: Used) -> bool:
    """False if, while it was being made, its day got a puzzle or a day nearby got one like it."""
    stock.lock_calendar()
    used_since = stock.used_around(*slot).since(used_before)
    if slot.puzzle().exists() or not used_since.allows(puzzle):
        return False
    puzzle.save()
    slot.order().delete()
    return True


def make_first(slots: Iterable[Slot]) -> Slot | None:
    """Make the first of these that no other process is making."""
    return next((slot for slot in slots if make(slot)), None)


def make_awaited() -> Slot | None:
    return make_first(awaited())
