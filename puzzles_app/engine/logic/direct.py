"""The direct techniques of the Tough rung.

Each takes a few cases, of which one must be true, and looks one move ahead from each: a case that breaks a
rule is out, and what the others agree on is decided.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ..bits import each_bit
from ..variations import Rule
from .board import Clue, Finding, Position
from .easy import against_shapes, only_exits, unreachable
from .hard import narrows
from .medium import FEW_WAYS, sift

# From a case, as marks, to the marks that it forces.
Ahead = Callable[[Position, int], int]


def two_ways_out(position: Position) -> Iterator[Finding]:
    """A piece with two ways out takes one of them."""
    for rule, at in position.board.joined:
        for piece, exits in position.pieces_of(at):
            if exits.bit_count() == 2 and exits & position.area and piece != position.own(at):
                cases = tuple(each_bit(exits << at))
                if new := _agreed(position, cases, _any_rule):
                    yield Finding(piece, new, rule=rule, cases=cases)


def not_both(position: Position) -> Iterator[Finding]:
    """A forbidden shape that lacks two cells gets the other colour in one of them."""
    board, layout = position.board, position.layout
    for shape, at in board.shapes:
        own = position.own(at)
        begun = layout.filled(shape, own | position.grey) ^ layout.filled(shape, position.grey)
        for corner in each_bit(begun & position.area):
            cells = layout.spread(shape, corner)
            if (cells & ~own).bit_count() == 2:
                cases = tuple(each_bit((cells & ~own) << board.shift - at))
                if new := _agreed(position, cases, _any_rule):
                    yield Finding(cells, new, rule=shape.rule, cases=cases)


def cuts_wall(position: Position) -> Iterator[Finding]:
    """A clue without the placements that part the wall, however large the parts."""
    for clue in position.open_clues:
        if new := _agreed(position, sift(position, clue).kept, _nothing, False):
            yield _of_clue(position, clue, new)


def squares_around(position: Position) -> Iterator[Finding]:
    """A clue's placements, each with the cells that it forces by nearly making a forbidden shape."""
    return _for_each_clue(position, _shapes)


def clue_way_out(position: Position) -> Iterator[Finding]:
    """A clue's placements, each with the ways out that it forces."""
    return _for_each_clue(position, _exits)


def two_clues_and_wall(position: Position) -> Iterator[Finding]:
    """A clue's placements, each with what it forces around one neighbour."""
    for clue in position.open_clues:
        for other in _neighbours(position, clue):
            if new := _agreed(position, sift(position, clue).kept, partial(_around, [other]), False):
                yield _of_clue(position, clue, new, other.bit)


def three_clues(position: Position) -> Iterator[Finding]:
    """A clue's placements, each with what it forces around all its neighbours, and so on their neighbours."""
    for clue in position.open_clues:
        others = _neighbours(position, clue)
        if others and (new := _agreed(position, sift(position, clue).kept, partial(_around, others))):
            yield _of_clue(position, clue, new)


def clue_bridge(position: Position) -> Iterator[Finding]:
    """A clue's placements, each with the cells that the wall must then cross."""
    return _for_each_clue(position, _bridges)


def _for_each_clue(position: Position, ahead: Ahead) -> Iterator[Finding]:
    """What holds without a second clue is found on its own too, as it is the plainer step.

    What holds without looking ahead is left to `cuts_wall` and `three_clues`, whose words fit it.
    """
    for clue in position.open_clues:
        kept = sift(position, clue).kept
        if new := _agreed(position, kept, ahead):
            plain = _agreed(position, kept, ahead, False)
            if plain & ~_agreed(position, kept, _nothing, False):
                yield _of_clue(position, clue, plain)
            if new & ~plain & ~_agreed(position, kept, _nothing):
                yield _of_clue(position, clue, new, barred=(Rule.CLUE,))


def _of_clue(
    position: Position, clue: Clue, new: int, other: int = 0, barred: tuple[Rule, ...] = ()
) -> Finding:
    ways = len(clue.ways(position.marks))
    strain = (ways > FEW_WAYS) + len(barred)
    return Finding(clue.bit | other, new, clue.bit, ways, barred=barred, strain=strain, other=other)


def _neighbours(position: Position, clue: Clue) -> list[Clue]:
    grey = clue.ring & position.grey
    return [other for other in position.board.clues if other.ring & grey and other is not clue]


def _agreed(position: Position, cases: Sequence[int], ahead: Ahead, with_clues: bool = True) -> int:
    """The new marks that every case leads to, unless it breaks a rule. Two or three cases show most often
    that there are none, so a case is only looked at if it could take something away."""
    position.board.tick()
    shared = ~position.marks
    left = list(cases)
    while shared and left:
        # The one that has least in common with those before is the likeliest to settle it.
        alike = [(case & shared).bit_count() for case in left]
        case = left.pop(alike.index(min(alike)))
        if case & shared == shared:
            break
        after = case | ahead(position, case)
        if after & shared != shared and not _breaks(position, after, with_clues):
            shared &= after
    return max(shared, 0)


def _breaks(position: Position, new: int, with_clues: bool) -> bool:
    board, marks = position.board, position.marks | new
    if marks & marks >> board.shift:
        return True
    layout, fresh = board.layout, board.covered(new) & position.grey
    if with_clues:
        for clue in position.clues_at(fresh):
            if clue[marks & clue.sees] & clue.bit:
                return True
    # Several techniques come to the same marks.
    if (breaks := position.breaks_wall.get(marks)) is None:
        breaks = False
        for shape, at in board.shapes:
            breaks = breaks or bool(layout.filled(shape, marks >> at & layout.all))
        for _, at in board.joined:
            if not breaks and (own := marks >> at & layout.all):
                breaks = bool(unreachable(layout, own, position.grey ^ fresh, fresh) & own)
        position.breaks_wall[marks] = breaks
    return breaks


def _nothing(position: Position, case: int) -> int:
    return 0


def _shapes(position: Position, case: int) -> int:
    return against_shapes(position.board, position.marks | case)


def _exits(position: Position, case: int) -> int:
    board, layout = position.board, position.layout
    fresh, found = board.covered(case) & position.grey, 0
    grey = position.grey ^ fresh
    for _, at in board.joined:
        own = (position.marks | case) >> at & layout.all
        safe = 0
        for piece, exits in position.pieces_of(at):
            if (exits & grey).bit_count() > 1:
                safe |= piece
        found |= max(0, only_exits(layout.row_bits, own, grey, fresh, safe)[0]) << at
    return found


def _around(clues: Sequence[Clue], position: Position, case: int) -> int:
    marks, found = position.marks | case, 0
    for clue in clues:
        if clue.sees & case:
            found |= clue[marks & clue.sees]
    return found


def _any_rule(position: Position, case: int) -> int:
    return (
        _shapes(position, case)
        | _exits(position, case)
        | _around(position.clues_at(position.board.covered(case)), position, case)
    )


def _bridges(position: Position, case: int) -> int:
    board, layout = position.board, position.layout
    grey, found = position.grey & ~board.covered(case), 0
    for _, at in board.joined:
        if own := (position.marks | case) >> at & layout.all:
            for cell in each_bit(narrows(own | grey, layout.row_bits) & grey):
                board.tick()
                if unreachable(layout, own, grey ^ cell, cell) & own:
                    found |= cell << at
    return found
