"""Turning and mirroring a grid, and what stays the same when that is done."""

from collections.abc import Sequence
from enum import StrEnum
from hashlib import sha256
from typing import TypeVar

from .grid import Grid
from .variations import CLASSIC

Cell = TypeVar("Cell")
Point = tuple[int, int]


def turned(rows: Sequence[Sequence[Cell]], quarters: int) -> list[list[Cell]]:
    """The rows after so many quarter turns clockwise."""
    for _ in range(quarters % 4):
        rows = list(zip(*rows[::-1], strict=True))
    return [list(row) for row in rows]


def all_images(rows: Sequence[Sequence[Cell]]) -> list[list[list[Cell]]]:
    """The rows as they stand, then their seven other turns and mirror images."""
    return [turned(rows, quarters)[::way] for quarters in range(4) for way in (1, -1)]


class Symmetry(StrEnum):
    NONE = "none"
    HALF_TURN = "half-turn"
    QUARTER_TURN = "quarter-turn"
    LEFT_RIGHT = "left-right"
    TOP_BOTTOM = "top-bottom"
    BOTH_MIRRORS = "both-mirrors"
    DIAGONAL = "diagonal"
    OTHER_DIAGONAL = "other-diagonal"

    def images(self, width: int, height: int, y: int, x: int) -> list[Point]:
        """A point, then those that mirror it. Only a square has a quarter turn or a diagonal."""
        v, u = height - 1 - y, width - 1 - x
        is_square = width == height
        others = {
            Symmetry.NONE: [],
            Symmetry.HALF_TURN: [(v, u)],
            Symmetry.QUARTER_TURN: [(x, v), (v, u), (u, y)] if is_square else [(v, u)],
            Symmetry.LEFT_RIGHT: [(y, u)],
            Symmetry.TOP_BOTTOM: [(v, x)],
            Symmetry.BOTH_MIRRORS: [(y, u), (v, x), (v, u)],
            Symmetry.DIAGONAL: [(x, y)] if is_square else [],
            Symmetry.OTHER_DIAGONAL: [(u, v)] if is_square else [],
        }
        return [(y, x), *others[self]]

    def cells(self, width: int, height: int, cell: int) -> frozenset[int]:
        """As `images`, for a cell."""
        return frozenset(y * width + x for y, x in self.images(width, height, *divmod(cell, width)))


def pairings(width: int, height: int, places: Sequence[int]) -> dict[Symmetry, dict[int, int]]:
    """Each half turn or mirror that the places have, with the partner of each that is not its own."""
    symmetries = [Symmetry.HALF_TURN, Symmetry.LEFT_RIGHT, Symmetry.TOP_BOTTOM]
    symmetries += [Symmetry.DIAGONAL, Symmetry.OTHER_DIAGONAL] if width == height else []
    found = {}
    for symmetry in symmetries:
        pairs = {cell: other for cell in places for other in symmetry.cells(width, height, cell) - {cell}}
        if set(pairs.values()) <= set(places):
            found[symmetry] = pairs
    return found


def is_symmetric(grid: Grid) -> bool:
    """Whether some turn, mirror or diagonal leaves the clues' places as they are."""
    return bool(pairings(grid.width, grid.height, grid.clue_cells))


def fingerprint(grid: Grid) -> str:
    """A digest that a grid shares with its turns and mirror images only. It is stored: never change it."""
    texts = ("\n".join(map(" ".join, rows)) for rows in all_images([row.split() for row in grid.rows()]))
    rules = "" if grid.rules == CLASSIC else f"\n{grid.rules.code}"
    return sha256((min(texts) + rules).encode()).hexdigest()


def layout_key(grid: Grid) -> str:
    """A digest of where the clues stand, which turning and mirroring leave as it is. It is stored too."""
    places = Grid(grid.width, grid.height, tuple(clue and "?" for clue in grid.clues))
    return fingerprint(places)[:16]
