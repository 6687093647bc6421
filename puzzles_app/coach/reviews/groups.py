"""Going through many players' attempts at one puzzle, finished or not."""

from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile

from django.db.models import QuerySet

from ...models import Attempt, Puzzle
from .mark_history import MarkHistory

# Of each player, the longest pauses that last at least so long are stalls.
STALLS = 3
SHORTEST_STALL_MS = 10_000
# About two seconds' work, in strokes times cells. No attempt may take more than a fifth of it.
MOST_WORK = 3_000_000
FEWEST = 5


def within_work(attempts: QuerySet[Attempt], puzzle: Puzzle, most: int) -> Sequence[Attempt]:
    """The first of them that have strokes, as many as there is time for."""
    found = list(attempts.filter(stroke_count__range=(1, MOST_WORK // FEWEST // puzzle.grid.size))[:most])
    work = accumulate(attempt.stroke_count * len(attempt.marks) for attempt in found)
    return found[: len(list(takewhile(lambda total: total <= MOST_WORK, work)))]


def stalled_at(history: MarkHistory) -> set[int]:
    """The cells of the right marks that ended the longest pauses."""
    right = [mark for mark in history.marks if mark.is_right]
    pauses = sorted((after.made.ms - before.made.ms, after.cell) for before, after in pairwise(right))
    return {cell for ms, cell in pauses[-STALLS:] if ms >= SHORTEST_STALL_MS}
