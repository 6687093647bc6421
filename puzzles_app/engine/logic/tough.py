"""The Tough rung: suppose one cell, and follow Easy steps to a contradiction."""

from collections.abc import Callable, Iterator

from ..bits import each_bit
from .board import Board, Finder, Finding, Position
from .easy import FINDERS, sweep

ROUNDS = 4

Moves = list[tuple[Finder, Finding]]


def what_if(position: Position) -> Iterator[Finding]:
    """The cells whose other colour fails, in as few rounds as any does."""
    board, grey = position.board, position.grey
    for supposed in each_bit(refuted(position, grey | grey << board.shift)):
        board.tick()
        yield _shortened(board, position.marks, supposed, _follow(board, position.marks | supposed))


def refuted(position: Position, suppositions: int) -> int:
    """The supposed marks that meet a contradiction in the fewest rounds. No Easy step may be open."""
    board = position.board
    settled = sweep(board, position.marks, board.layout.all)
    if settled is None:
        return 0
    lines = [
        (supposed, position.marks | supposed, board.covered(supposed) | settled[1])
        for supposed in each_bit(suppositions)
    ]
    for done in range(ROUNDS + 1):
        failed, going = 0, []
        for supposed, marks, fresh in lines:
            board.tick()
            after = sweep(board, marks, fresh)
            if after is None:
                # A sweep also fails where its own steps clash, which after the last round is one too many.
                if done < ROUNDS or any(Position(board, marks).faults()):
                    failed |= supposed
            elif after[0] != marks:
                going.append((supposed, *after))
        if failed:
            return failed
        lines = going
    return 0


def _follow(board: Board, marks: int) -> Moves:
    """Every Easy step, round by round, until a rule is broken."""
    moves: Moves = []
    for _ in range(ROUNDS):
        position = Position(board, marks)
        for find in FINDERS:
            for finding in find(position):
                board.tick()
                if any(Position(board, marks).faults()):
                    return moves
                if new := finding.marks & ~marks:
                    moves.append((find, finding._replace(marks=new)))
                    marks |= new
    return moves


def _shortened(board: Board, marks: int, supposed: int, moves: Moves) -> Finding:
    """Work back from the contradiction, keeping only the marks that it rests on."""
    start = marks | supposed
    made = [mark for _, finding in moves for mark in each_bit(finding.marks)]

    def fewest(enough: Callable[[Position], bool]) -> int:
        kept = sum(made)
        for mark in reversed(made):
            board.tick()
            if enough(Position(board, start | kept ^ mark)):
                kept ^= mark
        return kept

    needed = fewest(lambda position: any(position.faults()))
    fault = next(Position(board, start | needed).faults())
    chain: Moves = []
    for find, finding in reversed(moves):
        del made[-finding.marks.bit_count() :]
        if wanted := finding.marks & needed:

            def reason(position: Position, find: Finder = find, wanted: int = wanted) -> Finding | None:
                return next((found for found in find(position) if found.marks & wanted == wanted), None)

            # A pocket may have been closed in parts; then nothing less than the whole finding shows it.
            premises = fewest(lambda position: reason(position) is not None)
            finding = reason(Position(board, start | premises)) or finding
            if finding.clue and chain and chain[-1][1].clue == finding.clue:
                wanted |= chain.pop()[1].marks
            chain.append((find, finding._replace(marks=wanted)))
            needed |= premises
    rests = board.covered(supposed) | fault.cells
    for _, finding in chain:
        rests |= finding.rests | board.covered(finding.marks)
    return Finding(rests, board.opposite(supposed), strain=len(chain), chain=tuple(chain[::-1]), fault=fault)
