"""Small pictures of puzzles, in the colour of the nearest `data-level`. Styled by css/daily/thumbnail.css."""

import re
from typing import NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from ..models import BLACK, Puzzle

CELL = 100
# By the count of a clue's numbers: their font size, and where each stands in the cell.
SPOTS = {
    1: (62, [(50, 50)]),
    2: (46, [(30, 31), (70, 69)]),
    3: (38, [(27, 31), (73, 31), (50, 72)]),
    4: (34, [(50, 23), (23, 50), (77, 50), (50, 77)]),
}


class Number(NamedTuple):
    x: int
    y: int
    size: int
    text: str


def inner_lines(puzzle: Puzzle) -> str:
    width, height = puzzle.width * CELL, puzzle.height * CELL
    across = (f"M0 {y}H{width}" for y in range(CELL, height, CELL))
    down = (f"M{x} 0V{height}" for x in range(CELL, width, CELL))
    return "".join([*across, *down])


def clue_numbers(puzzle: Puzzle) -> list[Number]:
    grid, found = puzzle.grid, []
    for cell in grid.clue_cells:
        row, column = divmod(cell, grid.width)
        size, spots = SPOTS[len(grid.clues[cell])]
        for text, (x, y) in zip(grid.clues[cell], spots, strict=True):
            found.append(Number(column * CELL + x, row * CELL + y, size, text))
    return found


def wall(rows: str) -> SafeString:
    """A wall alone, from lines of `#` and `.`. Show a solution only to a player who has found it."""
    lines = rows.splitlines()
    return _picture(len(lines[0]), len(lines), _black(lines))


def thumbnail(puzzle: Puzzle, marks: str = "", *, numbers: bool = False) -> SafeString:
    """A grid with an attempt's black marks. Without `numbers` a clue is a dot, which gives no head start."""
    width = puzzle.width
    if numbers:
        clues = format_html_join(
            "", '<text x="{}" y="{}" dy=".36em" font-size="{}">{}</text>', clue_numbers(puzzle)
        )
    else:
        places = (divmod(cell, width) for cell in puzzle.grid.clue_cells)
        dots = "".join(f"M{(x + 0.5) * CELL:g} {(y + 0.5) * CELL:g}h0" for y, x in places)
        clues = format_html('<path class="dots" d="{}"/>', dots)
    drawn = format_html(
        '{}<g transform="scale({})"><path class="lines" d="{}"/>{}</g>',
        _black([marks[start : start + width] for start in range(0, len(marks), width)]),
        1 / CELL,
        inner_lines(puzzle),
        clues,
    )
    return _picture(width, puzzle.height, drawn, "thumb numbered" if numbers else "thumb")


def _black(rows: list[str]) -> SafeString:
    runs = ((y, run) for y, row in enumerate(rows) for run in re.finditer(f"{BLACK}+", row))
    path = "".join(f"M{run.start()} {y}h{len(run[0])}v1H{run.start()}" for y, run in runs)
    return format_html('<path class="wall" d="{}"/>', path)


def _picture(width: int, height: int, drawn: SafeString, classes: str = "thumb") -> SafeString:
    return format_html(
        '<svg class="{3}" viewBox="0 0 {0} {1}" aria-hidden="true"><rect width="{0}" height="{1}"/>{2}</svg>',
        width,
        height,
        drawn,
        classes,
    )
