"""A puzzle with the words that travel with it."""

import re
import unicodedata
from dataclasses import dataclass

from ..grid import Grid
from ..variations import RULES, Rules

LONGEST_NAME = 80
# Line breaks and tabs part words. A no-break or full-width space is a part of the title.
GAPS = re.compile("[ \t-\r\x1c-\x1f\x85\u2028\u2029]+")
# A terminal's colour codes, controls, lone surrogates, the marks that reverse the text around them, the byte
# order mark and noncharacters. Unassigned characters stay, as a new emoji is one to an older Python.
UNWANTED = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff\ufdd0-\ufdef\ufffe\uffff]"
)


@dataclass(frozen=True)
class PuzzleEntry:
    """Only JSON gives it an id. `warning` says why the grid may not be the one that was meant."""

    grid: Grid
    id: str | int | None = None
    title: str = ""
    author: str = ""
    warning: str = ""


def one_line(text: object) -> str:
    """A title or a name, fit for any page, file or header."""
    if not isinstance(text, str):
        return ""
    kept = UNWANTED.sub("", GAPS.sub(" ", text[: 10 * LONGEST_NAME]))
    return GAPS.sub(" ", kept).strip()[:LONGEST_NAME].rstrip()


def rules_called(name: str) -> Rules | None:
    """The rules that have this name or code, whatever its case, width and punctuation."""
    wanted = _letters(name)
    names = ((rules, (rules.code, rules.english_name)) for rules in RULES.values())
    return next((rules for rules, own in names if wanted in map(_letters, own)), None)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).lower())
