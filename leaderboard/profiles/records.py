"""A player's record, worked out from their attempts alone."""

from collections import Counter
from dataclasses import dataclass
from itertools import dropwhile
from statistics import median
from typing import NamedTuple

from django.contrib.auth import get_user_model
from django.utils.translation import gettext as _

from puzzles_app import days
from puzzles_app.engine.levels import DAILY_LEVELS, Level
from puzzles_app.models import Player, Puzzle
from puzzles_app.web.refusals import Missing

from ..boards import rankings, solves, stars, streaks
from ..boards.solves import Solve, Sum
from ..models import Leaderboard
from . import year

WALLS_SHOWN = 6


class Record(NamedTuple):
    level: Level
    total: Sum
    best: Solve | None
    median: int | None

    @property
    def is_ahead(self) -> bool:
        """The best time is on a puzzle that is not yet the viewer's."""
        return self.best is not None and self.best.day > days.today()


@dataclass(frozen=True)
class Profile:
    all_time: rankings.Standing
    streak: streaks.Streak
    calendar: list[year.Month]
    records: list[Record]
    months: list[rankings.Standing]
    # The puzzles last solved, newest first.
    latest: tuple[int, ...] = ()

    @property
    def latest_puzzles(self) -> list[Puzzle]:
        return sorted(
            Puzzle.objects.filter(pk__in=self.latest), key=lambda puzzle: self.latest.index(puzzle.pk)
        )

    @property
    def milestones(self) -> list[tuple[int, bool]]:
        return [(milestone, milestone <= self.all_time.solved) for milestone in stars.MILESTONES]

    @property
    def to_next_star(self) -> int | None:
        return self.next_milestone and self.next_milestone - self.all_time.solved

    @property
    def next_milestone(self) -> int | None:
        return stars.next_milestone(self.all_time.solved)

    @property
    def played_months(self) -> list[year.Month]:
        """The calendar without the months before the first solve, or after today."""
        released = [month for month in self.calendar if month.is_released]
        return list(dropwhile(lambda month: not month.solved, released)) or released[-1:]

    @property
    def solved_in_calendar(self) -> int:
        return sum(month.solved for month in self.calendar)


def account_named(name: str, viewer: int | None) -> tuple[str, Player | None]:
    """The name as its owner spells it, and their player. Off the boards, only the owner can look."""
    account = get_user_model().named(name)
    if account and (account.on_boards or account.pk == viewer):
        return account.get_username(), getattr(account, "player", None)
    raise Missing(_("There is no player of that name on the boards."))


def _record(level: Level, total: Sum, history: list[Solve]) -> Record:
    timed = [solve for solve in history if solve.level == level and solve.is_listable]
    if not timed:
        return Record(level, total, None, None)
    best = min(timed, key=lambda solve: solve.ms)
    return Record(level, total, best, int(median(solve.seconds for solve in timed)))


def of(player: Player | None, asked_year: str, *, is_own: bool) -> Profile | None:
    """None until the player has solved a daily puzzle."""
    months = year.months_shown(asked_year)
    history = solves.of_player(player)
    if not history:
        return None
    sums = solves.add_up(history)
    all_time, *monthly = rankings.standings(
        player, sums, [Leaderboard(), *map(Leaderboard, reversed(months))]
    )
    today = days.today()
    firsts = (solve for solve in reversed(history) if solve.is_first_solve and solve.day <= today)
    return Profile(
        all_time=all_time,
        streak=streaks.of(history, is_own=is_own),
        calendar=year.draw(months, Counter({solve.puzzle: solve.day for solve in history}.values())),
        records=[
            _record(level, sums.get(Leaderboard(level=level), Sum()), history) for level in DAILY_LEVELS
        ],
        months=monthly,
        latest=tuple(solve.puzzle for solve in firsts)[:WALLS_SHOWN],
    )
