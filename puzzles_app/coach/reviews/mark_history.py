"""Where the time of a finished attempt went: its stalls and its wrong marks."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ...models import BLACK, GREY, Attempt
from .. import history
from ..history import MarksAt

# A mark that the very next stroke changes within this time was on its way to another colour.
PASSING_MS = 2000
SHORTEST_STALL_MS = 2000
STALLS = 3
# Cells changed, far above real play. It bounds the time and memory of a review.
MOST_CHANGES = 50_000


@dataclass
class Mark:
    """One cell's colour, from the position in which it was `made` to that in which it was `changed`."""

    cell: int
    is_right: bool
    made: MarksAt
    changed: MarksAt | None = None

    @property
    def was_passing(self) -> bool:
        if self.changed is None:
            return False
        return self.changed.length == self.made.length + 1 and self.changed.ms - self.made.ms < PASSING_MS


@dataclass(frozen=True)
class Stall:
    """A time with no new correct mark. `marks` stood for most of it, and a mark on `cell` ended it."""

    start: int
    end: int
    marks: str
    cell: int


@dataclass(frozen=True)
class WrongMarks:
    """Those of one stroke. `fixed` is the position in which the last of them was changed."""

    cells: list[int]
    made: MarksAt
    fixed: MarksAt

    @property
    def ms(self) -> int:
        return self.fixed.ms - self.made.ms


def is_too_long(attempt: Attempt) -> bool:
    return sum(len(stroke.cells) for stroke in attempt.log()) > MOST_CHANGES


class MarkHistory:
    def __init__(self, attempt: Attempt, wall: frozenset[int] | None = None) -> None:
        """An unfinished attempt needs to be told the `wall`."""
        self.positions = history.positions(attempt)
        self.wall = wall or attempt.cells(BLACK)
        # Where a pasted puzzle has other solutions, a mark that was taken back may have been right.
        self.is_only_solution = bool(attempt.puzzle.solution)

    @property
    def ms(self) -> int:
        return self.positions[-1].ms

    @cached_property
    def marks(self) -> list[Mark]:
        """In the order in which they were made."""
        marks: list[Mark] = []
        standing: dict[int, Mark] = {}
        for before, after in pairwise(self.positions):
            for cell in history.changed_cells(before.marks, after.marks):
                if cell in standing:
                    standing.pop(cell).changed = after
                if after.marks[cell] != GREY:
                    standing[cell] = Mark(cell, (after.marks[cell] == BLACK) == (cell in self.wall), after)
                    marks.append(standing[cell])
        return [mark for mark in marks if not mark.was_passing]

    def longest_stalls(self) -> list[Stall]:
        stalls, start = [], self.positions[0]
        for mark in self.marks:
            if mark.is_right and mark.made is not start:
                stalls.append(self._stall(start, mark.made, mark.cell))
                start = mark.made
        # A puzzle can be finished during a trial, whose marks then never count as made.
        last = self.positions[-1]
        if missing := self.wall - history.cells_of(last.marks, BLACK):
            stalls.append(self._stall(start, last, min(missing)))
        stalls.sort(key=lambda stall: stall.start - stall.end)
        return [stall for stall in stalls[:STALLS] if stall.end - stall.start >= SHORTEST_STALL_MS]

    def _stall(self, start: MarksAt, end: MarksAt, cell: int) -> Stall:
        # Trial marks are left out of a position, so many in a row can show the same.
        stood: Counter[str] = Counter()
        for position, after in pairwise(self.positions[start.length : end.length + 1]):
            stood[position.marks] += after.ms - position.ms
        return Stall(start.ms, end.ms, max(stood, key=stood.__getitem__, default=start.marks), cell)

    def wrong_marks(self) -> list[WrongMarks]:
        by_stroke = defaultdict(list)
        for mark in self.marks if self.is_only_solution else ():
            if not mark.is_right:
                by_stroke[mark.made].append(mark)
        last = self.positions[-1]
        return [
            WrongMarks(
                [mark.cell for mark in marks],
                made,
                max((mark.changed or last for mark in marks), key=lambda position: position.length),
            )
            for made, marks in by_stroke.items()
        ]

    def taken_back(self, wrong: WrongMarks) -> int:
        """How many later marks had gone again by the time that these were fixed."""
        first, last = wrong.made.length, wrong.fixed.length
        return sum(
            mark.changed is not None and first < mark.made.length and mark.changed.length <= last
            for mark in self.marks
        )

    def progress(self, points: int) -> list[float]:
        """The share of the wall that was in place, at evenly spaced times from the start to the finish."""
        shares, place = [], 0
        for point in range(points - 1):
            time = self.ms * point / (points - 1)
            while place + 1 < len(self.positions) and self.positions[place + 1].ms <= time:
                place += 1
            shares.append(
                len(self.wall & history.cells_of(self.positions[place].marks, BLACK)) / len(self.wall)
            )
        return [*shares, 1]
