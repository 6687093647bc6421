import unicodedata

from django import forms
from django.utils.translation import gettext_lazy as _

from ..models import Club

# They would turn the text around the name back to front.
DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def readable(typed: str) -> str:
    """A name that others will read."""
    name = " ".join(typed.split())
    if any(
        unicodedata.category(letter) in ("Cc", "Cs")
        or unicodedata.bidirectional(letter) in DIRECTION_CONTROLS
        for letter in name
    ):
        raise forms.ValidationError(_("A name cannot contain control characters."))
    if not any(unicodedata.category(letter)[0] in "LNS" for letter in name):
        raise forms.ValidationError(_("A name needs at least one letter, number or symbol."))
    return name


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Club name"),
        max_length=Club._meta.get_field("name").max_length,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def clean_name(self) -> str:
        return readable(self.cleaned_data["name"])
