"""Bringing a puzzle, as text or as a file."""

from django import forms
from django.utils.translation import gettext, gettext_lazy

from ..engine.formats import read_entry
from ..engine.grid import PuzzleError
from ..engine.variations import CLASSIC, RULES
from ..models.puzzles import rules_choices
from ..web.forms import PlainForm

LARGEST_FILE = 200_000


class PasteForm(PlainForm):
    """A puzzle as text or as a file. Once valid, `cleaned_data` holds its "entry"."""

    text = forms.CharField(
        label=gettext_lazy("Link or grid"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "autocapitalize": "off", "wrap": "off"}),
    )
    file = forms.FileField(label=gettext_lazy("Or choose a file"), required=False)
    rules = forms.ChoiceField(
        label=gettext_lazy("Rules"),
        choices=rules_choices,
        required=False,
        help_text=gettext_lazy("For a puzzle that does not name its own."),
    )

    def clean(self) -> None:
        if any(map(self.has_error, ["text", "file", "rules"])):
            return
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        if file and text.strip():
            self.add_error("text", gettext("Give either this text or a file, not both."))
        elif file and file.size > LARGEST_FILE:
            self.add_error("file", too_large())
        elif not file and not text.strip():
            self.add_error("text", gettext("Paste a link or a grid here, or choose a file."))
        else:
            rules = RULES.get(self.cleaned_data.get("rules", ""), CLASSIC)
            try:
                self.cleaned_data["entry"] = read_entry(file.read() if file else text, rules)
            except PuzzleError as error:
                self.add_error("file" if file else "text", str(error))


def too_large() -> str:
    message = gettext("What you sent is larger than %(size)s kB, too large for a puzzle.")
    return message % {"size": LARGEST_FILE // 1000}
