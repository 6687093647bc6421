"""The Medium rung: placements of one clue that another rule forbids, and two colours that cannot cross."""

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise, product
from operator import and_

from ..bits import each_bit
from ..variations import JOINING, Rule
from .board import Clue, Finding, Position, Sifted

# A step with more placements than this is taken only when no other is there.
FEW_WAYS = 6


def makes_square(position: Position) -> Iterator[Finding]:
    """Cells that a clue's placements agree on, without those that make a forbidden shape."""
    for clue in position.open_clues:
        sifted = sift(position, clue)
        if sifted.squares and (new := agreed(position, sifted.unsquared)):
            ways = len(clue.ways(position.marks))
            rules = shape_rules(sifted)
            kept, strain = len(sifted.unsquared), 2 * (ways > FEW_WAYS)
            yield Finding(clue.bit | sifted.squares, new, clue.bit, ways, kept, rules, strain)


def shuts_in(position: Position) -> Iterator[Finding]:
    """The same, also without those that leave a piece of a joined colour no way out."""
    for clue in position.open_clues:
        sifted = sift(position, clue)
        if not sifted.shut:
            continue
        new = agreed(position, sifted.kept)
        if new and new != agreed(position, sifted.unsquared):
            ways = len(clue.ways(position.marks))
            rests, rules = clue.bit | sifted.squares | sifted.shut, barred(sifted)
            strain = 2 * (ways > FEW_WAYS) + (len(rules) > 1)
            yield Finding(rests, new, clue.bit, ways, len(sifted.kept), rules, strain)


def checkerboard(position: Position) -> Iterator[Finding]:
    """Where both colours are joined they cannot cross, so no 2x2 has one on each diagonal."""
    board, layout = position.board, position.layout
    if len(board.joined) < 2:
        return
    for rule, at in board.joined:
        own, other = position.own(at), position.own(board.shift - at)
        for across, down in product((1, -1), (layout.row_bits, -layout.row_bits)):
            cells = _moved(own, across) & _moved(own, down) & _moved(other, across + down)
            for cell in each_bit(cells & position.grey):
                rests = sum(_moved(cell, -by) for by in (across, down, across + down))
                yield Finding(rests, cell << at, rule=rule)


def border(position: Position) -> Iterator[Finding]:
    """For the same reason, each colour has at most one stretch of the grid's border."""
    board, layout = position.board, position.layout
    if len(board.joined) < 2 or min(layout.width, layout.height) < 2:
        return
    width, size = layout.width, layout.width * layout.height
    clockwise = (
        *range(width - 1),
        *range(width - 1, size - 1, width),
        *range(size - 1, size - width, -1),
        *range(size - width, 0, -width),
    )
    cells = [layout.bit(cell) for cell in clockwise]
    known = [place for place, cell in enumerate(cells) if not cell & position.grey]
    for rule, at in board.joined:
        own, other = position.own(at), position.own(board.shift - at) & sum(cells)
        for first, last in pairwise([*known, known[0] + len(cells)] if other else []):
            start, *gap, end = (cells * 2)[first : last + 1]
            if gap and start & own and end & own:
                yield Finding(start | end | other & -other, sum(gap) << at, rule=rule)


def _moved(cells: int, by: int) -> int:
    return cells << by if by > 0 else cells >> -by


def agreed(position: Position, ways: list[int]) -> int:
    """The new marks that all these placements share."""
    return reduce(and_, ways) & ~position.marks if ways else 0


def barred(*sifts: Sifted) -> tuple[Rule, ...]:
    """The rules that ruled placements out."""
    return tuple(rule for rule in Rule if any(rule in sifted.rules for sifted in sifts))


def shape_rules(*sifts: Sifted) -> tuple[Rule, ...]:
    return tuple(rule for rule in barred(*sifts) if rule not in JOINING.values())


def sift(position: Position, clue: Clue) -> Sifted:
    """Try each placement of a clue against the other rules."""
    if known := position.sifted.get(clue.bit):
        return known
    board, layout = position.board, position.layout
    board.tick()
    unsquared = ways = clue.ways(position.marks)
    undecided = clue.ring & position.grey
    rules: tuple[Rule, ...] = ()
    squares = shut = 0
    for shape, at in board.shapes:
        for corner in each_bit(layout.filled(shape, position.own(at) | undecided)):
            cells = layout.spread(shape, corner)
            lacking = (cells & undecided) << at
            if any(way & lacking == lacking for way in ways):
                unsquared = [way for way in unsquared if way & lacking != lacking]
                squares |= cells
                rules += (shape.rule,)
    kept = unsquared
    for rule, at in board.joined:
        kept, pieces = _leaving_a_way_out(position, clue.ring, kept, at)
        if pieces:
            shut |= pieces
            rules += (rule,)
    sifted = position.sifted[clue.bit] = Sifted(unsquared, kept, squares, shut, rules)
    return sifted


def _leaving_a_way_out(position: Position, ring: int, ways: list[int], at: int) -> tuple[list[int], int]:
    """The placements that shut no piece of a colour in, and the pieces that the others do."""
    layout, own = position.layout, position.own(at)
    outside = position.grey & ~ring
    # A piece that has a way out beyond the ring is safe whatever the clue does, and so is what joins it.
    captive = 0
    for piece, exits in position.pieces_of(at):
        if not exits & outside:
            captive |= piece
    safe = own ^ captive
    rescued = layout.beside(safe | outside)

    kept, shut = [], 0
    for way in ways:
        whole = own | way >> at & ring
        at_risk = whole ^ safe
        lost = at_risk & ~rescued
        if lost:
            lost = at_risk ^ layout.flood(at_risk ^ lost, at_risk)
        if lost and (lost != whole or layout.flood(lost & -lost, lost) != lost):
            shut |= min(layout.pieces(lost), key=int.bit_count)
        else:
            kept.append(way)
    return kept, shut
