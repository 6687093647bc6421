"""Plain text and tables: a line a row, with cells between spaces, tabs, commas or bars."""

import csv
import re
from collections import Counter
from contextlib import suppress

from ..grid import Grid, PuzzleError
from ..language import gettext, gettext_noop
from ..variations import Rules
from .cells import grid_of, quoted

# Word processors turn a hyphen between spaces into a dash.
NO_CLUE = {".", "-", "–", "—"}
CELL = re.compile(r"[-.–—]|[0-9?,]+")
# A word, an underline, a size, a date or a number such as #12.
TITLE = re.compile(r"[^\W\d_]{2}|[^\W\x00-\x7f]|===|^-{2,}$|\d ?[x×] ?\d|\d[-/.]\d\d?[-/.]\d\d|^# ?\d+$")
SIZE = re.compile(r"\s*([0-9]{1,2})(?:\s+([0-9]{1,2}))?\s*")
SOLUTION = re.compile(r"[-.xX#o\s]+")
# A comma that cannot stand inside a clue.
COMMAS = re.compile(r'^,|,$|,,|",|,"|[-.],|,[-.]')
BLANK_LINE = re.compile(r'^ *+(?:"" *+)?$', re.MULTILINE)
MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*--)[-:| \t]+")
ROW_KEPT = gettext_noop(
    "An empty row next to the text was read as part of the grid, which is %(width)d by %(height)d."
)
LINE_SKIPPED = gettext_noop(
    "A blank line was not read as a row of the grid, which is %(width)d by %(height)d. In CSV, an empty row"
    " needs its commas or semicolons."
)


def plain_cells(line: str) -> list[str]:
    return ["" if cell in NO_CLUE else cell for cell in line.split()]


def read_plain(text: str, rules: Rules, *, sized: bool = False) -> Grid:
    """Words above and below the grid are skipped. Any other odd line is refused, lest a row be lost.

    With `sized`, a first line of two numbers is the size even where it could be a row.
    """
    lines = _lines(text)
    lines = lines[_without_words(lines)]
    if not lines:
        raise PuzzleError(
            gettext(
                "Found no puzzle in the text that begins %(text)s. Give a puzz.link or Penpa+ link, or a grid"
                " with a line a row and spaces between its cells."
            )
            % {"text": quoted(text.strip())}
        )
    if _is_from_spreadsheet(lines):
        cells = [["".join(plain_cells(cell)) for cell in line.split("\t")] for line in lines]
        return grid_of(cells, rules=rules)
    rows = _without_size([line for line in lines if line.strip()], sized)
    return grid_of([plain_cells(line) for line in rows], rules=rules)


def empty_row_warning(text: str, grid: Grid) -> str:
    """In a spreadsheet, an empty row may belong to the grid, or only set it apart from words."""
    lines = _lines(text)
    span = _without_words(lines)
    rows, size = lines[span], {"width": grid.width, "height": grid.height}
    if not rows or not _is_from_spreadsheet(rows):
        return ""
    if (span.start > 0 and not rows[0].strip()) or (span.stop < len(lines) and not rows[-1].strip()):
        return gettext(ROW_KEPT) % size
    return gettext(LINE_SKIPPED) % size if _delimiter(text) and BLANK_LINE.search(text.strip()) else ""


def _lines(text: str) -> list[str]:
    """Those that are not blank. A Markdown table or CSV is rewritten as a spreadsheet's cells are copied."""
    lines = [line for line in text.split("\n") if not BLANK_LINE.fullmatch(line)]
    if any(MARKDOWN_RULE.fullmatch(line) for line in lines):
        return _markdown(lines)
    if delimiter := _delimiter(text):
        with suppress(csv.Error):
            return [_joined(row) for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True)]
    return lines


def _delimiter(text: str) -> str:
    """That of CSV, if most lines have it, or most of those that are not words; else ""."""
    lines = [line.strip() for line in text.split("\n") if not BLANK_LINE.fullmatch(line)]
    rows = [line for line in lines if not TITLE.search(line)]
    for delimiter, marks in (";", re.compile(";")), (",", COMMAS):
        if any(2 * sum(bool(marks.search(line)) for line in some) > len(some) for some in (lines, rows)):
            return delimiter
    return ""


