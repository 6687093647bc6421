"""The next logic step, for a player. A hint is found as data, and worded when it is shown."""

from collections.abc import Iterable, Iterator, Set
from time import monotonic

from .. import exact
from ..bits import each_bit
from ..grid import Grid
from ..logic import OutOfTime, Step
from ..logic.board import Board, Finding, Position
from ..logic.expert import settle
from ..logic.solving import as_step, steps_from, timer
from ..logic.techniques import REVEAL
from .cases import illustrate
from .data import Data, from_json
from .lengthening import lengthened
from .sentences import middle
from .showing import Hint, show

__all__ = ["Hint", "explain", "from_data", "hint", "reveal", "solve_path"]

# How many cells a Reveal chooses among.
MOST_TRIED = 100


def hint(
    grid: Grid,
    black: Set[int],
    white: Set[int],
    *,
    near: int | None = None,
    seconds: float | None = None,
    solution: Set[int] | None = None,
) -> Hint | None:
    """The easiest step from a player's marks, and of equals the nearest to `near`.

    Where there is none, it reveals a cell of `solution`, which it finds itself if the grid has exactly one.
    None if that fails too, or if the marks break a rule. Raises `OutOfTime` after `seconds`.
    """
    return next(solve_path(grid, black, white, near=near, seconds=seconds, solution=solution), None)


def solve_path(
    grid: Grid,
    black: Iterable[int] = (),
    white: Iterable[int] = (),
    *,
    near: int | None = None,
    seconds: float | None = None,
    solution: Set[int] | None = None,
) -> Iterator[Hint]:
    """Hint after hint, from these marks to the end. `seconds` is for the whole path."""
    deadline = None if seconds is None else monotonic() + seconds
    board = Board.of(grid, timer(seconds))
    marks = board.marks(black, white)
    while True:
        if step := next(steps_from(board, marks, near), None):
            step = lengthened(board, step)
        else:
            position = Position(board, marks)
            if not position.grey or any(position.faults()):
                return
            solution = solution or _only_solution(grid, deadline)
            if not solution or not (step := _revealed(position, solution, near)):
                return
        yield show(grid, illustrate(grid, board, step))
        marks |= board.marks(step.black, step.white)
        near = middle(grid, step.black + step.white)


def reveal(
    grid: Grid, black: Set[int], white: Set[int], solution: Set[int], *, near: int | None = None
) -> Hint | None:
    """One cell of the solution, with no reason. None if a mark is wrong, or no cell is left."""
    board = Board.of(grid)
    step = _revealed(Position(board, board.marks(black, white)), solution, near)
    return explain(grid, step) if step else None


def explain(grid: Grid, step: Step) -> Hint:
    return show(grid, illustrate(grid, Board.of(grid), step))


def from_data(grid: Grid, data: Data) -> Hint:
    """A hint from its stored `data`, in the reader's language."""
    return show(grid, from_json(data))


def _only_solution(grid: Grid, deadline: float | None) -> frozenset[int] | None:
    verdict = exact.solve(grid, seconds=None if deadline is None else deadline - monotonic())
    if verdict.solutions is None and deadline is not None and monotonic() >= deadline:
        raise OutOfTime("No solution to reveal was found in time.")
    return verdict.solution if verdict.solutions == 1 else None


def _revealed(position: Position, solution: Set[int], near: int | None) -> Step | None:
    """Of the grey cells nearest in row order, the one from which Easy steps go furthest."""
    board, wall = position.board, position.layout.mask(solution)
    solved = wall | (position.layout.all ^ wall) << board.shift
    if position.marks & ~solved or not position.grey:
        return None
    nearest = sorted(
        each_bit(solved ^ position.marks), key=lambda mark: abs(_cell(board, mark) - (near or 0))
    )
    best = max(nearest[:MOST_TRIED], key=lambda mark: settle(board, position.marks | mark).bit_count())
    return as_step(board, REVEAL.find, Finding(0, best), position.marks)


def _cell(board: Board, mark: int) -> int:
    return board.layout.cells(board.covered(mark))[0]
