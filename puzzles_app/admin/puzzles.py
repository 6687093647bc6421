"""Puzzles: a daily can be replaced until it is out, and its title and author corrected at any time."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from ..models import Attempt, Puzzle
from ..studio import setter_puzzles, sharing
from . import pictures
from .setter_puzzles import SchedulingAdmin


def is_out(puzzle: Puzzle) -> bool:
    return puzzle.has_times and puzzle.is_released


@admin.register(Puzzle)
class PuzzleAdmin(SchedulingAdmin):
    list_display = ["slug", "thumbnail", "kind", "date", "level", "rung", "theme", "author"]
    actions = ["take_down"]
    list_filter = ["kind", "level"]
    list_per_page = 20
    search_fields = ["slug", "theme", "author"]
    search_help_text = "By title, by author or by slug, such as 2026-03 or medium-2026-03-14."
    ordering = [F("date").desc(nulls_last=True), "-pk"]  # type: ignore[list-item]
    # Clues come with a solution and a grade, so a puzzle is replaced whole, through the "add" page.
    readonly_fields = ["slug", "kind", "date", "out", "level", "rung", "picture", "solved", "played"]
    fieldsets = [
        (None, {"fields": ["picture", "slug", "kind", "date", "out", "level", "rung"]}),
        (None, {"fields": ["theme", "author", "played"]}),
        ("Solution", {"fields": ["solved"], "classes": ["collapse"]}),
    ]

    class Media:
        css = {"all": pictures.STYLES}

    @admin.display(description="Picture")
    def thumbnail(self, puzzle: Puzzle) -> str:
        return pictures.thumbnail(puzzle.grid)

    @admin.display(description="Clues")
    def picture(self, puzzle: Puzzle) -> str:
        return pictures.large(puzzle.grid)

    @admin.display(description="Solution")
    def solved(self, puzzle: Puzzle) -> str:
        if not puzzle.solution:
            return "It has no single solution."
        return pictures.large(puzzle.grid, puzzle.solution.replace(".", "o"), "The solution")

    @admin.display(description="Out from")
    def out(self, puzzle: Puzzle) -> str:
        return setter_puzzles.moment_out(puzzle.released_on) if puzzle.released_on else "-"

    @admin.display(description="Attempts")
    def played(self, puzzle: Puzzle) -> str:
        attempts = reverse("admin:puzzles_app_attempt_changelist", query={"puzzle": puzzle.pk})
        return format_html('<a href="{}">{} so far</a>', attempts, puzzle.attempts.count())

    def view_on_site(self, puzzle: Puzzle) -> str | None:
        return puzzle.get_absolute_url() if puzzle.is_released else None

    @admin.action(description="Take down the titles of the selected puzzles", permissions=["change"])
    def take_down(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> None:
        chosen = list(puzzles)
        for puzzle in chosen:
            self.log_change(request, puzzle, "Took its title down.")
        # The list's own query may be a search for the very title that goes.
        puzzles = Puzzle.objects.filter(pk__in=[puzzle.pk for puzzle in chosen])
        puzzles.update(theme="")
        sharing.take_down(puzzles)
        self.message_user(request, "The titles are gone, and so are the bylines of shared puzzles.")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not (obj and is_out(obj)) and super().has_delete_permission(request, obj)

    def get_deleted_objects(
        self, objs: Iterable[Puzzle], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        # Attempts at a puzzle that can be deleted are unscored, and go with it.
        puzzles = list(objs)
        counts = {"puzzles": len(puzzles), "attempts": Attempt.objects.filter(puzzle__in=puzzles).count()}
        forbidden = {"dailies and specials that are out" for puzzle in puzzles if is_out(puzzle)}
        return [str(puzzle) for puzzle in puzzles], counts, forbidden, []

    def delete_model(self, request: HttpRequest, obj: Puzzle) -> None:
        self.delete_queryset(request, Puzzle.objects.filter(pk=obj.pk))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        Attempt.objects.filter(puzzle__in=queryset.filter(date=None)).delete()
        queryset.delete()
