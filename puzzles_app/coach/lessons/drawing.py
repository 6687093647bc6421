"""A grid and its marks in one piece of text."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from ...engine.grid import Grid

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

Words: TypeAlias = "str | StrPromise"


@dataclass(frozen=True)
class Drawing:
    """Rows end at a new line or `/`. A cell is a clue, `#` black, `o` white, `.` grey, or a step's letter."""

    text: str

    @cached_property
    def _cells(self) -> list[str]:
        return self.text.replace("/", " ").split()

    @cached_property
    def grid(self) -> Grid:
        return Grid.from_rows(self.text.strip().replace("/", "\n").splitlines())

    @property
    def marks(self) -> str:
        return "".join(cell if cell in ("#", "o") else "." for cell in self._cells)

    def cells(self, sign: str) -> list[int]:
        return [place for place, cell in enumerate(self._cells) if cell == sign]

    def around(self, cells: tuple[int, ...]) -> list[int]:
        """These cells, each clue among them with its ring."""
        rings = [near for cell in cells if self.grid.clues[cell] for near in self.grid.ring(cell)]
        return sorted({*cells, *(near for near in rings if near is not None)})
