"""The cells that shifts and masks alone decide, so that the search starts on a smaller board."""

from dataclasses import dataclass
from functools import lru_cache

from ..bits import Layout, rings_laid_out
from ..grid import Grid
from ..variations import Colour, Rules
from .allowance import Allowance


@dataclass(frozen=True)
class Start:
    """`clues` holds each clue that is still open, with the place of its bit.

    `edges` has by place the part of a ring that is outside the grid, where the rules make that matter.
    """

    black: int
    grey: int
    clues: list[tuple[str, int]]
    rules: Rules
    edges: dict[int, int]


@lru_cache(maxsize=1024)
def _windows(rules: Rules, clue: str, outside: int, row_bits: int) -> list[int]:
    return [rings_laid_out(row_bits)[ring] for ring in rules.rings(clue, outside)]


def settle(grid: Grid, layout: Layout, allowance: Allowance, black: int = 0, white: int = 0) -> Start | None:
    """Apply the clues and the forbidden shapes until nothing changes; None if one is broken."""
    rules, row_bits = grid.rules, layout.row_bits
    corner = row_bits + 1
    ring = rings_laid_out(row_bits)[255]
    edges = {}
    # Each open clue, its place, its remaining placements, and its ring's grey cells when last looked at.
    pending = []
    for cell, clue in enumerate(grid.clues):
        if clue:
            place = cell + cell // grid.width
            white |= 1 << place
            if rules.counts is Colour.WHITE:
                edges[place] = grid.outside(cell)
            pending.append((clue, place, _windows(rules, clue, edges.get(place, 0), row_bits), -1))
    if black & white:
        return None
    grey = layout.all & ~(black | white)

    while True:
        allowance.spend()
        before = grey
        still_open = []
        for clue, place, options, seen in pending:
            undecided = grey << corner >> place & ring
            if undecided != seen:
                shaded = black << corner >> place & ring
                decided = ring ^ undecided
                options = [option for option in options if option & decided == shaded]
                if not options:
                    return None
                always, ever = undecided, 0
                for option in options:
                    always &= option
                    ever |= option
                still = undecided & ever ^ always
                black |= always << place >> corner
                grey ^= (undecided ^ still) << place >> corner
                undecided = still
            if undecided:
                still_open.append((clue, place, options, undecided))
        pending = still_open

        for shape in rules.shapes:
            own = cells_of(shape.colour, layout, black, grey)
            last = layout.completing(shape, own)
            if last & own:
                return None
            if shape.colour is Colour.WHITE:
                black |= last & grey
            grey &= ~last

        if grey == before:
            return Start(black, grey, [(clue, place) for clue, place, _, _ in pending], rules, edges)


def cells_of(colour: Colour, layout: Layout, black: int, grey: int) -> int:
    return black if colour is Colour.BLACK else layout.all ^ black ^ grey
