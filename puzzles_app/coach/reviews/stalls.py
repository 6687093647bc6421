"""An attempt's longest waits for real progress, and the step that ended each.

A dot that follows at once is optional, so placing one is no progress, and leaving one out is no cause.
"""

import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, islice, pairwise
from typing import Any

from django.db.models import prefetch_related_objects

from ...engine import hints
from ...engine.hints.patterns import pattern_of
from ...engine.hints.retracing import Retracing, with_easy_dots
from ...engine.logic import OutOfTime, Step
from ...engine.logic.board import Board
from ...engine.logic.solving import steps_from, timer
from ...models import BLACK, WHITE, Attempt, Review
from ...web import heavy_work
from ...web.limits import Requester
from .. import history
from ..history import MarksAt
from .mark_history import MarkHistory, is_too_long

Found = dict[str, Any]  # one of Review.stalls

STALLS = 3
SHORTEST_MS = 2000
# So many of the longest pauses are looked at. Several may be one stall, with dots placed in between.
PAUSES = 12
# For going through the whole solve, and for each stall.
SECONDS = 1.5


@dataclass(frozen=True)
class Gain:
    """The correct marks of one stroke, as on a `Board`."""

    at: MarksAt
    marks: int


@dataclass(frozen=True)
class Stall:
    """Only Easy dots, and marks that had been taken back, came between `start` and `progress`.

    The last pause ended at `end`.
    """

    start: MarksAt
    end: MarksAt
    progress: Gain

    @property
    def ms(self) -> int:
        return self.end.ms - self.start.ms


def of(attempt: Attempt, requester: Requester | None) -> list[Found]:
    """Longest first. For a `requester` it is heavy work, and may raise a `Refusal`."""
    if not hasattr(attempt, "review"):
        prefetch_related_objects([attempt], "puzzle", "strokes")
        found = heavy_work.run_for(requester, "review", study, attempt)
        attempt.review = Review(attempt=attempt, stalls=found)
        Review.objects.bulk_create([attempt.review], ignore_conflicts=True)
    stalls: list[Found] = attempt.review.stalls
    return stalls


def study(attempt: Attempt) -> list[Found]:
    return [] if is_too_long(attempt) else _Study(attempt).findings()


class _Study:
    def __init__(self, attempt: Attempt) -> None:
        self.puzzle, self.solve = attempt.puzzle, MarkHistory(attempt)
        self.board = board = Board.of(self.puzzle.grid)
        wall = board.layout.mask(self.solve.wall)
        self.solved = wall | (board.layout.all ^ wall) << board.shift
        right = (mark for mark in self.solve.marks if mark.is_right)
        self.gains = [
            Gain(at, self.in_solution([mark.cell for mark in marks]))
            for at, marks in groupby(right, key=lambda mark: mark.made)
        ]
        # A puzzle can be finished during a trial, whose marks then never count as made.
        last = self.solve.positions[-1]
        if missing := wall & ~self.right_marks(last.marks):
            self.gains.append(Gain(last, missing))

    def in_solution(self, cells: list[int]) -> int:
        return self.board.marks(cells, cells) & self.solved ^ self.board.start

    def right_marks(self, marks: str) -> int:
        return self.board.marks(history.cells_of(marks, BLACK), history.cells_of(marks, WHITE)) & self.solved

    def longest_stalls(self) -> list[Stall]:
        moments = [self.solve.positions[0], *(gain.at for gain in self.gains)]
        pauses = [(after.ms - before.ms, place) for place, (before, after) in enumerate(pairwise(moments))]
        stalls: list[Stall] = []
        for place in sorted(place for ms, place in sorted(pauses)[-PAUSES:] if ms >= SHORTEST_MS):
            start, end = moments[place : place + 2]
            if stalls and start.length < stalls[-1].progress.at.length:
                stalls[-1] = replace(stalls[-1], end=end)
                continue
            easy = with_easy_dots(self.board, self.right_marks(start.marks))
            if gain := next((gain for gain in self.gains[place:] if gain.marks & ~easy), None):
                stalls.append(Stall(start, end, Gain(gain.at, gain.marks & ~easy)))
        return sorted(stalls, key=lambda stall: -stall.ms)[:STALLS]

    def findings(self) -> list[Found]:
        stalls, retracing = self.longest_stalls(), Retracing(self.board)
        found, seconds, done = {}, SECONDS, 0
        for stall in sorted(stalls, key=lambda stall: stall.start.length):
            began, self.board.tick = time.monotonic(), timer(seconds)
            with suppress(OutOfTime):
                for gain in self.gains:
                    if done < gain.at.length <= stall.start.length:
                        before = self.solve.positions[gain.at.length - 1]
                        retracing.note(self.right_marks(before.marks), gain.marks)
            seconds, done = seconds - (time.monotonic() - began), stall.progress.at.length
            found[stall] = self.finding(stall, retracing)
        return [found[stall] for stall in stalls]

    def finding(self, stall: Stall, retracing: Retracing) -> Found:
        stood = self.marks_that_stood(stall)
        own = self.right_marks(stood)
        grid, steps = self.puzzle.grid, self.steps(stall, own, retracing)
        step = steps[0] if steps else None
        patterns = list(dict.fromkeys(pattern.code for each in steps if (pattern := pattern_of(grid, each))))
        return {
            "start": stall.start.ms,
            "end": stall.end.ms,
            "marks": history.text_of(self.board, step.before if step else own),
            "added_dots": bool(step and step.before & ~own),
            "had_wrong_mark": bool(self.puzzle.solution and history.wrong_cells(stood, self.solve.wall)),
            "pattern": patterns[0] if patterns else "",
            "other_patterns": patterns[1:],
            "step": step and hints.explain(grid, step).data,
        }

    def marks_that_stood(self, stall: Stall) -> str:
        """For most of the time. Trial marks are left out of a position, so many in a row can be equal."""
        stood: Counter[str] = Counter()
        for position, after in pairwise(self.solve.positions[stall.start.length : stall.end.length + 1]):
            stood[position.marks] += after.ms - position.ms
        return max(stood, key=stood.__getitem__, default=stall.start.marks)

    def steps(self, stall: Stall, own: int, retracing: Retracing) -> list[Step]:
        """Where no step gives the mark, as after a guess or a long trial, the easiest one near it."""
        board, made = self.board, stall.progress.marks
        dots = self.right_marks(self.solve.positions[stall.progress.at.length - 1].marks) & ~own
        board.tick = timer(SECONDS)
        with suppress(OutOfTime):
            near = board.layout.cells(board.covered(made))[0]
            easiest = steps_from(board, with_easy_dots(board, own | retracing.seen), near)
            later = [gain.marks for gain in self.gains if gain.at.length > stall.progress.at.length]
            return retracing.steps(own, dots, [made, *later]) or list(islice(easiest, 1))
        return []
