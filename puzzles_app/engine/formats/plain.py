"""Plain text: a line a row, with cells between spaces or tabs."""

import re

from ..grid import Grid, PuzzleError
from .cells import grid_of, quoted

# Word processors turn a hyphen between spaces into a dash.
NO_CLUE = {".", "-", "–", "—"}
CELL = re.compile(r"[-.–—]|[0-9?,]+")
# A word, an underline, a size, a date or a number such as #12.
TITLE = re.compile(r"[^\W\d_]{2}|[^\W\x00-\x7f]|===|^-{3,}$|\d ?[x×] ?\d|\d[-/.]\d\d?[-/.]\d\d|^# ?\d+$")


def plain_cells(line: str) -> list[str]:
    return ["" if cell in NO_CLUE else cell for cell in line.split()]


def read_plain(text: str) -> Grid:
    """Lines of words above the grid are its title. Any other odd line is refused, lest a row be lost."""
    lines = [line for line in text.split("\n") if line.strip(" ")]
    width = next((len(line.split()) for line in reversed(lines) if line.strip()), 0)
    titled = 0
    for index, line in enumerate(lines):
        if _is_title(line, width):
            titled = index + 1
        elif line.strip():
            break
    else:
        raise PuzzleError(
            f"Found no puzzle in the text that begins {quoted(text.strip())}. "
            "Give a puzz.link URL, pzprv3 text, or a grid with a line a row and spaces between its cells."
        )
    lines = lines[titled:]
    if _is_from_spreadsheet(lines):
        return grid_of([[cell.replace(" ", "") for cell in line.split("\t")] for line in lines])
    return grid_of([plain_cells(line) for line in lines if line.strip()])


def _is_title(line: str, width: int) -> bool:
    words = line.split()
    cells = sum(bool(CELL.fullmatch(word)) for word in words)
    mistyped_row = 2 * cells > len(words) and (len(words) == width or "." in words)
    return not mistyped_row and bool(TITLE.search(line.strip()))


def _is_from_spreadsheet(lines: list[str]) -> bool:
    """There a cell without a clue is nothing at all between two tabs."""
    return all("\t" in line and NO_CLUE.isdisjoint(line.split()) for line in lines)
