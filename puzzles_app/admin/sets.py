"""Sets and rounds: staff can take a title down, unlist a pack, or delete either."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from ..models import Puzzle, PuzzleSet, TakenDown


@admin.register(PuzzleSet)
class SetAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["token", "title", "owner", "is_round", "is_listed", "created_at"]
    list_filter = ["is_listed"]
    list_select_related = ["owner__user", "round"]
    search_fields = ["token", "title", "owner__user__username", "round__code"]
    fields = ["title", "is_listed", "token", "owner", "created_at"]
    readonly_fields = ["token", "owner", "created_at"]

    @admin.display(boolean=True, description="A round")
    def is_round(self, found: PuzzleSet) -> bool:
        return hasattr(found, "round")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: PuzzleSet, form: Any, change: bool) -> None:
        """Its owner cannot use a replaced title again."""
        obj.save(update_fields=["title", "is_listed"])
        if obj.owner and "title" in form.changed_data:
            TakenDown.objects.create(setter=obj.owner, text=form.initial["title"])

    def get_deleted_objects(
        self, objs: Iterable[PuzzleSet], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        sets = list(objs)
        counts = {"sets": len(sets), "puzzles": Puzzle.objects.filter(item__set__in=sets).count()}
        return [each.title or each.token for each in sets], counts, set(), []
