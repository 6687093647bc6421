"""The part of the grid that a picture must show for its words to be checked."""

from collections.abc import Sequence
from dataclasses import replace

from ..logic import Step
from ..logic.board import Board, Position
from ..logic.techniques import BRIDGE, ONE_WAY_OUT, TWO_WAYS_OUT
from ..variations import JOINING, Rule
from .data import Case, Window

# Up to this size, the pictures of a step show the same cells, which makes them easy to compare.
LONGEST_SHARED_SIDE = 6


def framed(board: Board, step: Step, cases: Sequence[Case]) -> tuple[Case, ...]:
    own = _of_step(board, step)
    needed = [own | _of_case(board, step.before, case) for case in cases]
    shared = 0
    for cells in needed:
        shared |= cells
    if cases and max(_around(board, shared)[2:]) <= LONGEST_SHARED_SIDE:
        needed = [shared] * len(cases)
    return tuple(
        replace(case, window=_around(board, cells)) for case, cells in zip(cases, needed, strict=True)
    )


def _of_step(board: Board, step: Step) -> int:
    layout = board.layout
    clues = layout.mask(cell for cell in (step.clue, step.other) if cell is not None)
    cells = layout.mask(step.black + step.white) | layout.around(clues)
    if step.clue is None:
        cells |= (rests := layout.mask(step.cells))
        if step.technique in (ONE_WAY_OUT, TWO_WAYS_OUT):
            cells |= layout.beside(rests)
        if step.technique is BRIDGE:
            crossed = board.marks(step.white, step.black)
            cells |= _reach(board, step.before | crossed, step.rule, rests)
    return cells


def _of_case(board: Board, before: int, case: Case) -> int:
    layout, marks = board.layout, before | board.marks(case.black, case.white)
    cells = layout.mask(case.black + case.white) | (fault := layout.mask(case.broken_at))
    for move in case.chain:
        cells |= _of_step(board, move.step)
        marks |= board.marks(move.step.black, move.step.white)
    if case.broken is Rule.CLUE:
        cells |= layout.around(fault)
    if case.broken in JOINING.values():
        cells |= _reach(board, marks, case.broken, fault)
    return cells


def _reach(board: Board, marks: int, rule: Rule | None, piece: int) -> int:
    """Wherever a piece could still grow, and the cells that enclose that."""
    position = Position(board, marks)
    area = board.layout.flood(piece, position.grey | position.own(board.shift * (rule is Rule.WHITE_JOINED)))
    return area | board.layout.beside(area)


def _around(board: Board, cells: int) -> Window:
    rows, columns = zip(
        *(divmod(cell, board.layout.width) for cell in board.layout.cells(cells)), strict=True
    )
    return min(rows), min(columns), max(rows) - min(rows) + 1, max(columns) - min(columns) + 1
