"""The Easy rung: one rule at a time."""

from collections.abc import Iterator

from ..bits import each_bit
from .board import Board, Finder, Finding, Position, square_at


def one_clue(position: Position) -> Iterator[Finding]:
    """Cells that every placement of one clue agrees on."""
    marks = position.marks
    for clue in position.open_clues:
        new = clue[marks & clue.sees] & ~marks
        if new and not new & clue.bit:
            ways = len(clue.ways(marks))
            yield Finding(clue.bit, new, clue.bit, ways, ways)


def no_square(position: Position) -> Iterator[Finding]:
    """The last cell of a 2x2 whose other three are black."""
    layout, black = position.layout, position.black
    for cell in each_bit(_fourth_corners(black, layout.stride) & position.grey):
        corners = layout.squares(black | cell)
        yield Finding(square_at(layout, corners & -corners) ^ cell, cell << position.board.shift)


def one_way_out(position: Position) -> Iterator[Finding]:
    """The only grey cell beside a piece of wall that has yet to join the rest."""
    for piece, exits in position.pieces:
        if exits.bit_count() == 1 and piece != position.black:
            yield Finding(piece, exits)


def pocket(position: Position) -> Iterator[Finding]:
    """Grey cells that the wall cannot reach."""
    layout, black, grey = position.layout, position.black, position.grey
    if black:
        for cells in layout.pieces(grey & ~layout.flood(black, grey)):
            yield Finding(layout.beside(cells) & ~cells, cells << position.board.shift)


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
    every, stride = layout.all, layout.stride
    black = marks & every
    passable = every & ~(marks >> shift)
    grey = passable ^ black
    found = marks | _fourth_corners(black, stride) << shift
    for clue in board.clues:
        if clue.area & fresh:
            found |= clue[marks & clue.sees]
    if found & found >> shift or not passable:
        return None
    if not black:
        return found | (grey if grey.bit_count() == 1 else 0), every

    waiting = 0
    seeds = black & (fresh | fresh << 1 | fresh >> 1 | fresh << stride | fresh >> stride)
    while seeds:
        piece = seeds & -seeds
        while True:
            around = piece | piece << 1 | piece >> 1 | piece << stride | piece >> stride
            exits = around & grey
            around &= black
            if exits.bit_count() > 1:
                break
            if around == piece:
                if piece == black:
                    waiting = piece
                elif exits:
                    found |= exits
                else:
                    return None
                break
            piece = around
        seeds &= ~around

    # What is not white was all joined before, so it still is if the sides of the new white cells are.
    whites = fresh & ~passable
    sides = passable & (whites << 1 | whites >> 1 | whites << stride | whites >> stride)
    reach = sides & -sides
    while reach & sides != sides:
        grown = (reach | reach << 1 | reach >> 1 | reach << stride | reach >> stride) & passable
        if grown == reach:
            if not reach & black:
                reach = layout.flood(black & -black, passable)
            found |= (passable ^ reach) << shift
            break
        reach = grown

    if found & found >> shift:
        return None
    new = found ^ marks
    return found, (new | new >> shift) & every | waiting


def _fourth_corners(black: int, stride: int) -> int:
    """The cells with black on the other three corners of some 2x2. Those cells are always in the grid."""
    left, right = black << 1, black >> 1
    above, below = black << stride, black >> stride
    return left & (above & above << 1 | below & below << 1) | right & (
        above & above >> 1 | below & below >> 1
    )
