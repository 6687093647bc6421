from datetime import UTC, timedelta
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from puzzles_app.models import Round
from puzzles_app.models.rounds import LONGEST_NICKNAME
from puzzles_app.sets.forms import TitleForm
from puzzles_app.web.forms import PlainForm, SentOnce

from ..clubs.forms import readable
from ..models import Club

MOST_MINUTES = 600
MOST_DAYS_AHEAD = 90
LONGEST_WINDOW_DAYS = 14


def _moment(label: Any) -> forms.DateTimeField:
    return forms.DateTimeField(
        label=label, required=False, widget=forms.DateTimeInput({"type": "datetime-local"})
    )


class RoundForm(SentOnce, TitleForm):
    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=MOST_MINUTES, initial=45)
    start = forms.ChoiceField(
        label=_("The start"),
        choices=[("together", _("All start together")), ("window", _("Each starts when they like"))],
        initial="together",
        widget=forms.RadioSelect,
    )
    opens_at = _moment(_("From"))
    ends_at = _moment(_("Until"))
    club = forms.ModelChoiceField(
        Club.objects.none(), label=_("Open to"), required=False, empty_label=_("Whoever has its code")
    )
    allows_checking = forms.BooleanField(
        label=_("Show broken rules as players go"), required=False, initial=True
    )
    allows_hints = forms.BooleanField(label=_("Allow hints, as for a lesson"), required=False)

    def __init__(self, *args: Any, clubs: QuerySet[Club], **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["club"].queryset = clubs  # type: ignore[attr-defined]
        self.has_clubs = clubs.exists()

    def clean(self) -> None:
        if self.errors:
            return
        now, opens_at, ends_at = timezone.now(), self.cleaned_data["opens_at"], self.cleaned_data["ends_at"]
        if opens_at and opens_at < now - timedelta(minutes=1):
            self.add_error("opens_at", gettext("That time has passed."))
        elif opens_at and opens_at > now + timedelta(MOST_DAYS_AHEAD):
            message = gettext("A round can be planned up to %(days)s days ahead.")
            self.add_error("opens_at", message % {"days": MOST_DAYS_AHEAD})
        elif self.cleaned_data["start"] == "window":
            first = (opens_at or now).astimezone(UTC)  # as the clocks may change in between
            if not (ends_at and first + timedelta(minutes=self.cleaned_data["minutes"]) <= ends_at):
                self.add_error("ends_at", gettext("Choose an end that leaves time for the whole round."))
            elif ends_at > first + timedelta(LONGEST_WINDOW_DAYS):
                message = gettext("A round can stay open for up to %(days)s days.")
                self.add_error("ends_at", message % {"days": LONGEST_WINDOW_DAYS})

    def as_round(self) -> Round:
        """Unsaved. A window with no beginning opens at once."""
        names = ("title", "minutes", "opens_at", "allows_checking", "allows_hints")
        new = Round(**{name: self.cleaned_data[name] for name in names})
        if self.cleaned_data["start"] == "window":
            new.is_window, new.ends_at = True, self.cleaned_data["ends_at"]
            new.opens_at = new.opens_at or timezone.now()
        elif new.opens_at:
            new.ends_at = new.opens_at.astimezone(UTC) + new.duration
        return new


class NicknameForm(PlainForm):
    nickname = forms.CharField(
        label=_("Nickname"), max_length=LONGEST_NICKNAME, widget=forms.TextInput({"autocomplete": "off"})
    )

    def clean_nickname(self) -> str:
        return readable(self.cleaned_data["nickname"])


class JoinForm(NicknameForm):
    field_order = ("code", "nickname")
    code = forms.CharField(
        label=_("Code"),
        max_length=40,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
