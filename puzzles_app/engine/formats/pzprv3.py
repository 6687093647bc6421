"""pzprv3, the file format of pzprjs."""

import re

from ..grid import Grid, PuzzleError
from ..language import gettext
from ..variations import Rules
from .cells import grid_of, quoted, side

HEADER = re.compile(r"^[ \t]*pzprv3(?:\.[0-9]+)?[ \t]*(?:/|$)", re.MULTILINE)
NO_CLUE = {".", "#", "+"}


def read_pzprv3(text: str, rules: Rules) -> Grid:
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
    return grid_of(cells, width, rules)
