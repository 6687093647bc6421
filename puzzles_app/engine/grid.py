"""A puzzle's clues and where they stand."""

import re
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from typing import Self

from .clues import RING

MAX_SIDE = 50
CLUE = re.compile(r"[0-9?]{1,4}")


class PuzzleError(ValueError):
    """Input that is not a puzzle. The message names the cause and the place, in a player's words."""


@dataclass(frozen=True)
class Grid:
    """`clues` has an entry per cell: the clue's digits in rising order with any `?` last, or "" for none."""

    width: int
    height: int
    clues: tuple[str, ...]

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> Self:
        """Read rows such as ". 13 .", the form that `rows` writes."""
        cells = [row.split() for row in rows]
        if not cells or not cells[0]:
            raise PuzzleError("The grid is empty.")
        width, height = len(cells[0]), len(cells)
        if max(width, height) > MAX_SIDE:
            raise PuzzleError(
                f"The grid is {width} wide and {height} high; a side can be {MAX_SIDE} at most."
            )
        for y, row in enumerate(cells, 1):
            if len(row) != width:
                raise PuzzleError(f"Row {y} has {len(row)} cells, but row 1 has {width}.")
            for x, text in enumerate(row, 1):
                if text != "." and not CLUE.fullmatch(text):
                    raise PuzzleError(f"Row {y}, column {x}: {text[:12]!r} is neither a clue nor a dot.")
        clues = ("" if text == "." else "".join(sorted(text)) for row in cells for text in row)
        return cls(width, height, tuple(clues))

    @property
    def size(self) -> int:
        return self.width * self.height

    @property
    def clue_cells(self) -> list[int]:
        return [cell for cell, clue in enumerate(self.clues) if clue]

    def rows(self) -> list[str]:
        return [" ".join(self.clues[cell] or "." for cell in row) for row in self._row_cells()]

    def shading_rows(self, black: Set[int]) -> list[str]:
        """A shading as rows of `#` and `.`."""
        return ["".join("#" if cell in black else "." for cell in row) for row in self._row_cells()]

    def ring(self, cell: int) -> list[int | None]:
        """The eight cells around one, in ring order; None where the ring leaves the grid."""
        y, x = divmod(cell, self.width)
        return [
            (y + dy) * self.width + x + dx if 0 <= y + dy < self.height and 0 <= x + dx < self.width else None
            for dy, dx in RING
        ]

    def place(self, cell: int) -> str:
        """A cell as a player would name it."""
        y, x = divmod(cell, self.width)
        return f"row {y + 1}, column {x + 1}"

    def _row_cells(self) -> list[range]:
        return [range(start, start + self.width) for start in range(0, self.size, self.width)]


def shading(rows: Iterable[str]) -> frozenset[int]:
    """The black cells of rows of `#` and `.`."""
    return frozenset(cell for cell, mark in enumerate("".join(rows)) if mark == "#")
