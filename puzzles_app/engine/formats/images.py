"""A puzzle as a picture. It carries its own JSON, so that it can be read again."""

import html
import json
import re

from ..grid import Grid
from .entry import one_line
from .json_form import as_json

CELL = 48
BORDER = 12
CAPTION = 30
# The size of a clue's numbers, and their places, in cells.
NUMBERS = {
    1: (0.58, [(0.5, 0.5)]),
    2: (0.47, [(0.29, 0.31), (0.71, 0.69)]),
    3: (0.41, [(0.26, 0.29), (0.74, 0.29), (0.5, 0.72)]),
    4: (0.36, [(0.5, 0.23), (0.21, 0.5), (0.79, 0.5), (0.5, 0.77)]),
}
IN_SVG = re.compile(r'<metadata id="tapa">([^<]*)<')
# The page makes the PNG from the SVG, and copies the JSON into a text chunk with this keyword.
IN_PNG = b"tEXttapa\0"


def svg(grid: Grid, title: str = "", author: str = "") -> str:
    title, author = one_line(title), one_line(author)
    rules = grid.rules.name if grid.rules.sentence else ""
    caption = " · ".join(filter(None, [title, author, rules]))
    across, down = grid.width * CELL, grid.height * CELL
    width, height = across + 2 * BORDER, down + 2 * BORDER + (CAPTION if caption else 0)
    lines = [f"M{x} 0v{down}" for x in range(CELL, across, CELL)]
    lines += [f"M0 {y}h{across}" for y in range(CELL, down, CELL)]
    data = json.dumps(as_json(grid) | {"title": title, "author": author})
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="{-BORDER} {-BORDER} {width} {height}"'
        ' font-family="Arial, Helvetica, sans-serif" text-anchor="middle">',
        f"<title>{html.escape(caption or grid.rules.name)}</title>",
        f'<metadata id="tapa">{html.escape(data, quote=False)}</metadata>',
        f'<rect x="{-BORDER}" y="{-BORDER}" width="{width}" height="{height}" fill="#fff"/>',
        f'<path d="{"".join(lines)}" stroke="#777"/>',
        f'<rect width="{across}" height="{down}" fill="none" stroke="#000" stroke-width="3"/>',
        '<g font-weight="bold">',
        *(_clue(grid, cell) for cell in grid.clue_cells),
        "</g>",
    ]
    if caption:
        # A letter is about 0.55 of the size wide, and an East Asian one twice that.
        letters = sum(2 if letter >= "\u2e80" else 1 for letter in caption)
        size = min(16, across / letters / 0.55)
        place = f'x="{across // 2}" y="{down + CAPTION - 2}" font-size="{size:.1f}"'
        parts.append(f"<text {place}>{html.escape(caption)}</text>")
    return "\n".join([*parts, "</svg>\n"])


def _clue(grid: Grid, cell: int) -> str:
    row, column = divmod(cell, grid.width)
    size, places = NUMBERS[len(grid.clues[cell])]
    return "".join(
        f'<text x="{(column + x) * CELL:.0f}" y="{(row + y + 0.36 * size) * CELL:.0f}"'
        f' font-size="{size * CELL:.0f}">{number}</text>'
        for number, (x, y) in zip(grid.clues[cell], places, strict=True)
    )


def json_in_png(data: bytes) -> bytes | None:
    if data.startswith(b"\x89PNG") and (start := data.find(IN_PNG)) > 0:
        return data[start + len(IN_PNG) : start + 4 + int.from_bytes(data[start - 4 : start])]
    return None


def json_in_svg(text: str) -> str | None:
    found = IN_SVG.search(text)
    try:
        return html.unescape(found[1]) if found else None
    except ValueError:  # a character's number has thousands of digits
        return None