def _joined(cells: list[str]) -> str:
    return "\t".join("" if cell.strip() in NO_CLUE else " ".join(cell.split()) for cell in cells)


def _markdown(lines: list[str]) -> list[str]:
    """A table must have a head. It is a row of the grid only if it holds clues and not column names."""
    rule = next(index for index, line in enumerate(lines) if MARKDOWN_RULE.fullmatch(line))
    head = lines[rule - 1] if rule else ""
    bodies = (line.strip().removeprefix("|").removesuffix("|") for line in [head, *lines[rule + 1 :]])
    first, *rows = ([cell.strip(" *`") for cell in body.split("|")] for body in bodies)
    rows = [row for row, line in zip(rows, lines[rule + 1 :], strict=True) if "|" in line]
    names = [name for name in first if name]
    if (len(names) > 1 and _counts_up(names)) or not all(map(CELL.fullmatch, names)):
        if not first[0] and _counts_up([row[0] for row in rows]):
            rows = [row[1:] for row in rows]
    elif names:
        rows.insert(0, first)
    return [_joined(row) if len(row) > 1 else "".join(row) or "." for row in rows]


def _counts_up(names: list[str]) -> bool:
    return names == [str(number) for number in range(1, len(names) + 1)]


def _without_words(lines: list[str]) -> slice:
    rows = [words for words in map(str.split, lines) if words and all(map(CELL.fullmatch, words))]
    width = max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1], default=(0, 0))[0]
    start = 0
    for index, line in enumerate(lines):
        if _is_words(line, width):
            start = index + 1
        elif line.strip():
            break
    else:
        return slice(0, 0 if start else len(lines))
    end = len(lines)
    for index in reversed(range(start, end)):
        if _is_words(lines[index], width):
            end = index
        elif lines[index].strip():
            break
    return slice(start, end)


def _is_words(line: str, width: int) -> bool:
    words = line.split()
    cells = sum(bool(CELL.fullmatch(word)) for word in words)
    mistyped_row = 2 * cells > len(words) and (len(words) == width or "." in words)
    # In a spreadsheet, a title stands in the first column.
    mistyped_row |= line.startswith("\t") and line.count("\t") > 1
    is_shading = bool(SOLUTION.fullmatch(line)) and not set(line.strip()) <= {"-"}
    return not (mistyped_row or is_shading) and bool(TITLE.search(line.strip()))


def _without_size(lines: list[str], sized: bool) -> list[str]:
    """Collections put the size first, in either order, and may put the solution last."""
    size = SIZE.fullmatch(lines[0]) if len(lines) > 1 else None
    width = len(lines[1].split()) if size else 0
    if not size or (len(lines[0].split()) == width and not sized):
        half = len(lines) // 2
        solved = len(lines) % 2 == 0 and _is_solution(lines[half:], len(lines[0].split()))
        return lines[:half] if solved and re.search("[xX#]", "".join(lines[half:])) else lines
    first, second = int(size[1]), int(size[2] or size[1])
    height = second if first == width else first
    rows, rest = lines[1 : 1 + height], lines[1 + height :]
    is_whole = len(rows) == height and (not rest or (len(rest) == height and _is_solution(rest, width)))
    if width not in (first, second) or not is_whole:
        raise PuzzleError(
            gettext("The first line gives the size %(size)s, but the grid is %(width)d by %(height)d.")
            % {"size": quoted(lines[0].strip()), "width": width, "height": len(lines) - 1}
        )
    return rows


def _is_solution(lines: list[str], width: int) -> bool:
    return all(SOLUTION.fullmatch(line) and len("".join(line.split())) == width for line in lines)


def _is_from_spreadsheet(lines: list[str]) -> bool:
    """There a cell without a clue is nothing between two tabs, or a dot if tabs do nothing but part cells."""
    if any(NO_CLUE.intersection(line.split()) for line in lines):
        width = max(len(line.split()) for line in lines)
        return width > 1 and all(line.count("\t") == width - 1 for line in lines)
    return all("\t" in line for line in lines)
