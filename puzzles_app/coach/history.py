"""An attempt's log as a series of positions, with trial marks told apart from those that the player meant."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..engine.logic.board import Board
from ..models import BLACK, GREY, WHITE, Attempt, Stroke

MOST_TRIALS = 4


@dataclass(frozen=True)
class MarksAt:
    """After `length` strokes, the last of `kind`, and `ms` of play. `marks` has none of an open trial."""

    length: int
    ms: int
    marks: str
    in_trial: bool = False
    kind: str = ""


def cells_of(marks: str, state: str) -> frozenset[int]:
    return frozenset(cell for cell, mark in enumerate(marks) if mark == state)


def text_of(board: Board, marks: int) -> str:
    """A board's marks as an attempt has them."""
    layout = board.layout
    signs = dict.fromkeys(layout.cells(marks & layout.all), BLACK)
    signs |= dict.fromkeys(layout.cells((marks ^ board.start) >> board.shift), WHITE)
    return "".join(signs.get(cell, GREY) for cell in range(layout.width * layout.height))


def wrong_cells(marks: str, wall: frozenset[int]) -> set[int]:
    return {cell for cell, mark in enumerate(marks) if mark != GREY and (mark == BLACK) != (cell in wall)}


def changed_cells(before: str, after: str) -> list[int]:
    return [cell for cell, (old, new) in enumerate(zip(before, after, strict=True)) if old != new]


def positions(attempt: Attempt) -> list[MarksAt]:
    """From the empty grid on, so that a position's place in the list is its `length`."""
    return list(_follow(GREY * len(attempt.marks), attempt.log()))


def _follow(marks: str, log: Iterable[Stroke]) -> Iterator[MarksAt]:
    """Trials begin and end as in Board.apply of static/js/grid/board.js."""
    trials: list[str] = []  # the marks from before each, the outermost first
    # For each stroke that can be undone or redone: if it ended trials, those before it and how many it left.
    done: list[tuple[list[str], int] | None] = []
    undone: list[tuple[list[str], int] | None] = []
    ms = 0
    yield MarksAt(0, 0, marks)
    for length, stroke in enumerate(log, 1):
        kind, left = stroke.kind, _trials_left(trials, marks, stroke)
        if kind == "undo" and done:
            ended = done.pop()
            undone.append(ended and (ended[0], min(ended[1], len(trials))))
            trials = ended[0] if ended else trials
        elif kind == "redo" and undone:
            done.append(ended := undone.pop())
            trials = trials[: ended[1]] if ended else trials
        elif stroke.size and kind not in ("undo", "redo"):
            done.append(None if left is None else (trials, left))
            undone = []
        marks = stroke.applied_to(marks)
        if left is not None:
            trials, undone = trials[:left], []
        if len(trials) < {"trial": 1, "deeper": MOST_TRIALS}.get(kind, 0):
            trials = [*trials, marks]
        # Strokes from two devices, or from before a sign-in, may be stamped out of order.
        ms = max(ms, stroke.at)
        yield MarksAt(length, ms, trials[0] if trials else marks, bool(trials), kind)


def _trials_left(trials: list[str], marks: str, stroke: Stroke) -> int | None:
    """How many stay open after a stroke that ends some."""
    if trials and stroke.kind in ("keep", "drop", "fail"):
        return len(trials) - 1
    for depth, before in enumerate(trials if stroke.kind == "rewind" else ()):
        if any(before[cell] == marks[cell] for cell in stroke.cells):
            return depth
    return None
