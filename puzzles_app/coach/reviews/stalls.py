"""The step that was there to be found in each of an attempt's longest stalls."""

from typing import Any

from ...engine.hints import Hint
from ...engine.levels import Level
from ...models import BLACK, GREY, WHITE, Attempt, Review
from ...web.limits import Requester
from ...web.refusals import Refusal
from .. import hints, history
from .long_logs import compute
from .mark_history import MarkHistory, Stall, is_too_long

Found = dict[str, Any]  # one of Review.stalls


def of(attempt: Attempt, requester: Requester) -> list[Found]:
    """Longest first. Raises a `Refusal` if the server cannot think about it now."""
    if not hasattr(attempt, "review"):
        longest = compute(_longest, attempt, requester)
        stalls = [_study(attempt, stall, requester) for stall in longest]
        attempt.review = Review(attempt=attempt, stalls=stalls)
        Review.objects.bulk_create([attempt.review], ignore_conflicts=True)
    found: list[Found] = attempt.review.stalls
    return found


def _longest(attempt: Attempt) -> list[Stall]:
    return [] if is_too_long(attempt) else MarkHistory(attempt).longest_stalls()


def _study(attempt: Attempt, stall: Stall, requester: Requester) -> Found:
    wall = attempt.cells(BLACK)
    wrong = history.wrong_cells(stall.marks, wall)
    marks = [GREY if cell in wrong else mark for cell, mark in enumerate(stall.marks)]
    # To a player who leaves white cells grey, a step that only adds dots was no step at all.
    skips_dots = 2 * attempt.marks.count(WHITE) < attempt.puzzle.free_cells - len(wall)
    has_added_dots = False
    while step := _step(attempt, "".join(marks), stall.cell, requester):
        if not skips_dots or step.black or step.rung is not Level.EASY or stall.cell in step.white:
            break
        has_added_dots = True
        for cell in step.white:
            marks[cell] = WHITE
    return {
        "start": stall.start,
        "end": stall.end,
        "marks": "".join(marks),
        "added_dots": has_added_dots,
        "had_wrong_mark": bool(wrong and attempt.puzzle.solution),
        "pattern": step.pattern if step else "",
        "step": step and step.data,
    }


def _step(attempt: Attempt, marks: str, near: int, requester: Requester) -> Hint | None:
    try:
        return hints.next_step(attempt.puzzle, marks, near, requester)
    except Refusal as refusal:
        if refusal.code != "no_hint":
            raise
        return None
