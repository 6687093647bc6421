"""The next logic step, for a player. A hint is found as data, and worded when it is shown."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from time import monotonic

from .. import exact
from ..bits import each_bit
from ..grid import Grid
from ..levels import Level
from ..logic import OutOfTime, Step
from ..logic.board import Board, Finding, Position
from ..logic.expert import settle
from ..logic.solving import as_step, shading_step, steps_from, timer
from ..logic.techniques import REVEAL
from .cases import as_moves, illustrate
from .data import Data, Reasoning, from_json
from .lengthening import lengthened
from .sentences import middle
from .showing import Hint, show

__all__ = ["Hint", "explain", "from_data", "hint", "hint_past_dots", "reveal", "solve_path"]

# How many cells a Reveal chooses among.
MOST_TRIED = 100
# Steps times cells. Beyond it, as on a huge grid with no dots, a hint is just the first of the dots.
MOST_DOT_WORK = 20_000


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


def hint_past_dots(
    grid: Grid,
    black: Set[int],
    white: Set[int],
    *,
    near: int | None = None,
    seconds: float | None = None,
    solution: Set[int] | None = None,
) -> Hint | None:
    """As `hint`, but Easy steps that only add dots come along with the step that they lead to."""
    deadline = None if seconds is None else monotonic() + seconds
    board = Board.of(grid, timer(seconds))
    start = marks = board.marks(black, white)
    dots: list[Step] = []
    while step := _next_step(grid, board, marks, near, solution, deadline, past_dots=True):
        if step.black or step.technique.rung is not Level.EASY:
            return show(grid, replace(_reasoning(grid, board, step), dots=as_moves(grid, board, start, dots)))
        dots.append(step)
        marks |= board.marks((), step.white)
        if len(dots) * grid.size > MOST_DOT_WORK:
            break
    return explain(grid, dots[0]) if dots else None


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
    while step := _next_step(grid, board, marks, near, solution, deadline):
        yield (given := show(grid, _reasoning(grid, board, step)))
        marks |= board.marks(given.black, given.white)
        near = middle(grid, given.black + given.white)


def _next_step(
    grid: Grid,
    board: Board,
    marks: int,
    near: int | None,
    solution: Set[int] | None,
    deadline: float | None,
    past_dots: bool = False,
) -> Step | None:
    """With `past_dots`, an Easy step that shades a cell comes before one that does not."""
    step = next(steps_from(board, marks, near), None)
    if step and past_dots and step.technique.rung is Level.EASY:
        step = shading_step(board, marks, near) or step
    if step:
        return step
    position = Position(board, marks)
    if not position.grey or any(position.faults()):
        return None
    solution = solution or _only_solution(grid, deadline)
    return _revealed(position, solution, near) if solution else None


def reveal(
    grid: Grid, black: Set[int], white: Set[int], solution: Set[int], *, near: int | None = None
) -> Hint | None:
    """One cell of the solution, with no reason. None if a mark is wrong, or no cell is left."""
    board = Board.of(grid)
    step = _revealed(Position(board, board.marks(black, white)), solution, near)
    return explain(grid, step) if step else None


def explain(grid: Grid, step: Step) -> Hint:
    return show(grid, _reasoning(grid, Board.of(grid), step))


def _reasoning(grid: Grid, board: Board, step: Step) -> Reasoning:
    return illustrate(grid, board, lengthened(board, step))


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
