"""Finding Penpa+ links in a text, and reading them."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate

from ...grid import PuzzleError
from ...language import gettext, gettext_noop
from ...symmetry import turned
from ...variations import Rules
from ..cells import grid_of, quoted
from ..entry import PuzzleEntry, one_line
from .board import clue_rows
from .genre import choose_rules
from .packing import expand, inflate, name_in, rules_in

# The data may go on after a line break, as in a mail, or after a space that was a plus sign.
LINK = re.compile(
    r"(?:penpa[\w/.-]{0,40}[?#]|[?#&]m=(?:solve|edit)&(?:amp;)?)p=(?!https?(?::|%3A))"
    r"(?=([\w+/=%-]*+(?:[\s>]++[\w+/=%-]++)*+))",
    re.ASCII,
)
SQUARE_GRIDS = ("square", "sudoku", "kakuro")
OTHER_GRIDS = {
    "hex": gettext_noop("The Penpa+ puzzle has a hexagonal grid. Only square cells can be played here."),
    "tri": gettext_noop("The Penpa+ puzzle has a triangular grid. Only square cells can be played here."),
}


def has_penpa_link(text: str) -> bool:
    return bool(LINK.search(text))


def penpa_entries(text: str, rules: Rules) -> Iterator[PuzzleEntry]:
    seen = set()
    for link in LINK.finditer(text):
        # Markdown often has a link twice: as its words, and as its address.
        if (data := inflate(link[1])) in seen:
            continue
        seen.add(data)
        try:
            yield _read(expand(data).split("\n"), rules)
        except PuzzleError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
            raise PuzzleError(gettext("The Penpa+ link does not hold a puzzle in the usual form.")) from None


def _read(lines: list[str], rules: Rules) -> PuzzleEntry:
    head = lines[0].split(",") + [""] * 20
    kind = head[0]
    if kind.isdecimal():
        raise PuzzleError(gettext("The link is from the first Penpa. Open it in Penpa+ and share it again."))
    if kind in OTHER_GRIDS:
        raise PuzzleError(gettext(OTHER_GRIDS[kind]))
    if kind not in SQUARE_GRIDS:
        raise PuzzleError(
            gettext("The Penpa+ puzzle has a grid of type %(type)s. Only square cells can be played here.")
            % {"type": quoted(kind)}
        )
    title = one_line(name_in(head[15].removeprefix("Title: ")))
    author = one_line(name_in(head[16].removeprefix("Author: ")))
    tags = json.loads(lines[17]) if len(lines) > 17 and lines[17].startswith("[") else []
    rules, warning = choose_rules(rules_in(head[18]), title, tags, head[17], rules)
    cells = list(accumulate(map(int, json.loads(lines[5]))))
    rows = clue_rows(json.loads(lines[3]), cells, int(head[1]), int(head[2]))
    rows = turned(rows, int(head[4]) // 90)
    across, down = (-1 if flag == "-1" else 1 for flag in head[5:7])
    grid = grid_of([row[::across] for row in rows[::down]], rules=rules)
    return PuzzleEntry(grid, title=title, author=author, warning=warning)
