"""How others fared at a setter's puzzle, in sums that single nobody out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import TypeVar

from django.db.models import Min, Q, QuerySet, prefetch_related_objects
from django.utils import timezone

from puzzles_app.coach.reviews import groups
from puzzles_app.coach.reviews.mark_history import MarkHistory
from puzzles_app.models import Attempt, Puzzle
from puzzles_app.web import heavy_work
from puzzles_app.web.limits import Requester

from ..boards.spread import Spread

T = TypeVar("T")

# Players are added this many at a time. Otherwise a setter who looks after each would learn that one's part.
GROUP = 5
# A cell shows on a map once this many players have had trouble with it.
FEWEST_AT_A_CELL = 2
# An unfinished attempt counts once it has been left for this long.
LEFT_AFTER = timedelta(hours=1)
# The maps take the first attempts, up to this many.
MOST_MAPPED = 200


def first_attempts(puzzle: Puzzle) -> QuerySet[Attempt]:
    """Of each player but its setter, the first in which they did anything."""
    begun = puzzle.attempts.exclude(Attempt.UNTOUCHED).exclude(status=Attempt.Status.DROPPED)
    firsts = begun.exclude(player=puzzle.setter_id).values("player").annotate(first=Min("pk")).values("first")
    return Attempt.objects.filter(pk__in=firsts)


def _whole_groups(items: Sequence[T]) -> Sequence[T]:
    return items[: len(items) // GROUP * GROUP]


def spread(puzzle: Puzzle) -> Spread | None:
    solves = first_attempts(puzzle).filter(
        status=Attempt.Status.FINISHED, gave_up=False, on_paper=False, time_known=True
    )
    times = _whole_groups(list(solves.order_by("finished_at", "pk").values_list("ms", flat=True)))
    return Spread.of_counts(sorted(Counter(ms // 1000 for ms in times).items())) if times else None


def maps(puzzle: Puzzle, requester: Requester) -> tuple[int, dict[int, int], dict[int, int]]:
    """How many players they show, and by cell how many of them stalled there and went wrong there."""
    is_over = (
        Q(status=Attempt.Status.FINISHED) | Q(gave_up=True) | Q(played_at__lt=timezone.now() - LEFT_AFTER)
    )
    over = first_attempts(puzzle).filter(is_over).order_by("played_at", "pk")
    attempts = _whole_groups(groups.within_work(over, puzzle, MOST_MAPPED)) if puzzle.solution else []
    if not attempts:
        return 0, {}, {}
    prefetch_related_objects(list(attempts), "puzzle", "strokes")
    return len(attempts), *heavy_work.run_for(requester, "review", _trouble, attempts)


def _trouble(attempts: Sequence[Attempt]) -> tuple[dict[int, int], dict[int, int]]:
    histories = [(attempt, MarkHistory(attempt, attempt.puzzle.wall)) for attempt in attempts]
    return (
        _shared(_stalled_at(history, has_left=attempt.is_open) for attempt, history in histories),
        _shared(
            {cell for wrong in history.wrong_marks() for cell in wrong.cells} for _, history in histories
        ),
    )


def _stalled_at(history: MarkHistory, *, has_left: bool) -> set[int]:
    """With the last right mark of a player who did not finish."""
    right = [mark.cell for mark in history.marks if mark.is_right]
    return groups.stalled_at(history) | set(right[-1:] if has_left else ())


def _shared(each_players_cells: Iterable[set[int]]) -> dict[int, int]:
    counts = Counter(cell for cells in each_players_cells for cell in cells)
    return {cell: count for cell, count in counts.most_common() if count >= FEWEST_AT_A_CELL}
