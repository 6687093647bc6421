"""The steps of a puzzle's walkthrough at which most of a round's players stalled."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db.models import prefetch_related_objects

from puzzles_app.coach import history
from puzzles_app.coach.reviews import groups
from puzzles_app.coach.reviews.mark_history import MarkHistory
from puzzles_app.models import BLACK, Attempt, Puzzle, Round
from puzzles_app.play import attempts
from puzzles_app.web import heavy_work
from puzzles_app.web.limits import Requester

from . import entering, standings

SHOWN = 3

Steps = Sequence[dict[str, Any]]


def of(found: Round, puzzle: Puzzle, steps: Steps, requester: Requester) -> tuple[int, list[tuple[int, int]]]:
    """How many players were looked at, and the worst steps, each by its place and with its count."""
    deadlines = {each.player_id: each.deadline for each in standings.listed(found)}
    own = puzzle.attempts.filter(
        player__in=standings.listed(found).values("player"), is_first=True, on_paper=False
    )
    looked_at = groups.within_work(own.order_by("pk"), puzzle, entering.MOST_PLAYERS)
    prefetch_related_objects(list(looked_at), "puzzle", "strokes")
    played = [
        (attempt, _ms_at(attempt, deadline))
        for attempt in looked_at
        if (deadline := deadlines.get(attempt.player_id)) and attempt.opened_at <= deadline
    ]
    decided = [(step["black"], step["white"]) for step in steps]
    counts = heavy_work.run_for(requester, "review", _count, played, decided)
    return len(played), sorted(counts.items(), key=lambda each: (-each[1], each[0]))[:SHOWN]


def _ms_at(attempt: Attempt, deadline: datetime) -> float:
    """How much of its clock belongs to the round. A player can go on afterwards."""
    if attempt.played_at <= deadline or not attempt.timeline:
        return math.inf
    return attempts.clock_of(attempt).cut(attempts.in_ms(deadline)).ms


def _count(played: list[tuple[Attempt, float]], steps: list[tuple[list[int], list[int]]]) -> Counter[int]:
    """A player stalled at the step that ended a long pause, and at the first that they had not made."""
    step_of = {cell: place for place, (black, white) in enumerate(steps) for cell in (*black, *white)}
    counts: Counter[int] = Counter()
    for attempt, ms in played:
        solve = MarkHistory(attempt, attempt.puzzle.wall)
        solve.positions = [position for position in solve.positions if position.ms <= ms]
        marks = attempt.marks if ms == math.inf else solve.positions[-1].marks
        missing = attempt.puzzle.wall - history.cells_of(marks, BLACK)
        unmade = sorted(step_of[cell] for cell in missing if cell in step_of)[:1]
        counts.update({step_of[cell] for cell in groups.stalled_at(solve) if cell in step_of} | set(unmade))
    return counts
