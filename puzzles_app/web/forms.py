"""What the site's forms share."""

import secrets
from typing import Any

from django import forms


class PlainForm(forms.Form):
    """Its labels end in no colon."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""


class SentOnce(PlainForm):
    """Each showing of the form has a name, by which a second sending is known."""

    once = forms.RegexField("^[0-9a-f]{16}$", widget=forms.HiddenInput, initial=lambda: secrets.token_hex(8))
