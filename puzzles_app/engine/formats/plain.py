"""Plain text and tables: a line a row, with cells between spaces, tabs, commas or bars."""

import csv
import re
from collections import Counter
from contextlib import suppress
from decimal import Decimal

from ..grid import Grid, PuzzleError
from ..language import gettext, gettext_noop
from ..variations import Rules
from .cells import DECIMAL, grid_of, quoted

# Word processors turn a hyphen between spaces into a dash.
NO_CLUE = {".", "-", "–", "—"}
EMPTY_MARK = re.compile("[-.–—xX#]")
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
EMPTY_END = gettext_noop(
    "The table ends in an empty row or column, which was read as part of the grid. The grid is"
    " %(width)d by %(height)d."
)
NUMBERS_DROPPED = gettext_noop(
    "The first row was read as the numbers of the columns. The grid is %(width)d by %(height)d."
)
OLD_SIZE = gettext_noop(
    "The text gives the size %(size)s, but its grid and its solution are %(width)d by %(height)d."
    " It was read at that size."
)


def plain_cells(line: str) -> list[str]:
    return ["" if cell in NO_CLUE else cell for cell in line.split()]


def read_plain(text: str, rules: Rules, *, sized: bool = False) -> tuple[Grid, str]:
    """The grid and any warning. Words above and below it are skipped; any other odd line is refused.

    With `sized`, a first line of two numbers is the size even where it could be a row.
    """
    lines = _lines(text)
    lines = lines[_without_words(lines)]
    if not lines:
        raise _unknown_form(text)
    if _is_from_spreadsheet(lines):
        table = [[_whole("".join(plain_cells(cell))) for cell in line.split("\t")] for line in lines]
        # Two such numbers could well be clues.
        is_numbered = (
            len(table) > 1 and sum(map(bool, table[0])) > 2 and _numbers_columns(table[0], table[1:])
        )
        grid = grid_of(_below_names(table[0], table[1:]) if is_numbered else table, rules=rules)
        return grid, gettext(NUMBERS_DROPPED) % _size(grid) if is_numbered else ""
    lines = [line for line in lines if line.strip()]
    if sized and (size := SIZE.fullmatch(lines[0])) and (rows := _above_solution(lines[1:])):
        # After a resize, Penpa+ still writes the size that the grid had at first.
        grid = grid_of([plain_cells(line) for line in rows], rules=rules)
        agrees = {int(size[1]), int(size[2] or size[1])} == {grid.width, grid.height}
        return grid, "" if agrees else gettext(OLD_SIZE) % (_size(grid) | {"size": quoted(lines[0].strip())})
    if len({len(line.split()) for line in lines[1:]}) > 1 and not any(map(EMPTY_MARK.search, lines)):
        raise _unknown_form(text)
    return grid_of([plain_cells(line) for line in _without_size(lines, sized)], rules=rules), ""


def table_warning(text: str, grid: Grid) -> str:
    """In a spreadsheet, an empty row or column may belong to the grid, or be left over around it."""
    lines = _lines(text)
    span = _without_words(lines)
    rows = lines[span]
    if not rows or not _is_from_spreadsheet(rows):
        return ""
    if (span.start > 0 and not rows[0].strip()) or (span.stop < len(lines) and not rows[-1].strip()):
        return gettext(ROW_KEPT) % _size(grid)
    if not csv_delimiter(text):
        return ""
    if BLANK_LINE.search(text.strip()):
        return gettext(LINE_SKIPPED) % _size(grid)
    return gettext(EMPTY_END) % _size(grid) if _ends_emptier(grid) else ""


def _size(grid: Grid) -> dict[str, object]:
    return {"width": grid.width, "height": grid.height}


