"""The checker: which rule a shading breaks, and where."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from .bits import Layout, each_bit
from .grid import Grid
from .language import gettext, gettext_noop
from .variations import JOINING, Colour, Rule

MESSAGES = {
    Rule.BLACK_CLUE: gettext_noop("The clue at row %(row)s, column %(column)s cannot be black."),
    Rule.SQUARE: gettext_noop("The 2x2 square at row %(row)s, column %(column)s is all black."),
    Rule.LINE: gettext_noop("Four black cells stand in a line from row %(row)s, column %(column)s."),
    Rule.WHITE_SQUARE: gettext_noop("The 2x2 square at row %(row)s, column %(column)s is all white."),
    Rule.CLUE: gettext_noop("The %(clue)s at row %(row)s, column %(column)s is not met."),
    Rule.JOINED: gettext_noop("The wall at row %(row)s, column %(column)s is cut off from the rest."),
    Rule.WHITE_JOINED: gettext_noop(
        "The white area at row %(row)s, column %(column)s is cut off from the rest."
    ),
    Rule.NO_WALL: gettext_noop("The wall needs at least one black cell."),
}


class Breach(NamedTuple):
    """`cells` is the clue, the forbidden shape, or the piece that is cut off."""

    rule: Rule
    cells: tuple[int, ...]

    def message(self, grid: Grid) -> str:
        cell = self.cells[0] if self.cells else 0
        y, x = divmod(cell, grid.width)
        return gettext(MESSAGES[self.rule]) % {
            "row": y + 1,
            "column": x + 1,
            "clue": " ".join(grid.clues[cell]),
        }


def breaches(grid: Grid, black: Set[int], white: Set[int] | None = None) -> Iterator[Breach]:
    """Every rule that is broken, whatever becomes of the grey cells.

    Without `white` the shading is taken as finished: each cell that is not black is white.
    """
    layout = Layout(grid.width, grid.height)
    clue_cells = grid.clue_cells
    wall = layout.mask(black)
    grey = 0 if white is None else layout.all & ~(wall | layout.mask(white) | layout.mask(clue_cells))
    coloured = {Colour.BLACK: wall, Colour.WHITE: layout.all & ~(wall | grey)}

    for cell in clue_cells:
        if cell in black:
            yield Breach(Rule.BLACK_CLUE, (cell,))

    for shape in grid.rules.shapes:
        for corner in each_bit(layout.filled(shape, coloured[shape.colour])):
            yield Breach(shape.rule, tuple(layout.cells(layout.spread(shape, corner))))

    for cell in clue_cells:
        around = [0 if near is None else layout.bit(near) for near in grid.ring(cell)]
        shaded = sum(1 << place for place, bit in enumerate(around) if bit & wall)
        undecided = sum(1 << place for place, bit in enumerate(around) if bit & grey)
        if not any(
            ring & ~undecided == shaded for ring in grid.rules.rings(grid.clues[cell], grid.outside(cell))
        ):
            yield Breach(Rule.CLUE, (cell,))

    if not wall | grey:
        yield Breach(Rule.NO_WALL, ())
    for colour in grid.rules.joined:
        own = coloured[colour]
        # The area that holds the most of the colour (the first, among equals) stays; the others are cut off.
        parts = [area & own for area in layout.pieces(own | grey) if area & own]
        for part in sorted(parts, key=int.bit_count, reverse=True)[1:]:
            yield Breach(JOINING[colour], tuple(layout.cells(part)))


def is_solved(grid: Grid, black: Set[int]) -> bool:
    return not any(breaches(grid, black))
