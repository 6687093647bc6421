"""Telling the forms apart, whatever became of the text on its way here."""

import codecs
import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from ..grid import Grid, PuzzleError
from .json_form import read_object
from .plain import read_plain
from .puzzlink import find_links, read_link, unwrap
from .pzprv3 import HEADER, read_pzprv3

# Three times a 50x50 with four numbers in every cell.
LONGEST = 60_000
JSON_START = re.compile(r'^[ \t]*(?:\{\s*"|\[\s*\{)|\A\s*\{', re.MULTILINE)
CODE_FENCE = re.compile(r"^[ \t]*```[a-z]*[ \t]*$", re.MULTILINE)
SPACE = re.compile(r"\s*")
INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\x1a]")


@dataclass(frozen=True)
class Entry:
    """One puzzle of a batch. Only JSON gives it an id."""

    grid: Grid
    id: str | int | None = None


def read_puzzle(data: str | bytes) -> Grid:
    """One puzzle in any form. Raises PuzzleError for anything else."""
    if len(data) > LONGEST:
        raise PuzzleError(f"The text is too long for a puzzle: over {LONGEST:,} characters.")
    text = _decode(data)
    # In a batch, such lines would be faults. Above a single puzzle, they are its title.
    if (start := JSON_START.search(text)) and not set(text[: start.start()]) & set("[{"):
        text = "\n" * text.count("\n", 0, start.start()) + text[start.start() :]
    entries = read_puzzles(text)
    first = next(entries)
    if next(entries, None):
        raise PuzzleError("The text holds more than one puzzle. Give one at a time.")
    return first.grid


def read_puzzles(data: str | bytes) -> Iterator[Entry]:
    """One puzzle in any form, or several as JSON or as links. Raises PuzzleError on reaching a bad one."""
    text = INVISIBLE.sub("", re.sub(r"\r+\n?", "\n", _decode(data)))
    text = CODE_FENCE.sub("", text)
    if not text.strip():
        raise PuzzleError("There is no puzzle here: the text is empty.")
    if "\0" in text:
        raise PuzzleError("This is not text. Give a puzz.link URL, pzprv3 text, a plain grid or JSON.")
    if JSON_START.search(text):
        yield from _json_entries(text)
        return
    # Full-width digits and spaces, as a Japanese keyboard types them, become plain ones.
    text = "\n".join(unicodedata.normalize("NFKC", text).splitlines())
    if header := HEADER.search(text):
        yield Entry(read_pzprv3(text[header.end() :]))
        return
    lines = unwrap(text).split("\n")
    links = [(number, link) for number, line in enumerate(lines, 1) for link in find_links(line)]
    for number, link in links:
        try:
            yield Entry(read_link(link))
        except PuzzleError as error:
            raise PuzzleError(f"Line {number}: {error}" if len(links) > 1 else str(error)) from None
    if not links:
        yield Entry(read_plain(text))


def _decode(data: str | bytes) -> str:
    if isinstance(data, str):
        return data
    # JSON's way of telling UTF-8, 16 and 32 apart, BOM or not, suits any text that starts in ASCII.
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        # Only a title or an id can be other than ASCII, most likely saved by Windows.
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _json_entries(text: str) -> Iterator[Entry]:
    """Objects, or lists of them, one after another: JSON Lines, but also indented JSON."""
    decoder = json.JSONDecoder()
    line, counted, position = 1, 0, 0
    while (position := _after_space(text, position)) < len(text):
        line += text.count("\n", counted, position)
        counted = position
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise PuzzleError(_json_fault(error, line)) from None
        except (ValueError, RecursionError):
            raise PuzzleError(f"Line {line}: the JSON is nested too deeply or has a huge number.") from None
        listed = isinstance(value, list) and bool(value)
        for number, puzzle in enumerate(value if listed else [value], 1):
            try:
                yield Entry(*read_object(puzzle))
            except PuzzleError as error:
                place = f"Line {line}, puzzle {number}" if listed else f"Line {line}"
                raise PuzzleError(f"{place}: {error}") from None


def _json_fault(error: json.JSONDecodeError, line: int) -> str:
    cause = error.msg.removesuffix(" at")
    place = f"column {error.colno}" if error.lineno == line else f"line {error.lineno}, column {error.colno}"
    return f"Line {line}: the JSON is not valid. {cause} at {place}."


def _after_space(text: str, position: int) -> int:
    space = SPACE.match(text, position)
    return space.end() if space else position
