"""The rules as clauses. A clause is two masks: one of the first is black, or one of the second is white."""

from collections.abc import Iterator
from functools import cache

from ..bits import Layout, each_bit, rings_laid_out
from ..variations import SQUARE, Colour, Rules
from .forced import Start, cells_of

Clause = tuple[int, int]

# A set of rings is a number of 256 bits.
_ALL = (1 << 256) - 1


@cache
def _ring_clauses(rings: tuple[int, ...]) -> list[Clause]:
    """Short clauses that together rule out every ring but these."""
    good = sum(1 << ring for ring in rings)
    left = _ALL ^ good
    clauses = []
    while left:
        ring = left.bit_length() - 1
        ruled_out, kept = 1 << ring, 255
        for place in range(8):
            step = 1 << place
            wider = ruled_out | (ruled_out >> step if ring & step else ruled_out << step)
            if not wider & good:
                ruled_out = wider
                kept ^= step
        clauses.append((kept & ~ring, kept & ring))
        left &= ~ruled_out
    return clauses


@cache
def _window_clauses(rules: Rules, clue: str, outside: int, row_bits: int) -> list[Clause]:
    masks = rings_laid_out(row_bits)
    return [(masks[black], masks[white]) for black, white in _ring_clauses(rules.rings(clue, outside))]


def _clause(colour: Colour, some_of_it: int, some_other: int) -> Clause:
    return (some_of_it, some_other) if colour is Colour.BLACK else (some_other, some_of_it)


def local_rules(layout: Layout, start: Start) -> Iterator[Clause]:
    """The clues, the forbidden shapes, and no joined cell on its own, for the cells that are still grey."""
    black, grey, row_bits = start.black, start.grey, layout.row_bits
    corner = row_bits + 1
    ring = rings_laid_out(row_bits)[255]
    for clue, place in start.clues:
        undecided = grey << corner >> place & ring
        shaded = black << corner >> place & ring
        clear = ring ^ undecided ^ shaded
        for some_black, some_white in {
            (some_black & undecided, some_white & undecided)
            for some_black, some_white in _window_clauses(
                start.rules, clue, start.edges.get(place, 0), row_bits
            )
            if not (some_black & shaded or some_white & clear)
        }:
            yield some_black << place >> corner, some_white << place >> corner

    for shape in start.rules.shapes:
        cells = layout.spread(shape, 1)
        for bit in each_bit(layout.filled(shape, cells_of(shape.colour, layout, black, grey) | grey)):
            yield _clause(shape.colour, 0, bit * cells & grey)

    if not black:
        yield grey, 0
    for colour in start.rules.joined:
        if own := cells_of(colour, layout, black, grey):
            for bit in each_bit(grey & ~layout.beside(own)):
                yield _clause(colour, layout.beside(bit) & grey, bit)
            for piece in layout.pieces(own):
                if piece != own:
                    yield _clause(colour, layout.beside(piece) & grey, 0)
    if len(start.rules.joined) == len(Colour):
        yield from _no_crossing(layout, black, grey)


def _no_crossing(layout: Layout, black: int, grey: int) -> Iterator[Clause]:
    """Two joined colours cannot cross, so no 2x2 is a chessboard."""
    white = layout.all ^ black ^ grey
    for corner in each_bit(layout.filled(SQUARE, layout.all)):
        falling = corner | corner << layout.row_bits + 1
        rising = layout.spread(SQUARE, corner) ^ falling
        for one, other in (falling, rising), (rising, falling):
            if not (one & black or other & white):
                yield one & grey, other & grey


def cuts(layout: Layout, start: Start, pieces: list[int], colour: Colour) -> Iterator[Clause]:
    """For a colour in several pieces: if it is on both sides of a barrier, the barrier has a gap."""
    known = cells_of(colour, layout, start.black, start.grey)
    usable = known | start.grey
    whole = sum(pieces)
    for piece in pieces:
        border = layout.beside(piece) & usable & ~piece
        outside = usable ^ piece ^ border
        here = 0 if piece & known else piece & -piece
        rest = whole ^ piece
        while rest:
            side = layout.flood(rest & -rest, outside)
            there = rest & side
            rest ^= there
            yield _clause(
                colour, layout.beside(side) & border, here | (0 if there & known else there & -there)
            )
