"""A puzzle with some of its cells marked, at a moment when a pattern is needed."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from .. import exact
from ..grid import Grid
from ..hints.pattern import Pattern
from ..hints.patterns import PATTERNS, pattern_of
from ..logic import Step
from ..logic.board import Board, Position
from ..logic.solving import as_step
from ..logic.techniques import DEEP_WHAT_IF
from ..symmetry import all_images

TURNS = 8


@lru_cache(maxsize=512)
def wall_of(grid: Grid) -> frozenset[int]:
    return next(exact.solutions(grid, budget=None))


@dataclass(frozen=True)
class Cut:
    """The grid has one solution, and the `given` cells have their colour in it. `code` is the pattern's."""

    grid: Grid
    given: frozenset[int]
    code: str

    @property
    def pattern(self) -> Pattern:
        return PATTERNS[self.code]

    @property
    def black(self) -> frozenset[int]:
        return self.given & wall_of(self.grid)

    @property
    def white(self) -> frozenset[int]:
        return self.given - wall_of(self.grid)

    def turned(self, turn: int) -> Self:
        """One of its `TURNS` turns and mirror images. They are stored by number."""
        rows = all_images(self.grid.row_cells())[turn]
        old = [cell for row in rows for cell in row]
        grid = Grid(len(rows[0]), len(rows), tuple(self.grid.clues[cell] for cell in old), self.grid.rules)
        return type(self)(grid, frozenset(at for at, cell in enumerate(old) if cell in self.given), self.code)


def steps_of(pattern: Pattern, grid: Grid, board: Board, marks: int) -> list[Step]:
    """The plainest first. A deep what-if is left out, as it takes too long to find and to follow."""
    position = Position(board, marks)
    found = [
        (technique.find, finding)
        for technique in pattern.techniques
        if technique is not DEEP_WHAT_IF
        for finding in technique.find(position)
    ]
    steps = (as_step(board, *each, marks) for each in sorted(found, key=lambda each: each[1].strain))
    return [step for step in steps if pattern_of(grid, step) is pattern]
