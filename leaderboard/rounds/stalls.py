"""The steps of a puzzle's walkthrough at which most of a round's players stalled."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db.models import prefetch_related_objects

from puzzles_app.coach.reviews import groups
from puzzles_app.coach.reviews.mark_history import MarkHistory
from puzzles_app.models import BLACK, Attempt, Puzzle, Round
from puzzles_app.web import heavy_work
from puzzles_app.web.limits import Requester

from . import entering, standings

SHOWN = 3

Steps = Sequence[dict[str, Any]]


def of(found: Round, puzzle: Puzzle, steps: Steps, requester: Requester) -> tuple[int, list[tuple[int, int]]]:
    """How many players were looked at, and the worst steps, each by its place and with its count."""
    own = puzzle.attempts.filter(
        player__in=standings.listed(found).values("player"), is_first=True, on_paper=False
    )
    attempts = groups.within_work(
        own.exclude(status=Attempt.Status.DROPPED).order_by("pk"), puzzle, entering.MOST_PLAYERS
    )
    prefetch_related_objects(list(attempts), "puzzle", "strokes")
    decided = [(step["black"], step["white"]) for step in steps]
    counts = heavy_work.run_for(requester, "review", _count, attempts, decided)
    return len(attempts), sorted(counts.items(), key=lambda each: (-each[1], each[0]))[:SHOWN]


def _count(attempts: Sequence[Attempt], steps: list[tuple[list[int], list[int]]]) -> Counter[int]:
    """A player stalled at the step that ended a long pause, and at the first that they never made."""
    step_of = {cell: place for place, (black, white) in enumerate(steps) for cell in (*black, *white)}
    counts: Counter[int] = Counter()
    for attempt in attempts:
        history = MarkHistory(attempt, attempt.puzzle.wall)
        missing = attempt.puzzle.wall - attempt.cells(BLACK)
        unmade = sorted(step_of[cell] for cell in missing if cell in step_of)[:1]
        counts.update({step_of[cell] for cell in groups.stalled_at(history) if cell in step_of} | set(unmade))
    return counts
