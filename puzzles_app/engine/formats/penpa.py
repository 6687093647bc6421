"""Penpa+ links. Their `p` is lines of text, in raw deflate and base64.

Line 0 holds the kind of grid, its size, how it is turned, the title, the author and the rules; line 3 what
the setter drew; line 5 the cells, each as its distance from the last; line 17 the genre tags. Cells are
numbered in row order on a sheet that is two cells larger on every side.
"""

import base64
import json
import re
import zlib
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from typing import Any
from urllib.parse import unquote

from ..grid import Grid, PuzzleError
from ..language import gettext, gettext_noop
from ..symmetry import turned
from ..variations import CLASSIC, Rules
from .cells import grid_of, quoted, side
from .entry import PuzzleEntry, one_line, rules_called

ADDRESS = "https://swaroopg92.github.io/penpa-edit/"
# Over ten times the text of a 50x50 that is full of clues.
LARGEST = 1_000_000
MARGIN = 2
CELL_PIXELS = 38
# The data may go on after a line break, as in a mail, or after a space that was a plus sign.
LINK = re.compile(
    r"(?:penpa[\w/.-]{0,40}[?#]|[?#&]m=(?:solve|edit)&(?:amp;)?)p=(?!https?(?::|%3A))"
    r"(?=([\w+/=%-]*+(?:[\s>]++[\w+/=%-]++)*+))",
    re.ASCII,
)
# Penpa+ writes a common word as z and a letter, and a true z as zZ.
SHORT = {
    "S": "surface", "N": "number", "1": "numberS", "Y": "symbol", "L": "line", "E": "lineE", "W": "wall",
    "F": "freeline", "2": "freelineE", "C": "cage", "T": "thermo", "3": "arrows", "D": "direction",
    "0": "squareframe", "5": "polygon", "4": "deletelineE", "6": "killercages", "7": "nobulbthermo",
}  # fmt: skip
LISTS = ["thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo"]
SQUARE_GRIDS = ("square", "sudoku", "kakuro")
OTHER_GRIDS = {
    "hex": gettext_noop("The Penpa+ puzzle has a hexagonal grid. Only square cells can be played here."),
    "tri": gettext_noop("The Penpa+ puzzle has a triangular grid. Only square cells can be played here."),
}
SHADED = gettext_noop(
    "The Penpa+ puzzle has cells that are shaded from the start, which cannot be played here."
)
SYMBOLS = gettext_noop("The Penpa+ puzzle has symbols in its grid, which cannot be played here.")
LINES = gettext_noop("The Penpa+ puzzle has lines or regions in its grid, which cannot be played here.")
SHAPES = gettext_noop("The Penpa+ puzzle has cages, arrows or other shapes, which cannot be played here.")
SMALL = gettext_noop(
    "The Penpa+ puzzle has numbers on edges or in corners. Enter its clues in the Tapa mode of Penpa+."
)
DARK_SHADES = (1, 4, 8)

Point = tuple[float, float]


def penpa_entries(text: str, rules: Rules) -> Iterator[PuzzleEntry]:
    seen = set()
    for link in LINK.finditer(text):
        # Markdown often has a link twice: as its words, and as its address.
        if (data := _inflate(link[1])) in seen:
            continue
        seen.add(data)
        try:
            yield _read(data.decode().split("\n"), rules)
        except PuzzleError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
            raise PuzzleError(gettext("The Penpa+ link does not hold a puzzle in the usual form.")) from None


