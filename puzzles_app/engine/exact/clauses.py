"""The rules as clauses. A clause is two masks: one of the first is black, or one of the second is white."""

from collections.abc import Iterator
from functools import cache

from ..bits import Layout, each_bit
from ..clues import rings
from .forced import Start, window

Clause = tuple[int, int]

# A set of rings is a number of 256 bits. These are the rings that have each of the eight cells black.
_ALL = (1 << 256) - 1
_BLACK_AT = [sum(1 << ring for ring in range(256) if ring >> place & 1) for place in range(8)]


@cache
def _ring_clauses(clue: str) -> list[Clause]:
    """Short clauses that together rule out each ring that does not meet a clue."""
    good = sum(1 << ring for ring in rings(clue))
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
def _window_clauses(clue: str, stride: int) -> list[Clause]:
    return [(window(black, stride), window(white, stride)) for black, white in _ring_clauses(clue)]


def local_rules(layout: Layout, start: Start) -> Iterator[Clause]:
    """The clues, the 2x2 rule, and no black cell on its own, for the cells that are still grey."""
    black, grey, stride = start.black, start.grey, layout.stride
    corner = stride + 1
    ring = window(255, stride)
    for clue, place in start.clues:
        undecided = grey << corner >> place & ring
        shaded = black << corner >> place & ring
        clear = ring ^ undecided ^ shaded
        for some_black, some_white in {
            (some_black & undecided, some_white & undecided)
            for some_black, some_white in _window_clauses(clue, stride)
            if not (some_black & shaded or some_white & clear)
        }:
            yield some_black << place >> corner, some_white << place >> corner

    square = 3 | 3 << stride
    for bit in each_bit(layout.squares(black | grey)):
        yield 0, bit * square & grey

    if not black:
        yield grey, 0
        return
    for bit in each_bit(grey & ~layout.beside(black)):
        yield layout.beside(bit) & grey, bit
    for piece in layout.pieces(black):
        if piece != black:
            yield layout.beside(piece) & grey, 0


def cuts(layout: Layout, start: Start, pieces: list[int]) -> Iterator[Clause]:
    """For a wall in several pieces: if both sides of a white barrier have wall, the barrier has a gap."""
    black = start.black
    usable = black | start.grey
    wall = sum(pieces)
    for piece in pieces:
        border = layout.beside(piece) & usable & ~piece
        outside = usable ^ piece ^ border
        here = 0 if piece & black else piece & -piece
        rest = wall ^ piece
        while rest:
            side = layout.flood(rest & -rest, outside)
            there = rest & side
            rest ^= there
            yield layout.beside(side) & border, here | (0 if there & black else there & -there)
