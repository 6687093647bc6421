"""What the finish panel adds to the score: the rank, the streak and a new star."""

from dataclasses import dataclass

from puzzles_app import days
from puzzles_app.models import Attempt

from ..boards import bands, rankings, solves, stars, streaks
from ..boards.solves import Solve
from ..models import Leaderboard


@dataclass(frozen=True)
class Finish:
    attempt: Attempt
    solve: Solve
    standing: rankings.Standing | None
    places_gained: int
    streak: streaks.Streak
    new_star: int | None
    is_listed: bool

    @property
    def is_in_top_ten(self) -> bool:
        rank = self.standing and self.standing.rank
        return bool(self.attempt.player.user_id and rank and rank <= 10)


def _places_gained(attempt: Attempt, standing: rankings.Standing) -> int:
    before = standing.points - attempt.month_points
    if not standing.rank or attempt.month != standing.board.month or not 0 < before < standing.points:
        return 0
    (place,) = bands.places([(standing.board, before)])
    # The player's own line is by now among those ahead of their old total.
    return place.rank - 1 - standing.rank


def of(attempt: Attempt) -> Finish:
    """Of a daily or a special. A special has no points, and so no standing."""
    player, solve = attempt.player, Solve.of(attempt)
    history = solves.of_player(player)
    sums = solves.add_up(history)
    boards = [Leaderboard(days.this_month()), Leaderboard()] if attempt.score is not None else []
    standing = next(iter(rankings.standings(player, sums, boards)), None)
    is_latest = history[-1:] == [solve]
    solved = sums[Leaderboard()].solved if sums else 0
    on_boards = player.user is not None and player.user.on_boards
    return Finish(
        attempt=attempt,
        solve=solve,
        standing=standing,
        places_gained=_places_gained(attempt, standing) if standing and is_latest and on_boards else 0,
        streak=streaks.of(history),
        new_star=solved if is_latest and solve.is_first_solve and solved in stars.MILESTONES else None,
        is_listed=on_boards and solve.is_listable,
    )
