"""A player's finished daily puzzles, and what they add up to."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from puzzles_app.models import Attempt, Player
from puzzles_app.play.pace import is_too_fast

from ..models import ALL_TIME, Leaderboard

# How long after its own day a puzzle still counts for streaks, the day's table and ratings.
GRACE = timedelta(days=2)

# What `Solve.read` takes. A special has no date, month or score.
COLUMNS = (
    *("pk", "puzzle", "puzzle__date", "puzzle__week", "puzzle__level", "finished_on", "month", "score", "ms"),
    *("is_first", "is_first_solve", "hints", "on_paper", Length("marks"), "month_points", "time_known"),
)


class Solve(NamedTuple):
    attempt: int
    puzzle: int
    day: date
    level: str
    finished_on: date
    month: date
    score: int
    ms: int
    is_first: bool
    is_first_solve: bool
    hints: int
    on_paper: bool
    cells: int
    # What its score added to the best that the player had before.
    added_points: int = 0
    time_known: bool = True

    @classmethod
    def of(cls, attempt: Attempt) -> Self:
        """Of a daily or a special."""
        puzzle, day = attempt.puzzle, attempt.puzzle.released_on
        assert day and attempt.finished_on
        return cls(
            *(attempt.pk, puzzle.pk, day, puzzle.level, attempt.finished_on, attempt.month or day),
            *(attempt.score or 0, attempt.ms, attempt.is_first, attempt.is_first_solve),
            *(attempt.hints, attempt.on_paper, len(attempt.marks)),
            added_points=attempt.month_points,
            time_known=attempt.time_known,
        )

    @classmethod
    def read(cls, row: Sequence[Any]) -> Self:
        attempt, puzzle, day, week, level, finished_on, month, score, *rest = row
        return cls(attempt, puzzle, day or week, level, finished_on, month or week, score or 0, *rest)

    @property
    def seconds(self) -> int:
        return self.ms // 1000

    @property
    def is_in_time(self) -> bool:
        return self.finished_on <= self.day + GRACE

    @property
    def is_listable(self) -> bool:
        """Whether this time can be set beside others."""
        return self.why_untimed is None

    @property
    def why_untimed(self) -> str | None:
        if self.on_paper:
            return _("A puzzle solved on paper has no time.")
        # After an adoption, the attempt opened first may be finished second, with the answer known.
        if not (self.is_first and self.is_first_solve):
            return _("Only a first try has a place among the times.")
        if self.hints:
            return _("A solve with hints has no place among the times.")
        if not self.time_known:
            return _("The site’s clock changed while you played, so this time is not listed.")
        if is_too_fast(self.ms, self.cells):
            return _("That was too fast to have a place among the times.")
        return None


class Sum(NamedTuple):
    points: int = 0
    solved: int = 0

    def plus(self, points: int, solved: int) -> "Sum":
        return Sum(self.points + points, self.solved + solved)


def _by_player(attempts: QuerySet[Attempt], players: Collection[int]) -> dict[int, list[Solve]]:
    found: dict[int, list[Solve]] = {player: [] for player in players}
    rows = attempts.filter(player__in=players).values_list("player", *COLUMNS)
    for player, *row in rows.order_by("finished_at", "pk"):
        found[player].append(Solve.read(row))
    return found


def of_players(players: Collection[int]) -> dict[int, list[Solve]]:
    """Each player's scored solves, in order of finishing."""
    return _by_player(Attempt.objects.filter(score__isnull=False), players)


def specials_of_players(players: Collection[int]) -> dict[int, list[Solve]]:
    return _by_player(Attempt.objects.filter(puzzle__week__isnull=False, is_first_solve=True), players)


def of_player(player: Player | None) -> list[Solve]:
    return of_players([player.pk])[player.pk] if player else []


def boards_for(month: date, level: str) -> list[Leaderboard]:
    """The four boards that a solve adds to."""
    return [Leaderboard(period, part) for period in (month, ALL_TIME) for part in (level, "")]


def add_up(solves: Iterable[Solve]) -> dict[Leaderboard, Sum]:
    parts: dict[tuple[date, str], Sum] = defaultdict(Sum)
    for solve in solves:
        if solve.added_points:
            part = solve.month, solve.level
            parts[part] = parts[part].plus(solve.added_points, solve.is_first_solve)
    sums: dict[Leaderboard, Sum] = {}
    for part, total in parts.items():
        for board in boards_for(*part):
            sums[board] = sums.get(board, Sum()).plus(*total)
    return sums


def points_by_day(solves: Iterable[Solve]) -> dict[date, int]:
    """For each day with a solved puzzle, the sum of the best scores made within the days of grace."""
    best: dict[date, dict[int, int]] = defaultdict(dict)
    for solve in solves:
        scores = best[solve.day]
        scores[solve.puzzle] = max(scores.get(solve.puzzle, 0), solve.score * solve.is_in_time)
    return {day: sum(scores.values()) for day, scores in best.items()}
