"""Puzzles: a daily can be replaced until it is out, and its title and author corrected at any time."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from ..engine.formats import read_puzzle
from ..engine.grid import PuzzleError
from ..engine.symmetry import fingerprint
from ..models import Attempt, Puzzle
from ..studio import mail, offers, setter_puzzles, take_downs
from . import pictures
from .setter_puzzles import SchedulingAdmin, own_page


def is_out(puzzle: Puzzle) -> bool:
    return puzzle.is_in_round or (puzzle.has_times and puzzle.is_released)


@admin.register(Puzzle)
class PuzzleAdmin(SchedulingAdmin):
    list_display = ["slug", "thumbnail", "kind", "date", "level", "rung", "theme", "author"]
    actions = ["take_down"]
    list_filter = ["kind", "level"]
    list_per_page = 20
    search_fields = ["slug", "theme", "author"]
    search_help_text = (
        "By title, by author, by a pasted link or by slug, such as 2026-03 or medium-2026-03-14."
    )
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
        for puzzle in list(puzzles):
            self.log_change(request, puzzle, "Took its title down.")
            puzzle.theme, puzzle.author = "", "" if puzzle.is_pasted else puzzle.author
            self.save_model(request, puzzle, None, change=True)
        self.message_user(request, "The titles are gone, and so are the bylines of shared puzzles.")

    def save_model(self, request: HttpRequest, obj: Puzzle, form: Any, change: bool) -> None:
        before = Puzzle.objects.values_list("theme", "author").get(pk=obj.pk)
        obj.save(update_fields=["theme", "author"])
        if take_downs.note(obj, before):
            mail.about_take_down(obj, own_page(request))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Puzzle], search_term: str
    ) -> tuple[QuerySet[Puzzle], bool]:
        if "/" not in search_term:
            return super().get_search_results(request, queryset, search_term)
        # One of our addresses has the slug as one part, or as a level and a date.
        parts = re.findall(r"[\w-]+", search_term, re.ASCII)[:20]
        found = Q(slug__in=[*parts, *map("-".join, pairwise(parts))])
        with suppress(PuzzleError):
            found |= Q(fingerprint=fingerprint(read_puzzle(search_term)))
        return queryset.filter(
            found | Q(theme__icontains=search_term) | Q(author__icontains=search_term)
        ), False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not (obj and is_out(obj)) and super().has_delete_permission(request, obj)

    def get_deleted_objects(
        self, objs: Iterable[Puzzle], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        # Attempts at a puzzle that can be deleted are unscored, and go with it.
        puzzles = list(objs)
        counts = {"puzzles": len(puzzles), "attempts": Attempt.objects.filter(puzzle__in=puzzles).count()}
        forbidden = {
            "dailies and specials that are out, and puzzles of rounds" for puzzle in puzzles if is_out(puzzle)
        }
        return [str(puzzle) for puzzle in puzzles], counts, forbidden, []

    def delete_model(self, request: HttpRequest, obj: Puzzle) -> None:
        self.delete_queryset(request, Puzzle.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        with offers.telling_of_undone(own_page(request)), transaction.atomic():
            Attempt.objects.filter(puzzle__in=queryset.filter(date=None)).delete()
            queryset.delete()
