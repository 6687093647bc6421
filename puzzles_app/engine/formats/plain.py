"""Plain text: a line a row, with cells between spaces or tabs."""

import re

from ..grid import Grid, PuzzleError
from .cells import grid_of, quoted

# Word processors turn a hyphen between spaces into a dash.
NO_CLUE = {".", "-", "–", "—"}
CELL = re.compile(r"[-.–—]|[0-9?,]+")


def plain_cells(line: str) -> list[str]:
    return ["" if cell in NO_CLUE else cell for cell in line.split()]


def read_plain(text: str) -> Grid:
    """Lines of words above the grid are its title. Any other odd line is refused, lest a row be lost."""
    lines = [line for line in text.split("\n") if line.strip() and not line.lstrip().startswith("```")]
    first = next((index for index, line in enumerate(lines) if not _is_title(line)), None)
    if first is None:
        raise PuzzleError(
            f"Found no puzzle in the text that begins {quoted(text.strip())}. "
            "Give a puzz.link URL, pzprv3 text, or a grid with a line a row and spaces between its cells."
        )
    return grid_of([plain_cells(line) for line in lines[first:]])


def _is_title(line: str) -> bool:
    words = line.split()
    cells = [word for word in words if CELL.fullmatch(word)]
    return len(cells) < len(words) and "." not in cells and bool(re.search(r"[^\W\d_]{2}|[-=]{3}", line))
