"""Unseen puzzles, made ahead. An old day's is dealt from them when it is first opened, so nobody waits."""

from collections import Counter
from collections.abc import Callable
from datetime import date, timedelta

from django.db import transaction
from django.db.models import QuerySet

from ..engine.generator.sorts import Sort
from ..engine.generator.variety import REACH, Used, layout_gap
from ..engine.levels import Level
from ..models import Order, Puzzle, Secret
from ..models.puzzles import daily_slug
from . import generating

# An old day rules out some layouts and ideas, so each level keeps several. Small grids have fewer layouts, so
# more of their stock is ruled out for a given day; they also cost next to nothing.
SIZE = {Level.EASY: 12, Level.MEDIUM: 6, Level.HARD: 5, Level.TOUGH: 5, Level.MIXED: 5}


def used_around(day: date, level: Level) -> Used:
    """Old days are dealt late, so the days after count as well as those before."""
    near = Puzzle.objects.filter(level=level, date__range=(day - timedelta(REACH), day + timedelta(REACH)))
    return Used.around(level, {(puzzle.date - day).days: puzzle for puzzle in near if puzzle.date})


def lock_calendar() -> None:
    """Until the transaction ends, no other process gives a puzzle to a date."""
    Secret.read()
    Secret.objects.select_for_update().get()


def _stock() -> QuerySet[Puzzle]:
    return Puzzle.objects.stock().order_by("pk")


def deal(day: date, level: Level) -> Puzzle | None:
    """Make a puzzle of the stock that day's. None if none differs enough from the days around."""
    spare = _stock().filter(level=level)
    if not spare.exists():
        return None
    with transaction.atomic():
        lock_calendar()
        if dealt_meanwhile := Puzzle.objects.filter(date=day, level=level).first():
            return dealt_meanwhile
        puzzle = next(filter(used_around(day, level).allows, spare), None)
        if puzzle:
            puzzle.kind, puzzle.date, puzzle.slug = Puzzle.Kind.DAILY, day, daily_slug(level, day)
            puzzle.save()
            Order.objects.filter(date=day, level=level).delete()
        return puzzle


def refill(meanwhile: Callable[[], object], up_to: int | None = None) -> bool:
    """Make one puzzle of the level that has fewest. False if each has `up_to`, or else its full `SIZE`."""
    count = Counter(_stock().values_list("level", flat=True))
    short = [level for level in SIZE if count[level] < (up_to or SIZE[level])]
    return any(_add(level, meanwhile) for level in sorted(short, key=lambda level: count[level]))


def _add(level: Level, meanwhile: Callable[[], object]) -> bool:
    spare = _stock().filter(level=level)
    # A player who goes through the archive will open the days beside those that were dealt last.
    latest = Puzzle.objects.dailies().filter(level=level).order_by("-pk")[: layout_gap(level)]
    in_turn = Used.after(level, [*reversed(latest), *spare])
    used = in_turn._replace(layouts=Used.by([*spare, *latest]).layouts)
    return generating.add_unseen(Sort(level), Puzzle.Kind.STOCK, meanwhile, used)
