"""A grid in the making, and the questions that every analysis asks the exact solver."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from ..bits import Layout
from ..exact.allowance import Allowance
from ..exact.forced import settle
from ..exact.search import walls
from ..formats.cells import grid_of
from ..formats.plain import plain_cells
from ..grid import Grid, PuzzleError
from ..logic.board import Board, Clue, carry_on
from ..symmetry import Symmetry
from ..variations import Rules

BLANK = "_"


@dataclass(frozen=True)
class Draft:
    """`blanks` are places kept for clues. They have no numbers yet, so they say only that they are white.

    `black` and `white` are locked: the setter wants a solution with these colours. A solver is not told.
    """

    grid: Grid
    blanks: frozenset[int] = frozenset()
    black: frozenset[int] = frozenset()
    white: frozenset[int] = frozenset()

    @classmethod
    def from_rows(cls, rows: Sequence[str], rules: Rules) -> Self:
        cells = [plain_cells(row) for row in rows]
        grid = grid_of([["" if text == BLANK else text for text in row] for row in cells], rules=rules)
        flat = (text for row in cells for text in row)
        return cls(grid, frozenset(cell for cell, text in enumerate(flat) if text == BLANK))

    @property
    def layout(self) -> Layout:
        return Layout(self.grid.width, self.grid.height)

    @property
    def places(self) -> frozenset[int]:
        """The cells with a clue or a blank."""
        return self.blanks.union(self.grid.clue_cells)

    @property
    def locks(self) -> frozenset[int]:
        return self.black | self.white

    @property
    def unlocked(self) -> Self:
        return replace(self, black=frozenset(), white=frozenset())

    def locked(self, black: Set[int], white: Set[int]) -> Self:
        """With locks that came from outside."""
        if black & white or not {*black, *white} <= set(range(self.grid.size)) - self.places:
            raise PuzzleError(
                "A locked cell must be a cell of the grid that has no clue, and have one colour."
            )
        return replace(self, black=frozenset(black), white=frozenset(white))

    def partners(self, symmetry: Symmetry, cell: int) -> frozenset[int]:
        return symmetry.cells(self.grid.width, self.grid.height, cell)

    def only(self, cells: Set[int]) -> Self:
        """Without the places and the locks of other cells."""
        clues = tuple(clue if cell in cells else "" for cell, clue in enumerate(self.grid.clues))
        grid = replace(self.grid, clues=clues)
        return type(self)(grid, self.blanks & cells, self.black & cells, self.white & cells)

    def with_clues(self, added: Mapping[int, str]) -> Self:
        clues = tuple(added.get(cell, clue) for cell, clue in enumerate(self.grid.clues))
        grid = replace(self.grid, clues=clues)
        return type(self)(grid, self.blanks.difference(added), self.black, self.white.difference(added))

    def with_blanks(self, cells: Set[int]) -> Self:
        """A clue or a lock in one of the cells makes way."""
        rest = self.only(set(range(self.grid.size)) - cells)
        return replace(rest, blanks=rest.blanks | cells)

    def board(self, tick: Callable[[], None] = carry_on) -> Board:
        """What a solver is given."""
        grid, layout = self.grid, self.layout
        places = layout.mask(self.places)
        clues = (
            Clue(layout, grid.rules, layout.bit(cell), grid.clues[cell], places) for cell in grid.clue_cells
        )
        board = Board(layout, clues, grid.rules, tick)
        board.start = places << board.shift
        return board

    def varied_solutions(self, allowance: Allowance) -> Iterator[int]:
        """Solutions as masks, until each cell that can have both colours has had both."""
        layout = self.layout
        black, white = layout.mask(self.black), layout.mask(self.blanks | self.white)
        if start := settle(self.grid, layout, allowance, black, white):
            yield from walls(layout, start, allowance, varied=True)

    def some_solutions(self, count: int, allowance: Allowance) -> list[int]:
        """None if it has none, and at least two if it has several, but at most `count`."""
        return list(islice(self.varied_solutions(allowance), count))

    def ring_in(self, wall: int, cell: int) -> int:
        """The ring of black cells that a solution has around a cell."""
        width = self.grid.width
        return sum(
            (wall >> near + near // width & 1) << place
            for place, near in enumerate(self.grid.ring(cell))
            if near is not None
        )
