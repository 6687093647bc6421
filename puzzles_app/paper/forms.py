"""Typing in an answer key."""

import re
import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy

from ..engine.answer_key import answer_key
from ..models import Puzzle
from ..web.forms import PlainForm


class KeyForm(PlainForm):
    key = forms.CharField(
        label=gettext_lazy("Answer key"),
        max_length=400,
        widget=forms.TextInput(
            {"autocomplete": "off", "inputmode": "decimal", "placeholder": "121, 42, 0, 13"}
        ),
    )

    def __init__(self, *args: Any, puzzle: Puzzle, **options: Any) -> None:
        super().__init__(*args, **options)
        self.puzzle = puzzle

    def clean_key(self) -> str:
        """A typing mistake is pointed out, and costs no try."""
        key = unicodedata.normalize("NFKC", self.cleaned_data["key"])
        if stray := re.search(r"[^\W_0-9]", key):
            message = gettext("A key has only digits and separators, and “%(letter)s” is neither.")
            raise forms.ValidationError(message % {"letter": stray[0]})
        if not re.search("[0-9]", key):
            raise forms.ValidationError(gettext("Type the lengths of the black segments in each marked row."))
        if _lacks_rows(key, self.puzzle):
            raise forms.ValidationError(
                gettext("Some rows are missing. Type all the marked rows, separated by commas.")
            )
        return key


def _lacks_rows(typed: str, puzzle: Puzzle) -> bool:
    """Judged by its form alone: an answer that cost no try must tell nothing of the key."""
    rows = puzzle.key_rows or []
    separators = re.findall(r"(?<=[0-9])[^0-9]+(?=[0-9])", typed)
    if not separators:
        # All rows may be typed as one number. That is too long for one row, except on a tiny grid.
        key = answer_key(puzzle.grid, puzzle.wall, rows)
        return _span(typed) <= puzzle.width < _span(key)
    marks = [separator for separator in separators if separator.strip()]
    # As in "1,2 3 4,1 5", where the spaces part the rows.
    if all(len(mark) == 1 for mark in marks) and len(separators) - len(marks) == len(rows) - 1:
        return False
    return len(marks or separators) < len(rows) - 1


def _span(key: str) -> int:
    """How many cells these segments would need in one row."""
    return sum(int(digit) + 1 for digit in re.findall("[0-9]", key)) - 1
