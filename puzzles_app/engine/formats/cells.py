"""The checks that every form shares: the grid's size, and each cell's clue."""

import re
from collections.abc import Sequence

from ..clues import rings
from ..grid import CLUE, MAX_SIDE, Grid, PuzzleError


def quoted(text: str) -> str:
    """A stranger's text, made short and safe for a one-line message."""
    return repr(text if len(text) <= 20 else text[:20] + "…")


def side(text: str, name: str) -> int:
    """A width or a height."""
    if not re.fullmatch(r"[0-9]+", text):
        raise PuzzleError(f"The {name} should be a number, not {quoted(text)}.")
    digits = text.lstrip("0")
    if not digits:
        raise PuzzleError(f"The {name} is 0; a grid needs at least one cell.")
    if len(digits) > 6 or int(digits) > MAX_SIDE:
        shown = digits if len(digits) <= 6 else "over a million"
        raise PuzzleError(f"The {name} is {shown}; a side can be {MAX_SIDE} at most.")
    return int(digits)


def clue(text: str, row: int, column: int) -> str:
    """A clue as a grid holds it, from digits and `?` with or without commas. Places count from 1."""
    numbers = text.replace(",", "")
    place = f"Row {row}, column {column}"
    if not re.fullmatch(r"[0-9?]+|[0-9?](,[0-9?])+", text):
        advice = " Put spaces between the cells." if len(text) > 1 and "." in text else ""
        raise PuzzleError(f"{place}: {quoted(text)} is neither a clue nor an empty cell.{advice}")
    held = "".join(sorted(numbers))
    if not CLUE.fullmatch(held):
        raise PuzzleError(f"{place}: {quoted(text)} is an impossible clue; a clue has four numbers at most.")
    if not rings(held):
        reason = "0 can only stand alone" if "0" in held else "it does not fit a ring of eight cells"
        raise PuzzleError(f"{place}: {' '.join(numbers)} is an impossible clue; {reason}.")
    return held


def grid_of(rows: Sequence[Sequence[str]], width: int | None = None) -> Grid:
    """A grid from rows of cells, each a clue's text or "". Without `width`, the commonest counts."""
    if not any(rows):
        raise PuzzleError("The grid is empty.")
    lengths = [len(row) for row in rows]
    side(str(len(rows)), "height")
    width = side(str(width or max(lengths, key=lengths.count)), "width")
    for y, length in enumerate(lengths, 1):
        if length != width:
            cells = "1 cell" if length == 1 else f"{length} cells"
            raise PuzzleError(f"Row {y} has {cells}, but the grid is {width} wide.")
    clues = (text and clue(text, y, x) for y, row in enumerate(rows, 1) for x, text in enumerate(row, 1))
    return Grid(width, len(rows), tuple(clues))
