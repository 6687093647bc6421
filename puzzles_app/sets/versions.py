"""A puzzle turned or mirrored, so that neighbours cannot copy. Rows stay rows, so each has a key."""

from collections.abc import Sequence
from copy import copy

from ..models import Puzzle

# By its letter: the direction of its rows, and that of the cells in a row.
VERSIONS = {"A": (1, 1), "B": (-1, -1), "C": (1, -1), "D": (-1, 1)}


def printed(puzzle: Puzzle, letter: str) -> Puzzle:
    """A copy that is not to be saved."""
    down, across = VERSIONS[letter]

    def text(rows: Sequence[Sequence[str]], between: str) -> str:
        return "\n".join(between.join(row[::across]) for row in rows[::down])

    version = copy(puzzle)
    version.clues = text([row.split() for row in puzzle.clues.splitlines()], " ")
    version.solution = text(puzzle.solution.splitlines(), "")
    version.key_rows = sorted(range(puzzle.height)[::down][row] for row in puzzle.key_rows or ())
    return version
