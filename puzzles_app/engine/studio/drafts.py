"""A grid in the making, and the questions that every analysis asks the exact solver."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from ..bits import Layout
from ..exact.allowance import Allowance
from ..exact.forced import settle
from ..exact.search import walls
from ..formats.cells import grid_of
from ..formats.plain import plain_cells
from ..grid import Grid
from ..symmetry import Symmetry
from ..variations import Rules

BLANK = "_"


@dataclass(frozen=True)
class Draft:
    """`blanks` are places kept for clues. They have no numbers yet, so they say only that they are white."""

    grid: Grid
    blanks: frozenset[int] = frozenset()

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

    def partners(self, symmetry: Symmetry, cell: int) -> frozenset[int]:
        return symmetry.cells(self.grid.width, self.grid.height, cell)

    def only(self, places: Set[int]) -> Self:
        clues = tuple(clue if cell in places else "" for cell, clue in enumerate(self.grid.clues))
        return replace(self, grid=replace(self.grid, clues=clues), blanks=self.blanks & places)

    def with_clues(self, added: Mapping[int, str]) -> Self:
        clues = tuple(added.get(cell, clue) for cell, clue in enumerate(self.grid.clues))
        return replace(self, grid=replace(self.grid, clues=clues), blanks=self.blanks.difference(added))

    def varied_solutions(self, allowance: Allowance) -> Iterator[int]:
        """Solutions as masks, until each cell that can have both colours has had both."""
        layout = self.layout
        if start := settle(self.grid, layout, allowance, white=layout.mask(self.blanks)):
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
