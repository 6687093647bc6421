"""The marks of a finished attempt, right and wrong, and when each was made."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ...models import BLACK, GREY, WHITE, Attempt, Stroke
from .. import history
from ..history import MarksAt

# A click that comes within this time of the last goes on through the cycle of colours.
PASSING_MS = 2000
# Cells changed, far above real play. It bounds the time and memory of a review.
MOST_CHANGES = 50_000


@dataclass
class Mark:
    """One cell's colour, from the position in which it was `made` to that in which it was `changed`."""

    cell: int
    is_right: bool
    made: MarksAt
    was: str
    changed: MarksAt | None = None

    def was_clicked_on_to(self, colour: str) -> bool:
        return (
            self.was_brief
            and self.changed is not None
            and (self.changed.kind, self.changed.marks[self.cell]) == (Stroke.Kind.MARK, colour)
        )

    @property
    def was_brief(self) -> bool:
        if self.changed is None:
            return False
        return self.changed.length == self.made.length + 1 and self.changed.ms - self.made.ms < PASSING_MS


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
                    is_right = (after.marks[cell] == BLACK) == (cell in self.wall)
                    standing[cell] = Mark(cell, is_right, after, before.marks[cell])
                    marks.append(standing[cell])
        # A black cell is cleared by way of white, and a dot that stays is placed by way of black.
        cleared = {
            (mark.cell, mark.made.length)
            for mark in marks
            if mark.was == BLACK and mark.was_clicked_on_to(GREY)
        }

        passed = {
            mark.made.length
            for mark in marks
            if mark.was_clicked_on_to(WHITE) and (mark.cell, mark.made.length + 1) not in cleared
        }

        def was_passing(mark: Mark) -> bool:
            """With such a black cell go the automatic dots that came with it."""
            is_on_its_way = mark.made.length in passed or (mark.cell, mark.made.length) in cleared
            return mark.was_brief and (mark.is_right or is_on_its_way)

        return [mark for mark in marks if not was_passing(mark)]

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