def _ends_emptier(grid: Grid) -> bool:
    """Many puzzles have an empty border, but on both sides. Stray separators come only at the end."""
    ys, xs = ([divmod(cell, grid.width)[axis] for cell in grid.clue_cells] for axis in (0, 1))
    return bool(xs) and (min(xs) + max(xs) < grid.width - 1 or min(ys) + max(ys) < grid.height - 1)


def _unknown_form(text: str) -> PuzzleError:
    message = gettext(
        "Found no puzzle in the text that begins %(text)s: its form is not known. Give a puzz.link or Penpa+"
        " link, a grid with a line a row and spaces between its cells, a table, Grandmaster’s text,"
        " pzprv3, JSON, or a picture that was exported here."
    )
    return PuzzleError(message % {"text": quoted(text.strip())})


def _whole(cell: str) -> str:
    """A spreadsheet may write 13 as 13.0 or 1.3E+01."""
    return str(int(number)) if DECIMAL.fullmatch(cell) and (number := Decimal(cell)) % 1 == 0 else cell


def _lines(text: str) -> list[str]:
    """Those that are not blank. A Markdown table or CSV is rewritten as a spreadsheet's cells are copied."""
    lines = [line for line in text.split("\n") if not BLANK_LINE.fullmatch(line)]
    if any(MARKDOWN_RULE.fullmatch(line) for line in lines):
        return _markdown(lines)
    if delimiter := csv_delimiter(text):
        with suppress(csv.Error):
            return [_joined(row) for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True)]
    return lines


def csv_delimiter(text: str) -> str:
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
    names = [_whole(name) for name in first if name]
    if _numbers_columns(first, rows) or not any(map(CELL.fullmatch, names)):
        rows = _below_names(first, rows) if names else rows
    else:
        rows.insert(0, first)
    return [_joined(row) if len(row) > 1 else "".join(row) or "." for row in rows]


def _numbers_columns(head: list[str], rows: list[list[str]]) -> bool:
    numbers = head[1:] if _numbers_rows(head, rows) else head
    return len(numbers) > 1 and _counts_up(numbers)


def _numbers_rows(head: list[str], rows: list[list[str]]) -> bool:
    return head[0].lower() in ("", "#", "row") and _counts_up([row[0] for row in rows])


def _below_names(head: list[str], rows: list[list[str]]) -> list[list[str]]:
    return [row[1:] for row in rows] if _numbers_rows(head, rows) else rows


def _counts_up(names: list[str]) -> bool:
    """People count from 1, and pandas from 0."""
    return any(names == [str(start + step) for step in range(len(names))] for start in (0, 1))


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
    first, *others = line.split("\t")
    mistyped_row |= len(others) > 1 and (not first or any(CELL.fullmatch(_whole(cell)) for cell in others))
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
        height = len(_above_solution(lines[1:]) or lines[1:])
        raise PuzzleError(
            gettext("The first line gives the size %(size)s, but the grid is %(width)d by %(height)d.")
            % {"size": quoted(lines[0].strip()), "width": width, "height": height}
        )
    return rows


def _above_solution(lines: list[str]) -> list[str]:
    """The first half of the lines, if the second can only be their solution; else none."""
    rows, rest = lines[: len(lines) // 2], lines[len(lines) // 2 :]
    if len(rows) != len(rest) or not rows or not _is_solution(rest, len(rows[0].split())):
        return []
    could_be_rows = all(NO_CLUE.issuperset(line.split()) for line in rest)
    return [] if could_be_rows else rows


def _is_solution(lines: list[str], width: int) -> bool:
    return all(SOLUTION.fullmatch(line) and len("".join(line.split())) == width for line in lines)


def _is_from_spreadsheet(lines: list[str]) -> bool:
    """There a cell without a clue is nothing between two tabs, or a dot if tabs do nothing but part cells."""
    if any(NO_CLUE.intersection(line.split()) for line in lines):
        width = max(len(line.split()) for line in lines)
        return width > 1 and all(line.count("\t") == width - 1 for line in lines)
    return all("\t" in line for line in lines)
