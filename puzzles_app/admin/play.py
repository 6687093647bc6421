"""Players and their attempts. They can only be looked at, since every score and total rests on them."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from ..models import Attempt, Player
from . import pictures


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    ordering = ["-pk"]
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "seen_on", "played"]
    list_filter = [("user", admin.EmptyFieldListFilter), "seen_on"]
    search_fields = ["user__username"]
    search_help_text = "By name. To rename or delete an account, or take it off the boards, see Users."
    fields = ["user", "seen_on", "played"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        # A join would count the attempts of every player, and not only of those on the page.
        attempts = Attempt.objects.filter(player=OuterRef("pk")).values("player").annotate(count=Count("pk"))
        return Player.objects.select_related("user").annotate(played=Subquery(attempts.values("count")))

    @admin.display(description="Attempts")
    def played(self, player: Any) -> str:
        attempts = reverse("admin:puzzles_app_attempt_changelist", query={"player": player.pk})
        return format_html('<a href="{}">{} so far</a>', attempts, player.played or 0)


@admin.register(Attempt)
class AttemptAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "player", "puzzle", "status", "time", "hints", "score", "played_at"]
    list_filter = ["status", "is_first", "puzzle__level"]
    list_select_related = ["player__user", "puzzle"]
    sortable_by = ["hints", "score", "played_at"]
    search_fields = ["=player__user__username", "=puzzle__slug"]
    search_help_text = "By a player’s whole name, or a puzzle’s slug such as medium-2026-03-14."
    fieldsets = [
        (None, {"fields": ["picture", "player", "puzzle", "status", "is_first", "stroke_count", "hints"]}),
        ("Clock", {"fields": ["time", "paused", "opened_at", "played_at", "finished_at"]}),
        ("Score", {"fields": ["score", "month_points", "month", "on_paper"]}),
    ]

    class Media:
        css = {"all": pictures.STYLES}

    @admin.display(description="Marks")
    def picture(self, attempt: Attempt) -> str:
        return pictures.large(attempt.puzzle.grid, attempt.marks, "The player’s marks")

    def time(self, attempt: Attempt) -> str:
        return f"{attempt.seconds // 60}:{attempt.seconds % 60:02}"
