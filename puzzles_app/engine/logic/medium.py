"""The Medium rung: placements of one clue that another rule forbids, and two colours that cannot cross."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import pairwise, product
from operator import and_

from ..bits import each_bit, flood
from ..variations import JOINING, Rule
from .board import Clue, Finding, Position, Sifted

# A step with more placements than this is taken only when no other is there.
FEW_WAYS = 6


def makes_square(position: Position) -> Iterator[Finding]:
    """Cells that a clue's placements agree on, without those that make a forbidden shape."""
    for clue in position.open_clues:
        sifted = sift(position, clue)
        if sifted.squares and (new := sifted.by_shapes):
            ways = len(clue.ways(position.marks))
            rules = shape_rules(sifted)
            kept, strain = len(sifted.unsquared), 2 * (ways > FEW_WAYS)
            yield Finding(clue.bit | sifted.squares, new, clue.bit, ways, kept, rules, strain)


def shuts_in(position: Position) -> Iterator[Finding]:
    """The same, also without those that leave a piece of a joined colour no way out."""
    for clue in position.open_clues:
        sifted = sift(position, clue)
        if (new := sifted.by_all) and new != sifted.by_shapes:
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
    return _in_order(sum([sifted.rules for sifted in sifts], ()))


def shape_rules(*sifts: Sifted) -> tuple[Rule, ...]:
    return tuple([rule for rule in barred(*sifts) if rule not in JOINING.values()])


@lru_cache(maxsize=256)
def _in_order(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    return tuple(rule for rule in Rule if rule in rules)


def sift(position: Position, clue: Clue) -> Sifted:
    """Try each placement of a clue against the other rules."""
    if sifted := position.sifted.get(clue.bit):
        return sifted
    position.board.tick()
    outside = position.grey & ~clue.ring
    # All that the answer depends on. A piece with a way out beyond the ring is safe whatever the clue does.
    key: tuple[int, ...] = (position.marks & clue.window,)
    for _, at in position.board.joined:
        captive, is_any_safe = 0, False
        for piece, exits in position.pieces_of(at):
            if exits & outside:
                is_any_safe = True
            else:
                captive |= piece
        key += captive, is_any_safe
    if not (sifted := clue.sifted.get(key)):
        sifted = clue.sifted[key] = _sift(position, clue, key[1::2])
    position.sifted[clue.bit] = sifted
    return sifted


def _sift(position: Position, clue: Clue, captives: tuple[int, ...]) -> Sifted:
    board, layout = position.board, position.layout
    unsquared = ways = clue.ways(position.marks)
    undecided = clue.ring & position.grey
    rules: tuple[Rule, ...] = ()
    squares = shut = 0
    for shape, at in board.shapes:
        for corner in each_bit(layout.filled(shape, position.own(at) | undecided)):
            cells = corner * layout.spread(shape, 1)
            lacking = (cells & undecided) << at
            for way in ways:
                if way & lacking == lacking:
                    unsquared = [way for way in unsquared if way & lacking != lacking]
                    squares |= cells
                    rules += (shape.rule,)
                    break
    kept = unsquared
    for (rule, at), captive in zip(board.joined, captives, strict=True):
        kept, pieces = _leaving_a_way_out(position, clue.ring, kept, at, captive)
        if pieces:
            shut |= pieces
            rules += (rule,)
    return Sifted(unsquared, kept, squares, shut, rules, agreed(position, unsquared), agreed(position, kept))


def _leaving_a_way_out(
    position: Position, ring: int, ways: list[int], at: int, captive: int
) -> tuple[list[int], int]:
    """The placements that shut no piece of a colour in, and the pieces that the others do."""
    layout, own = position.layout, position.own(at)
    safe = own ^ captive
    risky = (ring | captive) & ~(safe | layout.beside(safe | position.grey & ~ring))
    if not risky:
        return ways, 0

    kept, shut = [], 0
    for way in ways:
        at_risk = captive | way >> at & ring & ~safe
        lost = at_risk & risky
        if lost:
            lost = at_risk ^ flood(layout.row_bits, at_risk ^ lost, at_risk)
        if lost and (safe or lost != at_risk or layout.flood(lost & -lost, lost) != lost):
            shut |= min(layout.pieces(lost), key=int.bit_count)
        else:
            kept.append(way)
    return kept, shut
