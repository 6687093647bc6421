"""The cells that shifts and masks alone decide, so that the search starts on a smaller board."""

from dataclasses import dataclass
from functools import cache

from ..bits import Layout
from ..clues import RING, rings
from ..grid import Grid
from .allowance import Allowance


@dataclass(frozen=True)
class Start:
    """`clues` holds each clue that is still open, with the place of its bit."""

    black: int
    grey: int
    clues: list[tuple[str, int]]


def window(ring: int, stride: int) -> int:
    """A ring laid out as on the board, with its top left cell as the lowest bit."""
    # A set, because on a board one cell wide the places left and right of it fall on the same spare bits.
    return sum({1 << (dy + 1) * stride + dx + 1 for place, (dy, dx) in enumerate(RING) if ring >> place & 1})


@cache
def _windows(clue: str, stride: int) -> list[int]:
    return [window(ring, stride) for ring in rings(clue)]


def settle(grid: Grid, layout: Layout, allowance: Allowance) -> Start | None:
    """Apply the clues, the 2x2 rule and the wall's ways out until nothing changes; None if one is broken."""
    stride = layout.stride
    corner = stride + 1
    ring = window(255, stride)
    black, grey = 0, layout.all
    # Each open clue, its place, its remaining placements, and its ring's grey cells when last looked at.
    pending = []
    for cell, clue in enumerate(grid.clues):
        if clue:
            place = cell + cell // grid.width
            grey ^= 1 << place
            pending.append((clue, place, _windows(clue, stride), -1))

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

        if layout.squares(black):
            return None
        pairs = black & black >> 1
        over_or_under = pairs << stride | pairs >> stride
        grey &= ~((black & over_or_under) << 1 | black >> 1 & over_or_under)

        if grey == before and black:
            area = layout.flood(black & -black, black | grey)
            if black & ~area:
                return None
            grey &= area
            exits = _only_exits(layout, black, grey)
            black |= exits
            grey ^= exits
        if grey == before:
            return Start(black, grey, [(clue, place) for clue, place, _, _ in pending])


def _only_exits(layout: Layout, black: int, grey: int) -> int:
    """The cells that are some piece of wall's one way to the rest."""
    exits = 0
    for piece in layout.pieces(black):
        if piece != black:
            ways = layout.beside(piece) & grey
            if not ways & ways - 1:
                exits |= ways
    return exits
