"""A puzzle laid out for paper. It is drawn with lines and text alone, which every printer keeps."""

from dataclasses import dataclass

from ..models import Puzzle
from ..play.thumbnails import CELL, Number, clue_numbers, inner_lines

MARGIN = 10
ARROW = 70
BLANK = 330


@dataclass(frozen=True)
class Sheet:
    """Lengths are in hundredths of a cell, except for `width_mm`."""

    puzzle: Puzzle
    alone: bool

    @property
    def key_rows(self) -> list[int]:
        return self.puzzle.key_rows or []

    @property
    def row_numbers(self) -> list[int]:
        return [row + 1 for row in self.key_rows]

    @property
    def width(self) -> int:
        return self.puzzle.width * CELL

    @property
    def height(self) -> int:
        return self.puzzle.height * CELL

    @property
    def _left(self) -> int:
        return ARROW if self.key_rows else MARGIN

    @property
    def _full_width(self) -> int:
        return self._left + self.width + (BLANK if self.key_rows else MARGIN)

    @property
    def view_box(self) -> str:
        return f"{-self._left} {-MARGIN} {self._full_width} {self.height + 2 * MARGIN}"

    @property
    def grid_box(self) -> str:
        """As `view_box`, without the blanks."""
        return f"{-self._left} {-MARGIN} {self._left + self.width + MARGIN} {self.height + 2 * MARGIN}"

    @property
    def width_mm(self) -> int:
        """Fits both A4 and Letter, with a day's five on two pages."""
        cell_mm = 13 if self.alone else 8
        scale = min(cell_mm / CELL, 178 / self._full_width, 195 / self.height)
        return int(self._full_width * scale)

    @property
    def lines(self) -> str:
        return inner_lines(self.puzzle)

    @property
    def arrows(self) -> str:
        return "".join(f"M-58 {row * CELL + 28}l40 22-40 22z" for row in self.key_rows)

    @property
    def blanks(self) -> str:
        return "".join(f"M{self.width + 35} {row * CELL + 85}h{BLANK - 40}" for row in self.key_rows)

    @property
    def numbers(self) -> list[Number]:
        return clue_numbers(self.puzzle)
