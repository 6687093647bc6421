"""Telling the forms apart, whatever became of the text on its way here."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator

from ..grid import Grid, PuzzleError
from ..language import gettext, gettext_noop
from ..variations import CLASSIC, Rules
from .entry import PuzzleEntry
from .grandmaster import FIELD, read_with_fields
from .images import json_in_png, json_in_svg
from .json_form import read_object
from .penpa import has_penpa_link, penpa_entries
from .puzzlink import find_links, link_entry, unwrap
from .pzprv3 import HEADER, read_pzprv3

# Three times a 50x50 with four numbers in every cell.
LONGEST = 60_000
JSON_START = re.compile(r'^[ \t]*(?:\{\s*"|\[\s*\{)|\A\s*\{', re.MULTILINE)
CODE_FENCE = re.compile(r"^[ \t]*```[a-z]*[ \t]*$", re.MULTILINE)
NOT_SPACE = re.compile(r"\S")
INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\x1a]")
# A title or an author, as a field or in JSON. Its value is the group that took part.
NAME = re.compile(
    r'^[^\w\n]*+(?:author|theme|title)[ \t]*+[:：](.*)|"(?:author|title)"\s*+:\s*+"((?:[^"\\\n]|\\.)*+)',
    re.MULTILINE | re.IGNORECASE,
)
IS_SUBMISSION = re.compile(r"^[ \t]*Genre:", re.MULTILINE)
SHORT_LINK = re.compile(r"https?://(?:www\.)?(tinyurl\.com|git\.io|bit\.ly|t\.co|is\.gd)/")
NOT_TEXT = gettext_noop("This is not text. Give a link, a grid, or a picture that was exported here.")
NOT_UNICODE = gettext_noop(
    "The file’s text encoding is not UTF-8 or UTF-16. Save it as UTF-8 (in a spreadsheet, as “CSV UTF-8”)."
)


def has_link(text: str) -> bool:
    return "://" in text or has_penpa_link(text) or bool(find_links(text))


def read_puzzle(data: str | bytes, rules: Rules = CLASSIC) -> Grid:
    """One puzzle in any form. Raises PuzzleError for anything else."""
    return read_entry(data, rules).grid


def read_entry(data: str | bytes, rules: Rules = CLASSIC) -> PuzzleEntry:
    """The same, with its title, its author and any warning."""
    text = _text(data)
    if len(text) > LONGEST:
        raise PuzzleError(
            gettext("The text is too long for a puzzle: over %(most)d characters.") % {"most": LONGEST}
        )
    # In a batch, such lines would be faults. Above a single puzzle, they are its title.
    if (start := JSON_START.search(text)) and not set(text[: start.start()]) & set("[{"):
        text = "\n" * text.count("\n", 0, start.start()) + text[start.start() :]
    entries = read_puzzles(text, rules)
    first = next(entries)
    if next(entries, None):
        raise PuzzleError(gettext("The text holds more than one puzzle. Give one at a time."))
    return first


def read_puzzles(data: str | bytes, rules: Rules = CLASSIC) -> Iterator[PuzzleEntry]:
    """One puzzle in any form, or several as JSON or as links. Raises PuzzleError on reaching a bad one.

    `rules` holds for each puzzle that does not name its own.
    """
    text = _except_names(lambda part: INVISIBLE.sub("", part), re.sub(r"\r+\n?", "\n", _text(data)))
    text = CODE_FENCE.sub("", text)
    if not text.strip():
        raise PuzzleError(gettext("There is no puzzle here: the text is empty."))
    if "\0" in text:
        raise PuzzleError(gettext(NOT_TEXT))
    if JSON_START.search(text):
        yield from _json_entries(text, rules)
        return
    # Full-width digits and spaces, as a Japanese keyboard types them, become plain ones.
    text = "\n".join(_except_names(lambda part: unicodedata.normalize("NFKC", part), text).splitlines())
    if header := HEADER.search(text):
        yield read_pzprv3(text[header.end() :], rules)
        return
    # A field may hold a link to some other puzzle.
    linked = FIELD.sub("", text) if IS_SUBMISSION.search(text) else text
    for entries in penpa_entries(linked, rules), _link_entries(linked, rules):
        if first := next(entries, None):
            yield first
            yield from entries
            return
    if short := SHORT_LINK.match(text.strip()):
        raise PuzzleError(
            gettext("This is a short link from %(site)s. Open it, and paste the address that it leads to.")
            % {"site": short[1]}
        )
    yield read_with_fields(text, rules)


def _except_names(change: Callable[[str], str], text: str) -> str:
    """Tidy a text, but leave its titles and authors as they were written."""
    parts, done = [], 0
    for name in NAME.finditer(text):
        start, end = max(name.span(1), name.span(2))
        parts += [change(text[done:start]), text[start:end]]
        done = end
    return "".join([*parts, change(text[done:])])


def _link_entries(text: str, rules: Rules) -> Iterator[PuzzleEntry]:
    lines = unwrap(text).split("\n")
    links = [(number, link) for number, line in enumerate(lines, 1) for link in find_links(line)]
    for number, link in links:
        try:
            yield link_entry(link, rules)
        except PuzzleError as error:
            raise (_on_line(number, str(error)) if len(links) > 1 else error) from None


def _on_line(line: int, problem: str) -> PuzzleError:
    return PuzzleError(gettext("Line %(line)d: %(problem)s") % {"line": line, "problem": problem})


def _text(data: str | bytes) -> str:
    """The text of a file, or the JSON in a picture that was exported here."""
    if isinstance(data, bytes):
        data = json_in_png(data) or data
        try:
            # JSON's way of telling UTF-8, 16 and 32 apart, BOM or not, suits any text that starts in ASCII.
            data = data.decode(json.detect_encoding(data))
        except UnicodeDecodeError:
            raise PuzzleError(gettext(NOT_TEXT if b"\0" in data else NOT_UNICODE)) from None
    # A submission's title may quote anything.
    return data if IS_SUBMISSION.search(data) else json_in_svg(data) or data


def _json_entries(text: str, rules: Rules) -> Iterator[PuzzleEntry]:
    """Objects, or lists of them, one after another: JSON Lines, but also indented JSON."""
    decoder = json.JSONDecoder()
    line, counted, position = 1, 0, 0
    while start := NOT_SPACE.search(text, position):
        position = start.start()
        line += text.count("\n", counted, position)
        counted = position
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise _on_line(line, _json_fault(error)) from None
        except (ValueError, RecursionError):
            raise _on_line(line, gettext("the JSON is nested too deeply or has a huge number.")) from None
        listed = isinstance(value, list) and bool(value)
        for number, puzzle in enumerate(value if listed else [value], 1):
            try:
                entry = read_object(puzzle, rules)
            except PuzzleError as error:
                if not listed:
                    raise _on_line(line, str(error)) from None
                place = {"line": line, "number": number, "problem": error}
                raise PuzzleError(gettext("Line %(line)d, puzzle %(number)d: %(problem)s") % place) from None
            yield entry


def _json_fault(error: json.JSONDecodeError) -> str:
    place = {"line": error.lineno, "column": error.colno, "cause": error.msg.removesuffix(" at")}
    return gettext("the JSON is not valid at line %(line)d, column %(column)d (%(cause)s).") % place
