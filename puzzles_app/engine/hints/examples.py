"""A pattern's drawing as a position, with the hint that it gives."""

from functools import cache
from typing import NamedTuple

from ..grid import Grid
from ..logic.board import Board, Position
from ..logic.solving import as_step
from . import explain, from_data
from .data import Data
from .pattern import Pattern
from .patterns import pattern_of
from .showing import Hint


class Example(NamedTuple):
    """Its grid may have many solutions."""

    grid: Grid
    black: frozenset[int]
    white: frozenset[int]
    hint: Hint


def example(pattern: Pattern) -> Example:
    """In the reader's language."""
    grid, black, white, data = _drawn(pattern)
    return Example(grid, black, white, from_data(grid, data))


@cache
def _drawn(pattern: Pattern) -> tuple[Grid, frozenset[int], frozenset[int], Data]:
    rows = pattern.drawing.split("/")
    grid, signs = Grid.from_rows(rows, pattern.rules), " ".join(rows).split()
    black, white = (frozenset(cell for cell, sign in enumerate(signs) if sign == mark) for mark in "#o")
    board = Board.of(grid)
    position = Position(board, board.marks(black, white))
    for technique in pattern.techniques:
        for finding in sorted(technique.find(position), key=lambda finding: finding.strain):
            step = as_step(board, technique.find, finding, position.marks)
            if pattern_of(grid, step) is pattern and signs.index("*") in step.black + step.white:
                return grid, black, white, explain(grid, step).data
    raise ValueError(f"The drawing of {pattern.code} does not show it.")
