"""The Hard rung: two clues at once, and the wall as a whole."""

from collections.abc import Iterator

from ..bits import each_bit
from .board import Finding, Position
from .medium import agreed, at_stake, barred, sift


def two_clues(position: Position) -> Iterator[Finding]:
    """Cells that a clue's placements agree on, without those that a neighbouring clue cannot live with."""
    board, marks, clues = position.board, position.marks, position.open_clues
    for index, first in enumerate(clues):
        board.tick()
        grey = first.ring & position.grey
        for second in clues[index + 1 :]:
            if not (shared := grey & second.ring):
                continue
            one, other = sift(position, first), sift(position, second)
            if not (new := _together(position, shared, one.kept, other.kept)):
                continue
            both = first.bit | second.bit
            if plain := _together(position, shared, first.ways(marks), second.ways(marks)):
                yield Finding(both | shared, plain)
            else:
                rests = both | shared | at_stake(position, one) | at_stake(position, other)
                yield Finding(rests, new, barred=barred(one, other), strain=1)


def _together(position: Position, shared: int, first: list[int], second: list[int]) -> int:
    one, other = {way & shared for way in first}, {way & shared for way in second}
    if one == other:
        return 0
    first = [way for way in first if way & shared in other]
    second = [way for way in second if way & shared in one]
    return agreed(position, first) | agreed(position, second)


def bridge(position: Position) -> Iterator[Finding]:
    """A cell that the wall must cross to stay joined. It rests on the smaller side's wall."""
    layout, black = position.layout, position.black
    stride, passable = layout.stride, black | position.grey
    for cell in each_bit(_narrows(passable, stride) & position.grey if black else 0):
        position.board.tick()
        rest = passable ^ cell
        sides = layout.beside(cell) & rest
        reach = sides & -sides
        while reach & sides != sides:
            grown = (reach | reach << 1 | reach >> 1 | reach << stride | reach >> stride) & rest
            if grown == reach:
                side = (reach if reach & black else layout.flood(black & -black, rest)) & black
                if side != black:
                    yield Finding(min(side, black ^ side, key=int.bit_count), cell)
                break
            reach = grown


def _narrows(passable: int, stride: int) -> int:
    """The cells whose passable neighbours are not all joined within the ring: only these can be bridges."""
    north, east, south, west = passable << stride, passable >> 1, passable >> stride, passable << 1
    a = north & ~(east & north >> 1)
    b = east & ~(south & south >> 1)
    c = south & ~(west & south << 1)
    d = west & ~(north & north << 1)
    return a & b | c & d | (a | b) & (c | d)
