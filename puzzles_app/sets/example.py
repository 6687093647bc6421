"""The worked example on a booklet's first page."""

from typing import Any

from django.utils.translation import gettext as _

from ..engine.answer_key import answer_key
from ..engine.grid import Grid, shading
from ..models import Puzzle
from ..paper.sheets import sheet

GRID = Grid.from_rows(["3 . . . .", ". . . . .", ". . . 15 .", ". . . . .", ". . 2 . 3"])
KEY_ROWS = [2, 3]
# `#` is black, and `o` a dot.
STAGES = (
    ".#... ##... ..... ...## ...#.",
    ".#... ##... ..... .oo## .o.#.",
    ".#... ##o## ..#.# .oo## .o.#.",
    ".###. ##.## .##.# ...## ...#.",
)
CELL_MM = 7


def worked_example() -> list[tuple[dict[str, Any], str]]:
    """Each stage's sheet, and its sentence."""
    key = answer_key(GRID, shading(STAGES[-1].split()), KEY_ROWS).replace(",", ", ")
    sentences = (
        _("A 3 in a corner has only three cells around it, so all are black."),
        _("The 2 has its run, so its other cells are white. Mark them with dots."),
        _("The 1 5 now has room for its runs in only one way."),
        _("The wall must be joined, with no 2×2 square. The key of the marked rows is %(key)s.")
        % {"key": key},
    )
    return [
        (_drawn(marks.replace(" ", ""), is_last=marks == STAGES[-1]), sentence)
        for marks, sentence in zip(STAGES, sentences, strict=True)
    ]


def _drawn(marks: str, *, is_last: bool) -> dict[str, Any]:
    puzzle = Puzzle.of(GRID, None, key_rows=KEY_ROWS if is_last else None)
    return sheet(puzzle, CELL_MM, has_blanks=False, marks=marks)
