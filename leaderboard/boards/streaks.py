"""Runs of days on which a player solved a puzzle of that day, in time."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from datetime import date, timedelta

from puzzles_app import days

from .solves import GRACE, Solve

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Gap:
    """A missed day that can still be made up."""

    day: date
    and_the_next: bool
    # The streak once the day is made up.
    streak: int

    @property
    def is_last_chance(self) -> bool:
        return self.day + GRACE == days.today()


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int
    has_today: bool
    gap: Gap | None
    # The last seven days, oldest first, and whether each was kept.
    week: tuple[tuple[date, bool], ...] = ()


def _run_back_from(day: date, kept: Set[date]) -> int:
    length = 0
    while day - length * DAY in kept:
        length += 1
    return length


def _current(yesterday: date, kept: Set[date]) -> int:
    """It can end after today, for a player who has flown west."""
    return max((_run_back_from(day, kept) for day in kept if day >= yesterday), default=0)


def of(solves: Iterable[Solve], *, is_own: bool = True) -> Streak:
    """Another player's time zone is not known, so their day is missed only once it is over everywhere."""
    today = days.today()
    kept = {solve.day for solve in solves if solve.is_in_time}
    # Today is not missed until it is over.
    yesterday = (today if is_own else days.earliest()) - DAY
    missed = [today - back * DAY for back in range(GRACE.days, 0, -1) if today - back * DAY not in kept]
    gaps = [day for day in missed if day - DAY in kept and days.is_in_archive(day)]
    return Streak(
        current=_current(yesterday, kept),
        longest=max((_run_back_from(day, kept) for day in kept if day + DAY not in kept), default=0),
        has_today=today in kept,
        gap=Gap(gaps[0], len(missed) > 1, _current(yesterday, kept | set(missed))) if gaps else None,
        week=tuple((day, day in kept) for day in (today - back * DAY for back in range(6, -1, -1))),
    )
