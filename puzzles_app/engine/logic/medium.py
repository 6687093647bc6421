"""The Medium rung: placements of one clue that another rule forbids."""

from collections.abc import Iterator
from functools import reduce
from operator import and_

from ..rules import Rule
from .board import Clue, Finding, Position, Sifted, square_at


def makes_square(position: Position) -> Iterator[Finding]:
    """Cells that a clue's placements agree on, without those that make a 2x2."""
    for clue in position.open_clues:
        sifted = sift(position, clue)
        if sifted.squares and (new := agreed(position, sifted.unsquared)):
            ways = len(clue.ways(position.marks))
            yield Finding(
                clue.bit | sifted.squares, new, clue.bit, ways, len(sifted.unsquared), (Rule.SQUARE,)
            )


def shuts_in(position: Position) -> Iterator[Finding]:
    """The same, also without those that leave a piece of wall no way out."""
    for clue in position.open_clues:
        sifted = sift(position, clue)
        if not sifted.shut:
            continue
        new = agreed(position, sifted.kept)
        if new and new != agreed(position, sifted.unsquared):
            ways = len(clue.ways(position.marks))
            rests, rules = clue.bit | sifted.squares | sifted.shut, barred(sifted)
            yield Finding(rests, new, clue.bit, ways, len(sifted.kept), rules, strain=len(rules) - 1)


def agreed(position: Position, ways: list[int]) -> int:
    """The new marks that all these placements share."""
    return reduce(and_, ways) & ~position.marks if ways else 0


def barred(*sifts: Sifted) -> tuple[Rule, ...]:
    squares, shut = any(sifted.squares for sifted in sifts), any(sifted.shut for sifted in sifts)
    return (Rule.SQUARE,) * squares + (Rule.JOINED,) * shut


def sift(position: Position, clue: Clue) -> Sifted:
    """Try each placement of a clue against the other two rules."""
    if known := position.sifted.get(clue.bit):
        return known
    position.board.tick()
    layout, ring = position.layout, clue.ring
    stride = layout.stride
    outside = position.grey & ~ring
    # Wall that has a way out beyond the ring is safe whatever the clue does, and so is wall that joins it.
    captive = 0
    for piece, exits in position.pieces:
        if not exits & outside:
            captive |= piece
    safe = position.black ^ captive
    rescued = layout.beside(safe | outside)

    unsquared, kept = [], []
    corners = shut = 0
    for way in clue.ways(position.marks):
        wall = position.black | way & ring
        pairs = wall & wall >> 1
        if square := pairs & pairs >> stride:
            corners |= square
            continue
        unsquared.append(way)
        at_risk = wall ^ safe
        lost = at_risk & ~rescued
        if lost:
            lost = at_risk ^ layout.flood(at_risk ^ lost, at_risk)
        if lost and (lost != wall or layout.flood(lost & -lost, lost) != lost):
            shut |= min(layout.pieces(lost), key=int.bit_count)
        else:
            kept.append(way)
    sifted = position.sifted[clue.bit] = Sifted(unsquared, kept, square_at(layout, corners), shut)
    return sifted
