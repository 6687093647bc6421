"""A puzzle laid out for paper. It is drawn with lines and text alone, which every printer keeps."""

from typing import Any

from ..models import BLACK, WHITE, Puzzle
from ..play.thumbnails import CELL, clue_numbers, inner_lines

MARGIN = 10
ARROW = 70
BLANK = 330
# What A4 and Letter both leave for one puzzle.
WHOLE_PAGE_MM = 178, 195


def sheet(
    puzzle: Puzzle,
    cell_mm: float,
    room_mm: tuple[float, float] = WHOLE_PAGE_MM,
    *,
    has_blanks: bool = True,
    marks: str = "",
) -> dict[str, Any]:
    """What paper/_sheet.html draws, with cells of that size if there is room.

    With `has_blanks`, each marked row has a line to write on. Other lengths are in hundredths of a cell.
    """
    key_rows = puzzle.key_rows or []
    width, height = puzzle.width * CELL, puzzle.height * CELL
    left, right = ARROW if key_rows else MARGIN, BLANK if key_rows and has_blanks else MARGIN
    full_width = left + width + right
    scale = min(cell_mm / CELL, room_mm[0] / full_width, room_mm[1] / height)
    corners = [
        (cell % puzzle.width * CELL, cell // puzzle.width * CELL, mark) for cell, mark in enumerate(marks)
    ]
    return {
        "puzzle": puzzle,
        "key_rows": key_rows,
        "row_numbers": [row + 1 for row in key_rows],
        "width": width,
        "height": height,
        "cell_mm": scale * CELL,
        "width_mm": int(full_width * scale),
        "view_box": f"{-left} {-MARGIN} {full_width} {height + 2 * MARGIN}",
        "lines": inner_lines(puzzle),
        "arrows": "".join(f"M-58 {row * CELL + 28}l40 22-40 22z" for row in key_rows),
        "blanks": "".join(f"M{width + 35} {row * CELL + 85}h{BLANK - 40}" for row in key_rows if has_blanks),
        "numbers": clue_numbers(puzzle),
        "wall": "".join(f"M{x} {y}h{CELL}v{CELL}H{x}z" for x, y, mark in corners if mark == BLACK),
        "dots": "".join(f"M{x + CELL // 2} {y + CELL // 2}h0" for x, y, mark in corners if mark == WHITE),
    }
