"""The Expert rung: what-ifs of any length and with any technique, and cases on a clue's placements."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy

from ..bits import each_bit
from .board import Board, Finding, Position
from .chains import Tiers, dead_end, refutation
from .easy import FINDERS, sweep
from .medium import sift
from .tough import what_if

MOST_ROUNDS = 60
MOST_CASES = 6
# How many what-ifs are written out in full, to choose the shortest.
CANDIDATES = 4
# The ticks that a deep search may take on a 10x10. It is not a time, so that a grade never varies.
ALLOWANCE = 90_000
# Once it has an answer, it looks for a shorter one for this many more.
CHOOSING = 6_000


class _SpentError(Exception):
    pass


def long_what_if(position: Position) -> Iterator[Finding]:
    """The cells whose other colour fails after any number of Easy steps."""
    return what_if(position, MOST_ROUNDS, CANDIDATES)


def cases(position: Position) -> Iterator[Finding]:
    """What a clue's few placements agree on, each followed through every Easy step."""
    for clue in position.open_clues:
        ways = clue.ways(position.marks)
        if len(kept := sift(position, clue).kept) <= MOST_CASES:
            shared = ~position.marks
            for way in kept:
                if shared:
                    shared &= settle(position.board, position.marks | way) or -1
            if shared > 0:
                yield Finding(clue.bit, shared, clue.bit, len(ways), strain=len(ways))


def deep_what_if(tiers: Tiers, position: Position) -> Iterator[Finding]:
    """The cells whose other colour fails by Easy steps and as few of `tiers` as will do, from two up."""
    board, ticks = copy(position.board), 0
    # A tick takes longer on a larger grid.
    allowance = ALLOWANCE * 300 // (200 + board.layout.width * board.layout.height)

    def tick() -> None:
        nonlocal ticks
        position.board.tick()
        ticks += 1
        if ticks > allowance:
            raise _SpentError

    board.tick = tick
    found = []
    with suppress(_SpentError):
        for used in (tiers[:count] for count in range(2, len(tiers) + 1)):
            for supposed in _failing(Position(board, position.marks), used):
                if told := refutation(
                    board, position.marks, supposed, [FINDERS, *used], MOST_ROUNDS, dead_end
                ):
                    found.append(told)
                    allowance = min(allowance, ticks + CHOOSING)
            if found:
                break
    yield from found


def _failing(position: Position, tiers: Tiers) -> Iterator[int]:
    """Suppositions that fail. Those that force the most are tried first, being the likeliest to."""
    board, grey = position.board, position.grey
    lines = [
        (supposed, settle(board, position.marks | supposed))
        for supposed in each_bit((grey | grey << board.shift) & ~board.possible)
    ]
    harmless = 0
    for supposed, marks in sorted(lines, key=lambda line: -line[1].bit_count()):
        before = position.marks
        # Whatever a harmless supposition forces is harmless too.
        while marks and not supposed & harmless:
            line = Position(board, marks, _around(board, board.covered(marks ^ before)))
            new = 0
            for tier in tiers:
                board.tick()
                for find in tier:
                    for finding in find(line):
                        new |= finding.marks
                if new:
                    break
            if not all(sift(line, clue).kept for clue in line.open_clues):
                marks = 0
            elif new:
                before, marks = marks, settle(board, marks | new)
            else:
                harmless |= marks
        if not marks:
            yield supposed


def _around(board: Board, cells: int) -> int:
    for _ in range(3):
        cells |= board.layout.beside(cells)
    return cells


def settle(board: Board, marks: int) -> int:
    """As `easy.settle` on the whole grid, but with a tick a round, which `ALLOWANCE` counts."""
    fresh = board.layout.all
    while after := sweep(board, marks, fresh):
        board.tick()
        if after[0] == marks:
            return marks
        marks, fresh = after
    return 0