def _inflate(data: str) -> bytes:
    data = "".join(line.strip(" \t>") for line in unquote(data).split("\n"))
    data = re.sub(r"[^A-Za-z0-9+/]", "", data.split("=")[0].translate(str.maketrans(" -_", "++/")))
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        text = inflater.decompress(base64.b64decode(data + "A" * (-len(data) % 4)), LARGEST)
    except zlib.error:
        raise PuzzleError(gettext("The Penpa+ link is damaged. Copy it again.")) from None
    if len(text) >= LARGEST:
        raise PuzzleError(
            gettext("The Penpa+ link holds over %(most)d MB, too much for a puzzle.")
            % {"most": LARGEST // 1_000_000}
        )
    if not inflater.eof:
        raise PuzzleError(gettext("The Penpa+ link has lost its end. Copy all of it."))
    return text


def _parsed(line: str) -> Any:
    def spell(short: re.Match[str]) -> str:
        return {"Z": "z", "O": "null"}.get(short[1]) or f'"{SHORT.get(short[1], short[1])}"'

    return json.loads(re.sub(r"z([A-Z0-9_])", spell, line))


def _words(field: str, label: str = "") -> str:
    return field.replace("zZ", "z").replace("%2C", ",").removeprefix(label)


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
    title, author = one_line(_words(head[15], "Title: ")), one_line(_words(head[16], "Author: "))
    tags = _parsed(lines[17]) if len(lines) > 17 and lines[17].startswith("[") else []
    rules, warning = _rules(_words(head[18]), tags, title, rules)
    rows = _rows(_parsed(lines[3]), list(accumulate(map(int, _parsed(lines[5])))), int(head[1]), int(head[2]))
    rows = turned(rows, int(head[4]) // 90)
    across, down = (-1 if flag == "-1" else 1 for flag in head[5:7])
    grid = grid_of([row[::across] for row in rows[::down]], rules=rules)
    return PuzzleEntry(grid, title=title, author=author, warning=warning)


def _rules(text: str, tags: list[str], title: str, default: Rules) -> tuple[Rules, str]:
    """Penpa+ knows no rules. The setter names them in words, or with a tag."""
    if named := rules_called(text.split("%2D")[0]):
        return named, ""
    tagged = [rules for tag in tags if (rules := rules_called(tag))]
    if tags and not tagged:
        raise PuzzleError(gettext("This is a puzzle of type %(type)s, not Tapa.") % {"type": quoted(tags[0])})
    if default != CLASSIC:
        return default, ""
    words = title.split()
    phrases = [" ".join(words[start : start + length]) for length in (2, 1) for start in range(len(words))]
    titled = [rules for phrase in phrases if phrase.lower() != "line" and (rules := rules_called(phrase))]
    if variation := next((rules for rules in tagged + titled if rules != CLASSIC), None):
        warning = gettext("The puzzle was read as %(rules)s, because its title or a tag says so.")
        return variation, warning % {"rules": variation.name}
    return CLASSIC, ""


def _rows(drawn: dict[str, Any], cells: list[int], columns: int, lines: int) -> list[list[str]]:
    row_length = columns + 2 * MARGIN
    sheet = row_length * (lines + 2 * MARGIN)
    xs, ys = {cell % row_length for cell in cells}, {cell // row_length for cell in cells}
    left, top = min(xs), min(ys)
    width, height = side(str(max(xs) - left + 1), "width"), side(str(max(ys) - top + 1), "height")
    if len(set(cells)) != width * height:
        raise PuzzleError(
            gettext("The Penpa+ grid has holes or is not a rectangle, so it cannot be played here.")
        )

    def is_inside(key: str) -> bool:
        points = [_point(int(end), row_length, sheet) for end in key.removesuffix("E").split(",")]
        x, y = (sum(values) / len(points) for values in zip(*points, strict=True))
        return -0.5 < x - left < width - 0.5 and -0.5 < y - top < height - 0.5

    rows = [[""] * width for _ in range(height)]
    for key, (text, *_) in drawn["number"].items():
        text = str(text).replace(" ", "")
        if not is_inside(key):
            # Letters out there mark the rows of an answer key.
            if text.isdecimal():
                raise PuzzleError(
                    gettext("The Penpa+ puzzle has numbers outside its grid, which cannot be played here.")
                )
        elif key.endswith("E") or int(key) >= sheet:
            raise PuzzleError(gettext(SMALL))
        else:
            rows[int(key) // row_length - top][int(key) % row_length - left] = text
    _refuse_drawings(drawn, is_inside)
    return rows


def _point(number: int, row_length: int, sheet: int) -> Point:
    """After the cells come their bottom right corners, their bottom edges and their right edges."""
    kind, cell = divmod(number, sheet)
    return cell % row_length + 0.5 * (kind in (1, 3)), cell // row_length + 0.5 * (kind in (1, 2))


def _refuse_drawings(drawn: dict[str, Any], is_inside: Callable[[str], bool]) -> None:
    """Whatever may be part of the rules. Colours, and drawings around the grid, are only decoration."""
    shaded = [key for key, shade in drawn.get("surface", {}).items() if shade in DARK_SHADES]
    lines = [
        key for name in ("line", "lineE", "wall", "freeline", "freelineE") for key in drawn.get(name, ())
    ]
    found = {
        SHADED: any(is_inside(key) and key not in drawn["number"] for key in shaded),
        SYMBOLS: any(map(is_inside, drawn.get("symbol", ()))),
        LINES: any(map(is_inside, lines)),
        SHAPES: any(any(drawn.get(name, ())) for name in ["cage", *LISTS]),
        SMALL: any(value[0].strip() for value in drawn.get("numberS", {}).values()),
    }
    for message, is_there in found.items():
        if is_there:
            raise PuzzleError(gettext(message))


def penpa_url(grid: Grid, title: str = "", author: str = "") -> str:
    """A link that opens the puzzle for solving."""
    row_length = grid.width + 2 * MARGIN
    cells = [(y + MARGIN) * row_length + x + MARGIN for y in range(grid.height) for x in range(grid.width)]
    # The point that Penpa+ puts in the middle of its canvas: a cell's centre, corner or edge.
    kind = {(1, 1): 0, (0, 0): 1, (1, 0): 2, (0, 1): 3}[grid.width % 2, grid.height % 2]
    middle = cells[(grid.height - 1) // 2 * grid.width + (grid.width - 1) // 2]
    sheet = row_length * (grid.height + 2 * MARGIN)
    centre = middle + kind * sheet
    canvas = [(length + 1) * CELL_PIXELS for length in (grid.width, grid.height)]
    rules = "%2D".join(filter(None, [grid.rules.english_name, grid.rules.english_sentence]))
    texts = [f"Title: {_without_tags(title)}", f"Author: {_without_tags(author)}", "", rules]
    head = ["square", grid.width, grid.height, CELL_PIXELS, 0, 1, 1, *canvas, centre, centre, 0, 0, 0, 0]
    head += [*(text.replace(",", "%2C").replace("z", "zZ") for text in texts), "OFF", "false"]

    blank: dict[str, object] = {f"command_{name}": {"__a": []} for name in ("redo", "undo", "replay")}
    blank |= {name: [] if name in LISTS else {} for name in SHORT.values()}
    numbers = {cell: [clue, 1, "4"] for cell, clue in zip(cells, grid.clues, strict=True) if clue}
    lines = [
        ",".join(map(str, head)),
        "[0,0,0,0]",
        '["1","2","1"]~"surface"~["",1]',
        json.dumps(blank | {"number": numbers}, separators=(",", ":")),
        "",
        json.dumps([cells[0], *(after - before for before, after in pairwise(cells))], separators=(",", ":")),
        "[]",
        *[""] * 10,
        '["tapa"]',
    ]
    packed = zlib.compress("\n".join(lines).encode(), 9, -zlib.MAX_WBITS)
    return f"{ADDRESS}#m=solve&p={base64.b64encode(packed).decode()}"


def _without_tags(text: str) -> str:
    """Penpa+ would take a `<` for the start of HTML."""
    return one_line(text).replace("<", "‹").replace(">", "›")
