"""A puzzle with the words that travel with it."""

import re
import unicodedata
from dataclasses import dataclass

from ..grid import Grid
from ..variations import RULES, Rules

LONGEST_NAME = 80
# Controls, lone surrogates, unassigned characters, and the marks that reverse the text around them.
UNSEEN = {"Cc", "Cs", "Cn"}
DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")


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
    words = " ".join(DIRECTION.sub("", text[: 10 * LONGEST_NAME]).split())
    kept = "".join(letter for letter in words if unicodedata.category(letter) not in UNSEEN)
    return " ".join(kept.split())[:LONGEST_NAME].rstrip()


def rules_called(name: str) -> Rules | None:
    """The rules that have this name or code, whatever its case and punctuation."""
    wanted = _letters(name)
    names = ((rules, (rules.code, rules.english_name)) for rules in RULES.values())
    return next((rules for rules, own in names if wanted in map(_letters, own)), None)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
