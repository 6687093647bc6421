"""Puzzles: all can be looked at, and a daily can be replaced until its day begins."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from .. import days
from ..models import Puzzle
from .scheduling import SchedulingAdmin


def is_out(puzzle: Puzzle) -> bool:
    return puzzle.date is not None and puzzle.date <= days.today()


@admin.register(Puzzle)
class PuzzleAdmin(SchedulingAdmin):
    list_display = ["slug", "kind", "date", "level", "rung", "credit"]
    list_filter = ["kind", "level"]
    search_fields = ["slug", "credit"]
    ordering = ["-date", "pk"]
    fields = ["slug", "kind", "date", "level", "rung", "clues", "theme", "credit"]
    readonly_fields = ["slug", "kind", "date", "level", "rung", "clues"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not (obj and is_out(obj)) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not (obj and is_out(obj)) and super().has_delete_permission(request, obj)
