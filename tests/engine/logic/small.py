"""Small positions under every variation."""

import itertools
from dataclasses import replace
from functools import cache

from puzzles_app.engine.bits import Layout
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.logic.board import Board, Position
from puzzles_app.engine.variations import CLASSIC, SQUARE

from ..brute_force import is_wall


@cache
def every_wall(width, height, rules=CLASSIC):
    if (rules.shapes, rules.joined) != (CLASSIC.shapes, CLASSIC.joined):
        cells = set(itertools.product(range(height), range(width)))
        blacks = ((wall, {divmod(cell, width) for cell in wall}) for wall in every_wall(width, height))
        return [wall for wall, black in blacks if is_wall(rules.code, black, cells - black)]
    return _classic_walls(width, height)


@cache
def _classic_walls(width, height):
    layout = Layout(width, height)
    rows = [[row << y * layout.row_bits for row in range(1 << width)] for y in range(height)]
    return [
        frozenset(layout.cells(mask))
        for mask in map(sum, itertools.product(*rows))
        if mask and not layout.filled(SQUARE, mask) and layout.flood(mask & -mask, mask) == mask
    ]


def with_clues(blank, wall, places, chance):
    clues = list(blank.clues)
    for cell in places:
        ring = blank.ring_of(cell, wall)
        clue = chance.choice(blank.rules.clues(ring, blank.outside(cell)))
        clues[cell] = (
            clue[:-1] + "?" if blank.rules.runs(ring, blank.outside(cell)) and chance.random() < 0.1 else clue
        )
    return replace(blank, clues=tuple(clues))


def random_position(chance, rules=CLASSIC):
    """A small grid, usually with many solutions, and some marks from one of them."""
    width, height = chance.choice([(4, 4), (4, 4), (4, 4), (5, 3), (3, 4), (2, 3), (5, 1)])
    wall = chance.choice(every_wall(width, height, rules))
    blank = Grid(width, height, ("",) * (width * height), rules)
    others = sorted(set(range(blank.size)) - wall)
    grid = with_clues(blank, wall, chance.sample(others, min(len(others), chance.randint(1, 3))), chance)
    marked = {cell for cell in range(grid.size) if not grid.clues[cell] and chance.random() < 0.15}
    return grid, marked & wall, marked - wall


def position_of(grid, black, white):
    board = Board.of(grid)
    return Position(board, board.marks(black, white))
