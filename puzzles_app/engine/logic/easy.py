"""The Easy rung: one rule at a time."""

from collections.abc import Iterator
from functools import lru_cache

from ..bits import Layout, each_bit
from .board import Board, Finder, Finding, Position


def one_clue(position: Position) -> Iterator[Finding]:
    """Cells that every placement of one clue agrees on."""
    marks = position.marks
    for clue in position.open_clues:
        new = clue[marks & clue.sees] & ~marks
        if new and not new & clue.bit:
            ways = len(clue.ways(marks))
            yield Finding(clue.bit, new, clue.bit, ways, ways)


def no_square(position: Position) -> Iterator[Finding]:
    """The last cell of a forbidden shape, such as a 2x2 whose other three are black."""
    board, layout = position.board, position.layout
    for shape, at in board.shapes:
        own = position.own(at)
        for cell in each_bit(layout.completing(shape, own) & position.grey):
            corners = layout.filled(shape, own | cell)
            rests = layout.spread(shape, corners & -corners) ^ cell
            yield Finding(rests, cell << board.shift - at, rule=shape.rule)


def one_way_out(position: Position) -> Iterator[Finding]:
    """The only grey cell beside a piece that has yet to join the rest of its colour."""
    for rule, at in position.board.joined:
        for piece, exits in position.pieces_of(at):
            if exits.bit_count() == 1 and piece != position.own(at):
                yield Finding(piece, exits << at, rule=rule)


def pocket(position: Position) -> Iterator[Finding]:
    """Grey cells that a joined colour cannot reach."""
    board, layout, grey = position.board, position.layout, position.grey
    for rule, at in board.joined:
        if own := position.own(at):
            for cells in layout.pieces(grey & ~layout.flood(own, grey)):
                yield Finding(layout.beside(cells) & ~cells, cells << board.shift - at, rule=rule)


def last_cell(position: Position) -> Iterator[Finding]:
    """The only place left for a wall."""
    if not position.black and position.grey.bit_count() == 1:
        yield Finding(0, position.grey)


FINDERS: tuple[Finder, ...] = (one_clue, no_square, one_way_out, pocket, last_cell)


def sweep(board: Board, marks: int, fresh: int) -> tuple[int, int] | None:
    """One round: everything that `FINDERS` find, at once and many times faster. None if a rule is broken.

    It looks only around `fresh`, which is every cell at first, and after that what the last round returned
    beside its marks, with any cells marked since.
    """
    layout, shift = board.layout, board.shift
    every = layout.all
    found = marks | against_shapes(board, marks)
    for clue in board.clues:
        if clue.area & fresh:
            found |= clue[marks & clue.sees]
    if found & found >> shift or marks >> shift == every:
        return None
    grey = every & ~(marks | marks >> shift)
    again = 0
    if not marks & every:
        found |= grey if grey.bit_count() == 1 else 0
    for _, at in board.joined:
        if not (own := marks >> at & every):
            again = every
            continue
        exits, waiting = only_exits(layout.row_bits, own, grey, fresh)
        if exits < 0:
            return None
        found |= exits << at | unreachable(layout, own, grey, fresh) << shift - at
        again |= waiting
    if found & found >> shift:
        return None
    new = found ^ marks
    return found, (new | new >> shift) & every | again


def settle(board: Board, marks: int, fresh: int) -> int:
    """The marks once no Easy step is left around `fresh`, or 0 if a rule breaks.

    Unlike `sweep` it keeps no rounds, so the slower rules wait until the quicker ones have nothing left.
    """
    layout, shift, clues = board.layout, board.shift, board.clues
    every = layout.all
    for_exits = for_pockets = fresh
    while True:
        found = marks
        for clue in clues:
            if clue.area & fresh:
                found |= clue[found & clue.sees]
        found |= against_shapes(board, found)
        if found == marks:
            grey = every & ~(marks | marks >> shift)
            if not marks & every and grey.bit_count() <= 1:
                found |= grey or every
            seen, for_exits = for_exits, 0
            for _, at in board.joined:
                exits, waiting = only_exits(layout.row_bits, marks >> at & every, grey, seen)
                if exits < 0:
                    return 0
                found |= exits << at
                for_exits |= waiting
            if found == marks:
                seen, for_pockets = for_pockets, 0
                for _, at in board.joined:
                    if own := marks >> at & every:
                        found |= unreachable(layout, own, grey, seen) << shift - at
                    else:
                        for_pockets = every
        if found & found >> shift:
            return 0
        if found == marks:
            return marks
        new, marks = found ^ marks, found
        fresh = (new | new >> shift) & every
        for_exits |= fresh
        for_pockets |= fresh


def against_shapes(board: Board, marks: int) -> int:
    """The marks that keep a forbidden shape from being completed. They clash with one that is complete."""
    layout, found = board.layout, 0
    for shape, at in board.shapes:
        found |= layout.completing(shape, marks >> at & layout.all) << board.shift - at
    return found


def only_exits(row_bits: int, own: int, grey: int, fresh: int, safe: int = 0) -> tuple[int, int]:
    """The only ways out of the pieces at or beside `fresh`, or -1 if one has none.

    The second answer is a piece that need not take its one way out yet, being all there is of its colour.
    The cells in `safe` are known to have two.
    """
    found = waiting = 0
    seeds = (own ^ safe) & (fresh | fresh << 1 | fresh >> 1 | fresh << row_bits | fresh >> row_bits)
    while seeds:
        piece = seeds & -seeds
        while True:
            around = piece | piece << 1 | piece >> 1 | piece << row_bits | piece >> row_bits
            exits = around & grey
            around &= own
            if exits.bit_count() > 1 or around & safe:
                break
            if around == piece:
                if piece == own:
                    waiting = piece
                elif exits:
                    found |= exits
                else:
                    return -1, 0
                break
            piece = around
        seeds &= ~around
    return found, waiting


def unreachable(layout: Layout, own: int, grey: int, fresh: int) -> int:
    """The cells, grey or of a colour, that new marks in `fresh` have parted from the rest of that colour."""
    passable = own | grey
    if not (part := _closed_part(layout.row_bits, passable, fresh & ~passable)):
        return 0
    return passable ^ (part if part & own else layout.flood(own & -own, passable))


@lru_cache(maxsize=4096)
def _closed_part(row_bits: int, passable: int, blocked: int) -> int:
    """What was passable was all joined before, so it still is if the sides of the new obstacles are."""
    sides = passable & (blocked << 1 | blocked >> 1 | blocked << row_bits | blocked >> row_bits)
    reach = sides & -sides
    # As `flood`, but it mostly ends long before that would.
    while reach & sides != sides:
        grown = (reach | reach << row_bits | reach >> row_bits) & passable
        grown = (passable + grown ^ passable | grown | grown >> 1) & passable
        if grown == reach:
            return reach
        reach = grown
    return 0
