"""Adding a puzzle in the admin: a pasted one is scheduled in place of a generated one."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from ..engine.levels import Level
from ..models import Puzzle
from ..models.puzzles import LEVELS
from ..studio import closing, offers, setter_puzzles
from ..studio.forms import PasteForm, too_large
from ..web import uploads


class PlaceForm(forms.Form):
    """Where a setter's puzzle goes."""

    date = forms.DateField(widget=forms.DateInput({"type": "date"}), help_text="Any day that is not out yet.")
    level = forms.ChoiceField(choices=LEVELS, initial=Level.MIXED, help_text="The place that it takes.")
    replace = forms.BooleanField(
        required=False,
        help_text="Delete another setter’s puzzle in this place. If it was an offer, that waits again.",
    )

    def clean_date(self) -> Any:
        setter_puzzles.require_future(self.cleaned_data["date"])
        return self.cleaned_data["date"]


class ScheduleForm(PlaceForm, PasteForm):
    rules = None  # type: ignore[assignment]
    author = forms.CharField(
        max_length=120,
        required=False,
        help_text="Shown with the puzzle, and on its print. It is required unless the puzzle names its own.",
    )
    title = forms.CharField(max_length=80, required=False)
    field_order = ["text", "file", "author", "title"]

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data, entry = self.cleaned_data, self.cleaned_data["entry"]
        if not (author := data["author"] or entry.author):
            self.add_error("author", "This field is required.")
            return
        self.draft = setter_puzzles.draft(entry.grid, data["date"], Level(data["level"]), author)
        self.draft.theme = data["title"] or entry.title


def own_page(request: HttpRequest) -> str:
    """Where a mail leads a setter."""
    return request.build_absolute_uri(reverse("puzzles:own_puzzles"))


def report_scheduled(request: HttpRequest, puzzle: Puzzle) -> None:
    assert puzzle.date
    messages.success(
        request,
        f"Scheduled as {puzzle}. Nobody sees it before {setter_puzzles.moment_out(puzzle.date)}."
        " Until then, deleting it brings a generated puzzle back.",
    )
    for warning in setter_puzzles.warnings(puzzle):
        messages.warning(request, warning)


class SchedulingAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    @uploads.answers_too_large
    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = ScheduleForm(request.POST, request.FILES) if request.method == "POST" else ScheduleForm()
        if form.is_valid():
            try:
                with offers.telling_of_undone(own_page(request)):
                    puzzle = setter_puzzles.schedule(form.draft, replace=form.cleaned_data["replace"])
            except forms.ValidationError as error:
                form.add_error("date", error)
            else:
                closing.close_for_daily(puzzle)
                self.log_addition(request, puzzle, "Scheduled a pasted puzzle.")
                if warning := form.cleaned_data["entry"].warning:
                    messages.warning(request, warning)
                report_scheduled(request, puzzle)
                return redirect("admin:puzzles_app_puzzle_changelist")
        if refusal := uploads.refusal(request):
            form = ScheduleForm(initial=uploads.typed_fields(request))
        page = {
            "title": "Schedule a puzzle",
            "opts": self.opts,
            "form": form,
            "too_large": refusal and too_large(),
        }
        return render(
            request,
            "admin/puzzles_app/puzzle/schedule.html",
            self.admin_site.each_context(request) | page,
            status=refusal.status if refusal else 200,
        )
