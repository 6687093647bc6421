"""Positions drawn as text, and the puzzles that the generator made earlier."""

import re
from typing import NamedTuple

from benchmarks.rigs.stock import generated
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.levels import Level
from puzzles_app.engine.logic.board import Board
from puzzles_app.engine.logic.solving import steps_from


class Drawing(NamedTuple):
    grid: Grid
    black: frozenset[int]
    white: frozenset[int]
    next_black: tuple[int, ...]
    next_white: tuple[int, ...]


def drawn(text):
    """`#` and `o` are the player's black and white marks; `B` and `W` are what the next step decides."""
    grid, cells = Grid.from_rows(re.split("[/\n]", text)), text.replace("/", " ").split()
    black, white, *decided = (tuple(at for at, cell in enumerate(cells) if cell == sign) for sign in "#oBW")
    return Drawing(grid, frozenset(black), frozenset(white), *decided)


def stored(level):
    """Each stored puzzle of a level, as its grid, its solution and its rung."""
    return [
        (Grid.from_rows(puzzle["grid"]), shading(puzzle["solution"]), Level(puzzle["rung"]))
        for puzzle in generated(level)
    ]


def next_step(grid, black, white, near=None):
    board = Board.of(grid)
    return next(steps_from(board, board.marks(black, white), near), None)
