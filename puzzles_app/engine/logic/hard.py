"""The Hard rung: two clues at once, and the wall as a whole."""

from collections.abc import Iterator

from ..bits import each_bit
from .board import Clue, Finding, Position
from .easy import unreachable
from .medium import agreed, barred, shape_rules, sift


def two_clues(position: Position) -> Iterator[Finding]:
    """Cells that a clue's placements agree on, without those that a neighbouring clue cannot live with."""
    clues = position.open_clues
    for index, first in enumerate(clues):
        position.board.tick()
        grey = first.ring & position.grey
        for second in clues[index + 1 :]:
            if not (shared := grey & second.ring):
                continue
            one, other = sift(position, first).kept, sift(position, second).kept
            if {way & shared for way in one} != {way & shared for way in other}:
                yield from _beside(position, first, second, shared)
                yield from _beside(position, second, first, shared)


def _beside(position: Position, clue: Clue, neighbour: Clue, shared: int) -> Iterator[Finding]:
    """What a neighbour does to a clue, calling on the other rules no more than it must."""
    own, other = sift(position, clue), sift(position, neighbour)
    if not agreed(position, _fitting(own.kept, other.kept, shared)):
        return
    ways = clue.ways(position.marks)
    squares = own.squares | other.squares
    for mine, theirs, rules, rests in (
        (ways, neighbour.ways(position.marks), (), 0),
        (own.unsquared, other.unsquared, shape_rules(own, other), squares),
        (own.kept, other.kept, barred(own, other), squares | own.shut | other.shut),
    ):
        kept = _fitting(mine, theirs, shared)
        if new := agreed(position, kept):
            rests |= clue.bit | neighbour.bit | shared
            yield Finding(rests, new, clue.bit, len(ways), len(kept), rules, len(rules), other=neighbour.bit)
            return


def _fitting(ways: list[int], others: list[int], shared: int) -> list[int]:
    allowed = {way & shared for way in others}
    return [way for way in ways if way & shared in allowed]


def bridge(position: Position) -> Iterator[Finding]:
    """A cell that a colour must cross to stay joined. It rests on the smaller side."""
    layout, grey = position.layout, position.grey
    for rule, at in position.board.joined:
        if own := position.own(at):
            for cell in each_bit(narrows(own | grey, layout.row_bits) & grey & position.area):
                position.board.tick()
                if side := unreachable(layout, own, grey ^ cell, cell) & own:
                    yield Finding(min(own ^ side, side, key=int.bit_count), cell << at, rule=rule)


def narrows(passable: int, row_bits: int) -> int:
    """The cells whose passable neighbours are not all joined within the ring: only these can be bridges."""
    north, east, south, west = passable << row_bits, passable >> 1, passable >> row_bits, passable << 1
    a = north & ~(east & north >> 1)
    b = east & ~(south & south >> 1)
    c = south & ~(west & south << 1)
    d = west & ~(north & north << 1)
    return a & b | c & d | (a | b) & (c | d)
