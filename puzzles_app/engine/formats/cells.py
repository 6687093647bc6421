"""The checks that every form shares: the grid's size, and each cell's clue."""

import re
from collections.abc import Sequence

from ..grid import CLUE, MAX_SIDE, Grid, PuzzleError
from ..language import gettext, ngettext
from ..variations import CLASSIC, Rules

DECIMAL = re.compile(r"[0-9]{1,4}\.[0-9]{1,15}|[0-9](?:\.[0-9]{1,15})?[eE]\+?0?[0-3]")


def quoted(text: str) -> str:
    """A stranger's text, made short and safe for a one-line message."""
    return repr(text if len(text) <= 20 else text[:20] + "…")


def side(text: str, name: str) -> int:
    """`name` is "width" or "height"."""
    digits = text.lstrip("0")
    is_width = name == "width"
    if not re.fullmatch(r"[0-9]+", text):
        message = (
            gettext("The width should be a number, not %(text)s.")
            if is_width
            else gettext("The height should be a number, not %(text)s.")
        )
        raise PuzzleError(message % {"text": quoted(text)})
    if len(digits) > 6 or not 0 < int(digits or "0") <= MAX_SIDE:
        message = (
            gettext("The width is %(number)s; a side can be %(most)d at most, and 1 at least.")
            if is_width
            else gettext("The height is %(number)s; a side can be %(most)d at most, and 1 at least.")
        )
        shown = digits[:6] + "…" if len(digits) > 6 else digits or "0"
        raise PuzzleError(message % {"number": shown, "most": MAX_SIDE})
    return int(digits)


def at(row: int, column: int, problem: str) -> PuzzleError:
    """An error in one cell. Places count from 1."""
    place = {"row": row, "column": column, "problem": problem}
    return PuzzleError(gettext("Row %(row)d, column %(column)d: %(problem)s") % place)


def clue(text: str, row: int, column: int, rules: Rules) -> str:
    """A clue as a grid holds it, from digits and `?` with or without commas."""
    numbers = text.replace(",", "")
    held = "".join(sorted(numbers))
    if not re.fullmatch(r"[0-9?]+|[0-9?](,[0-9?])+", text):
        problem = (
            gettext("%(text)s is neither a clue nor an empty cell. Put spaces between the cells.")
            if len(text) > 1 and "." in text and not DECIMAL.fullmatch(text)
            else gettext("%(text)s is neither a clue nor an empty cell.")
        )
    elif not CLUE.fullmatch(held):
        problem = gettext("%(text)s is an impossible clue; a clue has four numbers at most.")
    elif rules.rings(held):
        return held
    elif "0" in held and rules.rings(held.replace("0", "") or "0") and len(held) > 1:
        problem = gettext("%(numbers)s is an impossible clue; 0 can only stand alone.")
    else:
        problem = gettext("%(numbers)s is an impossible clue; it does not fit a ring of eight cells.")
    raise at(row, column, problem % {"text": quoted(text), "numbers": " ".join(numbers)})


def grid_of(rows: Sequence[Sequence[str]], width: int | None = None, rules: Rules = CLASSIC) -> Grid:
    """A grid from rows of cells, each a clue's text or "". Without `width`, the commonest counts."""
    if not any(rows):
        raise PuzzleError(gettext("The grid is empty."))
    lengths = [len(row) for row in rows]
    side(str(len(rows)), "height")
    width = side(str(width or max(lengths, key=lengths.count)), "width")
    for y, length in enumerate(lengths, 1):
        if length != width:
            message = ngettext(
                "Row %(row)d has %(count)d cell, but the grid is %(width)d wide.",
                "Row %(row)d has %(count)d cells, but the grid is %(width)d wide.",
                length,
            )
            raise PuzzleError(message % {"row": y, "count": length, "width": width})
    clues = (
        text and clue(text, y, x, rules) for y, row in enumerate(rows, 1) for x, text in enumerate(row, 1)
    )
    return Grid(width, len(rows), tuple(clues), rules)
