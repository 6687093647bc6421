"""A small solved grid for each variation, to show beside its rule."""

from dataclasses import dataclass

from django.utils.translation import gettext, gettext_noop

from ...engine.grid import Grid, shading
from ...engine.variations import RULES
from ...models import Puzzle


@dataclass(frozen=True)
class Example:
    """`marks` has `#` for black and `o` for white, and `look` the cells that the caption is about."""

    grid: Grid
    marks: str
    look: tuple[int, ...]
    english_caption: str

    @property
    def caption(self) -> str:
        return gettext(self.english_caption)

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle.of(self.grid, shading([self.marks]))


def _example(rules: str, drawing: str, caption: str) -> Example:
    """In a drawing, `#` is black, `o` white, `*` white and tinted, and digits are a clue."""
    grid, cells = Grid.from_rows(drawing.strip().splitlines(), RULES[rules]), drawing.split()
    marks = "".join("#" if cell == "#" else "o" for cell in cells)
    return Example(grid, marks, tuple(place for place, cell in enumerate(cells) if cell == "*"), caption)


_EXAMPLES = (
    _example(
        "line",
        """
        *  #  #  #  *
        o  22 o  #  3
        o  #  #  #  o
        2  #  o  o  o
        """,
        gettext_noop("The top row has three black cells in a line, so the cells at both ends must be white."),
    ),
    _example(
        "pata",
        """
        *  *  *  o  o
        #  13 #  #  12
        #  *  #  o  #
        #  #  #  #  #
        """,
        gettext_noop("The 1 3 has a run of three white cells above it, and one white cell below it."),
    ),
    _example(
        "knapp-daneben",
        """
        #  #  o  o  o
        #  23 o  o  o
        #  o  #  13 o
        #  #  #  #  #
        """,
        gettext_noop("The 2 3 has runs of 1 and 4. The 1 3 has only a run of 4, as its 1 stands for 0."),
    ),
    _example(
        "yin-yang",
        """
        #  #  #  #  #
        o  23 o  o  #
        *  #  #  #  #
        1  o  o  4  #
        """,
        gettext_noop("The cell above the 1 must be white: it joins the upper white cells to the lower ones."),
    ),
)
EXAMPLES = {example.grid.rules: example for example in _EXAMPLES}
