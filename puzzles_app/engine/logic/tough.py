"""The last resort of the Tough rung: suppose one cell, and follow Easy steps to a contradiction."""

from collections.abc import Iterator
from itertools import islice

from ..bits import each_bit
from .board import Finding, Position
from .chains import broken, refutation
from .easy import FINDERS, sweep

ROUNDS = 4


def what_if(position: Position, rounds: int = ROUNDS, most: int | None = None) -> Iterator[Finding]:
    """The cells whose other colour fails, in as few rounds as any does; `most` of them at most."""
    board, grey = position.board, position.grey
    for supposed in islice(each_bit(refuted(position, grey | grey << board.shift, rounds)), most):
        if finding := refutation(board, position.marks, supposed, [FINDERS], rounds, broken):
            yield finding


def refuted(position: Position, suppositions: int, rounds: int = ROUNDS) -> int:
    """The supposed marks that meet a contradiction in the fewest rounds. No Easy step may be open."""
    board = position.board
    settled = sweep(board, position.marks, board.layout.all)
    if settled is None:
        return 0
    lines = [
        (supposed, position.marks | supposed, board.covered(supposed) | settled[1])
        for supposed in each_bit(suppositions)
    ]
    for done in range(rounds + 1):
        failed, going = 0, []
        for supposed, marks, fresh in lines:
            board.tick()
            after = sweep(board, marks, fresh)
            if after is None:
                # A sweep also fails where its own steps clash, which after the last round is one too many.
                if done < rounds or any(Position(board, marks).faults()):
                    failed |= supposed
            elif after[0] != marks:
                going.append((supposed, *after))
        if failed:
            return failed
        lines = going
    return 0
