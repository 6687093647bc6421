"""The text that Grandmaster Puzzles takes: named fields, width and height, the clues, the solution."""

import re
from collections.abc import Set

from ..grid import Grid, PuzzleError
from ..language import gettext
from ..variations import CLASSIC, Rules
from .cells import quoted
from .entry import PuzzleEntry, one_line, rules_called
from .plain import csv_delimiter, read_plain, table_warning

NAMES = ["Author", "Genre", "Variation", "Theme", "Entry", "Solution", "Solving Times", "Status"]
FIELD = re.compile(rf"^[ \t]*({'|'.join(NAMES)}|Title|Rules)[ \t]*:(.*)$", re.MULTILINE | re.IGNORECASE)


def read_with_fields(text: str, rules: Rules) -> PuzzleEntry:
    """A grid in plain text, with any of the fields around it."""
    rest = FIELD.sub("", text)
    # Saved as CSV, a field has the separators of the empty cells beside it.
    fields = {name.lower(): value.strip(" \t" + csv_delimiter(rest)) for name, value in FIELD.findall(text)}
    if genre := fields.get("genre"):
        named = rules_called(genre)
        if not named:
            raise PuzzleError(
                gettext("This is a puzzle of type %(type)s, not Tapa.") % {"type": quoted(genre)}
            )
        rules = rules if named == CLASSIC else named
    variation = fields.get("variation", "")
    if variation.lower() not in ("", "standard", "none"):
        named = rules_called(variation)
        if not named:
            raise PuzzleError(
                gettext("The variation %(name)s cannot be played here.") % {"name": quoted(variation)}
            )
        rules = named
    rules = rules_called(fields.get("rules", "")) or rules
    grid, warning = read_plain(rest, rules, sized=bool(genre))
    title = fields.get("title") or fields.get("theme")
    warning = warning or table_warning(text, grid)
    return PuzzleEntry(grid, title=one_line(title), author=one_line(fields.get("author")), warning=warning)


def grandmaster_text(grid: Grid, title: str = "", author: str = "", solution: Set[int] | None = None) -> str:
    values = {
        "Author": one_line(author),
        "Genre": "Tapa",
        "Variation": "Standard" if grid.rules == CLASSIC else grid.rules.english_name,
        "Theme": one_line(title),
    }
    lines = [f"{name}: {values.get(name, '')}".rstrip() for name in NAMES]
    lines += [f"{grid.width} {grid.height}", *grid.rows()]
    if solution is not None:
        lines += [row.replace("#", "X") for row in grid.shading_rows(solution)]
    return "\n".join(lines) + "\n"
