"""What visitors and staff type in."""

import re
import unicodedata
from typing import Any

from django import forms

from .engine.formats import read_puzzle
from .engine.grid import PuzzleError

LARGEST_FILE = 200_000


class PasteForm(forms.Form):
    """A puzzle as text or as a file. Once valid, `cleaned_data["grid"]` holds it."""

    text = forms.CharField(
        label="Link or grid",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "autocapitalize": "off", "wrap": "off"}),
    )
    file = forms.FileField(label="Or choose a file", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def clean(self) -> None:
        if self.has_error("text") or self.has_error("file"):
            return
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        if file and text.strip():
            self.add_error("text", "Give either this text or a file, not both.")
        elif file and file.size > LARGEST_FILE:
            self.add_error(
                "file", f"The file is larger than {LARGEST_FILE // 1000} kB, too large for a puzzle."
            )
        elif not file and not text.strip():
            self.add_error("text", "Paste a link or a grid here, or choose a file.")
        else:
            try:
                self.cleaned_data["grid"] = read_puzzle(file.read() if file else text)
            except PuzzleError as error:
                self.add_error("file" if file else "text", str(error))


class KeyForm(forms.Form):
    key = forms.CharField(
        label="Answer key",
        label_suffix="",
        max_length=400,
        widget=forms.TextInput(
            {"autocomplete": "off", "inputmode": "decimal", "placeholder": "121, 42, 0, 13"}
        ),
    )

    def clean_key(self) -> str:
        """A slip of the finger is pointed out, and costs no try."""
        key = unicodedata.normalize("NFKC", self.cleaned_data["key"])
        if stray := re.search(r"[^\W_0-9]", key):
            raise forms.ValidationError(f"A key has only digits and separators, and “{stray[0]}” is neither.")
        if not re.search("[0-9]", key):
            raise forms.ValidationError("Type the lengths of the black segments in each marked row.")
        return key
