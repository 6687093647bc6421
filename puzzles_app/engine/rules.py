"""The rules: which one a shading breaks, and where."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from enum import StrEnum

from .bits import Layout
from .clues import rings
from .grid import Grid


class Rule(StrEnum):
    BLACK_CLUE = "black-clue"
    SQUARE = "square"
    CLUE = "clue"
    JOINED = "joined"
    NO_WALL = "no-wall"


@dataclass(frozen=True)
class Breach:
    """`cells` is the clue, the 2x2, or the piece of wall that is cut off."""

    rule: Rule
    cells: tuple[int, ...]
    message: str


def breaches(grid: Grid, black: Set[int], white: Set[int] | None = None) -> Iterator[Breach]:
    """Every rule that is broken, whatever becomes of the grey cells.

    Without `white` the shading is taken as finished: each cell that is not black is white.
    """
    layout = Layout(grid.width, grid.height)
    clue_cells = grid.clue_cells
    wall = layout.mask(black)
    grey = 0 if white is None else layout.all & ~(wall | layout.mask(white) | layout.mask(clue_cells))

    for cell in clue_cells:
        if cell in black:
            yield Breach(Rule.BLACK_CLUE, (cell,), f"The clue at {grid.place(cell)} cannot be black.")
    for cell in layout.cells(layout.squares(wall)):
        square = (cell, cell + 1, cell + grid.width, cell + grid.width + 1)
        yield Breach(Rule.SQUARE, square, f"The 2x2 square at {grid.place(cell)} is all black.")
    for cell in clue_cells:
        around = [0 if near is None else layout.bit(near) for near in grid.ring(cell)]
        shaded = sum(1 << place for place, bit in enumerate(around) if bit & wall)
        undecided = sum(1 << place for place, bit in enumerate(around) if bit & grey)
        if not any(ring & ~undecided == shaded for ring in rings(grid.clues[cell])):
            clue = " ".join(grid.clues[cell])
            yield Breach(Rule.CLUE, (cell,), f"The {clue} at {grid.place(cell)} is not met.")
    if not wall | grey:
        yield Breach(Rule.NO_WALL, (), "The wall needs at least one black cell.")
    # The area that holds the most wall (the first, among equals) counts as the wall; the others are cut off.
    parts = [area & wall for area in layout.pieces(wall | grey) if area & wall]
    for part in sorted(parts, key=int.bit_count, reverse=True)[1:]:
        cells = tuple(layout.cells(part))
        yield Breach(Rule.JOINED, cells, f"The wall at {grid.place(cells[0])} is cut off from the rest.")


def is_solved(grid: Grid, black: Set[int]) -> bool:
    return next(breaches(grid, black), None) is None
