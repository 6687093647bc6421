"""An attempt's log as a series of positions, with trial marks told apart from those that the player meant."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..models import BLACK, GREY, Attempt, Stroke


@dataclass(frozen=True)
class MarksAt:
    """After `length` strokes and `ms` of play. `marks` leaves out those of an open trial."""

    length: int
    ms: int
    marks: str
    in_trial: bool = False


def cells_of(marks: str, state: str) -> frozenset[int]:
    return frozenset(cell for cell, mark in enumerate(marks) if mark == state)


def wrong_cells(marks: str, wall: frozenset[int]) -> set[int]:
    return {cell for cell, mark in enumerate(marks) if mark != GREY and (mark == BLACK) != (cell in wall)}


def changed_cells(before: str, after: str) -> list[int]:
    return [cell for cell, (old, new) in enumerate(zip(before, after, strict=True)) if old != new]


def positions(attempt: Attempt) -> list[MarksAt]:
    """From the empty grid on, so that a position's place in the list is its `length`."""
    return list(_follow(GREY * len(attempt.marks), attempt.log()))


def _follow(marks: str, log: Iterable[Stroke]) -> Iterator[MarksAt]:
    """Trials begin and end as in Board.apply of static/js/grid/board.js."""
    trial: str | None = None  # the marks from before it
    # For each stroke that can be undone or redone, the trial that it ended.
    done: list[str | None] = []
    undone: list[str | None] = []
    ms = 0
    yield MarksAt(0, 0, marks)
    for length, stroke in enumerate(log, 1):
        cells = [cell for cells in stroke.changes.values() for cell in cells]
        ends = stroke.kind in ("keep", "drop")
        if stroke.kind == "rewind" and trial:
            ends = any(trial[cell] == marks[cell] for cell in cells)
        if stroke.kind == "undo" and done:
            undone.append(done.pop())
            trial = undone[-1] or trial
        elif stroke.kind == "redo" and undone:
            done.append(undone.pop())
            ends = done[-1] is not None
        elif cells:
            done.append(trial if ends else None)
            undone = []
        marks = stroke.applied_to(marks)
        if stroke.kind == "trial":
            trial = trial or marks
        if ends:
            trial = None
        # Strokes from two devices, or from before a sign-in, may be stamped out of order.
        ms = max(ms, stroke.at)
        yield MarksAt(length, ms, trial or marks, in_trial=trial is not None)
