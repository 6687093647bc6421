"""A set's title and points, and what is added to it."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..engine.formats.entry import LONGEST_NAME, one_line
from ..engine.generator.sorts import Size, Sort, SortError, check
from ..engine.levels import ALL_RUNGS, Level
from ..engine.variations import RULES
from ..models import Item
from ..models.puzzles import rules_choices
from ..models.sets import MOST_POINTS
from ..web.forms import PlainForm, SentOnce
from .editing import MOST_PUZZLES

LADDER = "ladder"


class TitleForm(PlainForm):
    title = forms.CharField(
        label=_("Title"), max_length=LONGEST_NAME, widget=forms.TextInput({"autocomplete": "off"})
    )

    def clean_title(self) -> str:
        if not (title := one_line(self.cleaned_data["title"])):
            raise forms.ValidationError(self.fields["title"].error_messages["required"])
        return title


class SetForm(TitleForm):
    is_listed = forms.BooleanField(label=_("List it on your page"), required=False)

    def __init__(self, *args: Any, items: Sequence[Item], **options: Any) -> None:
        super().__init__(*args, **options)
        self.items = items
        for item in items:
            self.fields[f"points-{item.pk}"] = forms.IntegerField(
                label=_("Points"), min_value=1, max_value=MOST_POINTS, initial=item.points, required=False
            )

    def rows(self) -> list[tuple[Item, forms.BoundField]]:
        return [(item, self[f"points-{item.pk}"]) for item in self.items]

    def points(self) -> dict[int, int]:
        return {item.pk: points for item, field in self.rows() if (points := self.cleaned_data[field.name])}


def _levels() -> list[tuple[str, str]]:
    return [
        *((level.value, level.label) for level in ALL_RUNGS),
        (LADDER, gettext("A ladder from Easy to Expert")),
    ]


class OrderForm(SentOnce):
    """Once valid, `cleaned_data` holds its "sorts"."""

    count = forms.IntegerField(label=_("How many"), min_value=1, max_value=MOST_PUZZLES, initial=6)
    level = forms.ChoiceField(label=_("Level"), choices=_levels)
    size = forms.CharField(
        label=_("Size"),
        required=False,
        max_length=20,
        help_text=_("Such as 6x6. Leave it empty for each level’s usual size."),
    )
    rules = forms.ChoiceField(label=_("Rules"), choices=rules_choices)

    def clean_size(self) -> Size | None:
        try:
            return Size.read(text) if (text := self.cleaned_data["size"]) else None
        except ValueError:
            raise forms.ValidationError(gettext("Write a size like 6x6 or 12x10.")) from None

    def clean(self) -> None:
        if self.errors:
            return
        count, level, size, rules = (self.cleaned_data[name] for name in ("count", "level", "size", "rules"))
        levels = _ladder(count) if level == LADDER else [Level(level)] * count
        self.cleaned_data["sorts"] = [Sort(each, RULES[rules], size) for each in levels]
        try:
            for sort in self.cleaned_data["sorts"]:
                check(sort)
        except SortError as error:
            nearest = gettext("The nearest is %(sort)s.") % {"sort": error.nearest.label}
            self.add_error("size", [str(error), nearest])


def _ladder(count: int) -> list[Level]:
    """From the first level to the last, evenly."""
    top = len(ALL_RUNGS) - 1
    return [ALL_RUNGS[round(top * place / max(1, count - 1))] for place in range(count)]
