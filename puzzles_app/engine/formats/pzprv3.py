"""pzprv3, the file format of pzprjs."""

import json
import re

from ..grid import PuzzleError
from ..language import gettext
from ..variations import Rules
from .cells import grid_of, quoted, side
from .entry import PuzzleEntry, one_line

HEADER = re.compile(r"^[ \t]*pzprv3(?:\.[0-9]+)?[ \t]*(?:/|$)", re.MULTILINE)
AUTHOR = re.compile(r'"author":\s*+("(?:[^"\\]|\\.)*+")')
NO_CLUE = {".", "#", "+"}


def read_pzprv3(text: str, rules: Rules) -> PuzzleEntry:
    """Read what follows the header."""
    lines = [line.strip() for line in re.split(r"[\n/]", text) if line.strip()]
    if lines and lines[0].lower() != "tapa":
        raise PuzzleError(
            gettext("The pzprv3 text is a puzzle of type %(type)s, not Tapa.") % {"type": quoted(lines[0])}
        )
    if len(lines) < 3:
        raise PuzzleError(gettext("The pzprv3 text ends before its height and width."))
    height, width = side(lines[1], "height"), side(lines[2], "width")
    rows = [line.split() for line in lines[3 : 3 + height]]
    if len(rows) < height:
        raise PuzzleError(
            gettext("The pzprv3 text ends before row %(row)d of %(height)d.")
            % {"row": len(rows) + 1, "height": height}
        )
    cells = [["" if cell in NO_CLUE else cell.replace("-", "?") for cell in row] for row in rows]
    return PuzzleEntry(grid_of(cells, width, rules), author=_author(text))


def _author(text: str) -> str:
    """It is in the JSON that may follow the grid."""
    found = AUTHOR.search(text)
    try:
        return one_line(json.loads(found[1])) if found else ""
    except ValueError:
        return ""
