"""The site's own round of each weekend, and making it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta

from django.db import IntegrityError, transaction

from .. import days
from ..engine.generator.sorts import Size, Sort
from ..engine.levels import Level
from ..models import Item, Puzzle, Round
from . import generating, published

MINUTES = 30
# For a puzzle that is like no other here. A small grid now and then is, by chance.
TRIES = 10
SORTS = (
    Sort(Level.EASY),
    Sort(Level.MEDIUM),
    Sort(Level.MEDIUM, size=Size(10, 10)),
    Sort(Level.HARD),
    Sort(Level.TOUGH, size=Size(10, 10)),
    Sort(Level.EXPERT),
)


def saturday_of(day: date) -> date:
    return days.week_of(day) + timedelta(5)


def current() -> Round | None:
    """That of the player's own week, unless it is still being made."""
    return Round.objects.filter(weekend=saturday_of(days.today())).first()


def due() -> list[date]:
    wanted = {saturday_of(days.earliest()), saturday_of(days.latest())}
    return sorted(wanted - set(Round.objects.filter(weekend__in=wanted).values_list("weekend", flat=True)))


def make_next(meanwhile: Callable[[], object]) -> date | None:
    """Returns its Saturday."""
    for saturday in [] if any(map(generating.is_failing, SORTS)) else due():
        puzzles = [_new(sort, f"{saturday} round {place}", meanwhile) for place, sort in enumerate(SORTS)]
        if all(puzzles):
            with suppress(IntegrityError):  # another server was quicker
                store(saturday, list(filter(None, puzzles)))
            return saturday
    return None


def _new(sort: Sort, name: str, meanwhile: Callable[[], object]) -> Puzzle | None:
    for number in range(TRIES):
        puzzle = generating.new_puzzle(sort, f"{name} {number}", meanwhile)
        if puzzle is None or published.is_unlike_all(puzzle):
            break
    return puzzle


@transaction.atomic
def store(saturday: date, puzzles: list[Puzzle]) -> Round:
    weekly = Round.objects.create(
        token=f"weekly-{saturday}",
        weekend=saturday,
        minutes=MINUTES,
        is_window=True,
        opens_at=days.comes_out_at(saturday),
        ends_at=days.has_ended_at(saturday + timedelta(1)),
    )
    for number, puzzle in enumerate(puzzles, 1):
        Item(set=weekly, number=number, name=str(number)).take(puzzle, Puzzle.Kind.ROUND)
    return weekly
