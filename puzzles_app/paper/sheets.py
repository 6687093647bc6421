"""A puzzle laid out for paper. It is drawn with lines and text alone, which every printer keeps."""

from typing import Any

from ..models import Puzzle
from ..play.thumbnails import CELL, clue_numbers, inner_lines

MARGIN = 10
ARROW = 70
BLANK = 330


def sheet(puzzle: Puzzle, *, alone: bool) -> dict[str, Any]:
    """What paper/_sheet.html draws. Lengths are in hundredths of a cell, except for `width_mm`."""
    key_rows = puzzle.key_rows or []
    width, height = puzzle.width * CELL, puzzle.height * CELL
    left, right = (ARROW, BLANK) if key_rows else (MARGIN, MARGIN)
    full_width = left + width + right
    # Fits both A4 and Letter, with a day's five on two pages.
    cell_mm = 13 if alone else 8
    scale = min(cell_mm / CELL, 178 / full_width, 195 / height)
    return {
        "puzzle": puzzle,
        "key_rows": key_rows,
        "row_numbers": [row + 1 for row in key_rows],
        "width": width,
        "height": height,
        "width_mm": int(full_width * scale),
        "view_box": f"{-left} {-MARGIN} {full_width} {height + 2 * MARGIN}",
        # As `view_box`, without the blanks.
        "grid_box": f"{-left} {-MARGIN} {left + width + MARGIN} {height + 2 * MARGIN}",
        "lines": inner_lines(puzzle),
        "arrows": "".join(f"M-58 {row * CELL + 28}l40 22-40 22z" for row in key_rows),
        "blanks": "".join(f"M{width + 35} {row * CELL + 85}h{BLANK - 40}" for row in key_rows),
        "numbers": clue_numbers(puzzle),
    }
