"""A puzzle's clues and where they stand."""

import re
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from typing import Self

from .clues import BOTTOM, LEFT, RIGHT, RING, TOP
from .language import gettext
from .variations import CLASSIC, RULES, Rules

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
    rules: Rules = CLASSIC

    @classmethod
    def from_rows(cls, rows: Sequence[str], rules: Rules = CLASSIC) -> Self:
        """Read our own rows, such as ". 13 .". Any sign but a clue, as in a drawing, is a cell without one.

        Nothing is checked: rows from outside go through `formats`.
        """
        signs = " ".join(rows).split()
        clues = ("".join(sorted(sign)) if CLUE.fullmatch(sign) else "" for sign in signs)
        return cls(len(signs) // len(rows), len(rows), tuple(clues), rules)

    @property
    def size(self) -> int:
        return self.width * self.height

    @property
    def clue_cells(self) -> list[int]:
        return [cell for cell, clue in enumerate(self.clues) if clue]

    def clue_rows(self) -> list[tuple[str, ...]]:
        return [self.clues[row.start : row.stop] for row in self.row_cells()]

    def rows(self) -> list[str]:
        return [" ".join(clue or "." for clue in row) for row in self.clue_rows()]

    def shading_rows(self, black: Set[int]) -> list[str]:
        """A shading as rows of `#` and `.`."""
        return ["".join("#" if cell in black else "." for cell in row) for row in self.row_cells()]

    def ring(self, cell: int) -> list[int | None]:
        """The eight cells around one, in ring order; None where the ring leaves the grid."""
        y, x = divmod(cell, self.width)
        return [
            (y + dy) * self.width + x + dx if 0 <= y + dy < self.height and 0 <= x + dx < self.width else None
            for dy, dx in RING
        ]

    def ring_of(self, cell: int, cells: Set[int]) -> int:
        """The places of a cell's ring that are among `cells`."""
        return sum(1 << place for place, near in enumerate(self.ring(cell)) if near in cells)

    def outside(self, cell: int) -> int:
        """The places of a cell's ring that are beyond the grid's edge."""
        y, x = divmod(cell, self.width)
        return (
            (y == 0) * TOP | (x == self.width - 1) * RIGHT | (y == self.height - 1) * BOTTOM | (x == 0) * LEFT
        )

    def rings(self, cell: int) -> tuple[int, ...]:
        """Every ring of black cells that meets the clue in a cell, where it stands."""
        shut = sum(
            1 << place for place, near in enumerate(self.ring(cell)) if near is not None and self.clues[near]
        )
        return self.rules.rings(self.clues[cell], self.outside(cell), shut)

    def place(self, cell: int) -> str:
        """A cell as a player would name it."""
        y, x = divmod(cell, self.width)
        return gettext("row %(row)s, column %(column)s") % {"row": y + 1, "column": x + 1}

    def row_cells(self) -> list[range]:
        return [range(start, start + self.width) for start in range(0, self.size, self.width)]


def rules_named(code: object) -> Rules:
    """The rules with a code that came from outside."""
    if not isinstance(code, str) or code not in RULES:
        raise PuzzleError(
            gettext("The rules %(code)s are not known. Choose one of these: %(known)s.")
            % {"code": repr(code)[:30], "known": ", ".join(RULES)}
        )
    return RULES[code]


def question_rule(grid: Grid) -> str:
    """The rule for `?`, if a clue has one; else ""."""
    rule = gettext("A ? stands for one run of 1 to 8 cells, never none.")
    return rule if "?" in "".join(grid.clues) else ""


def shading(rows: Iterable[str]) -> frozenset[int]:
    """The black cells of rows of `#` and `.`."""
    return frozenset(cell for cell, mark in enumerate("".join(rows)) if mark == "#")
