"""A time among those of other players."""

from collections import Counter
from dataclasses import dataclass

from puzzles_app.models import Attempt
from puzzles_app.play import pace

from ..boards.spread import Spread
from .summary import Finish

# With fewer others, a share or a median says nothing of how good a time is.
ENOUGH = 10
MOST_UNLISTED = 2000


@dataclass(frozen=True)
class Comparison:
    """`seconds` is None for a time that cannot be compared. It need not be among those of `spread`."""

    spread: Spread
    seconds: int | None
    others: int

    @property
    def has_enough(self) -> bool:
        return self.others >= ENOUGH

    @property
    def rank(self) -> int:
        return self.spread.rank(self.seconds or 0)

    @property
    def percent_beaten(self) -> int:
        return 100 * self.spread.slower_than(self.seconds or 0) // self.others

    @property
    def players(self) -> int:
        return self.others + 1


def of(attempt: Attempt, finish: Finish | None) -> Comparison | None:
    """With a daily's or a special's listed times, or with any other puzzle's unaided ones."""
    if finish:
        spread, seconds = Spread.of(attempt.puzzle_id), attempt.seconds if finish.solve.is_listable else None
        return Comparison(spread, seconds, spread.players - finish.is_listed)
    if attempt.puzzle.has_times or not pace.is_unaided(attempt):
        return None
    others = pace.unaided().filter(puzzle=attempt.puzzle_id).exclude(player=attempt.player_id)
    times = Counter(ms // 1000 for ms in others.order_by("-pk").values_list("ms", flat=True)[:MOST_UNLISTED])
    among = Comparison(Spread.of_counts(sorted(times.items())), attempt.seconds, times.total())
    return among if among.has_enough else None
