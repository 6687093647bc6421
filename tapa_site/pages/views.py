"""The pages about the site itself: privacy, robots.txt and the sitemap."""

from typing import Any

from django.contrib.sitemaps import Sitemap
from django.contrib.sitemaps import views as sitemaps
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from puzzles_app import days
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.models import Puzzle
from puzzles_app.models.puzzles import daily_url
from puzzles_app.publishing import weeks

from .. import pruning
from ..backups import automatic

INDEXED = (
    *("puzzles:home", "today", "puzzles:archive", "puzzles:specials", "puzzles:practice"),
    *("puzzles:how_to_play", "puzzles:training", "puzzles:paste", "leaderboard:this_month", "privacy"),
    *("leaderboard:today", "leaderboard:ratings", "puzzles:editor", "puzzles:patterns", "leaderboard:rounds"),
)
CLOSED_TO_ROBOTS = (
    *("/accounts/", "/admin/", "/api/", "/challenges/", "/clubs/", "/editor/mine/", "/language/"),
    *("/offline/", "/play/*/unsolved/", "/practice/*/", "/puzzles/", "/replays/", "/reviews/"),
    *("/walkthroughs/", "/training/course/*/puzzle/", "/join/", "/rounds/*/", "/sets/*/"),
)


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {"idle_days": pruning.IDLE_GUEST.days, "backup_days": automatic.days_kept()}
    return render(request, "pages/privacy.html", context)


@require_safe
@cache_control(public=True, max_age=3600)
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", *(f"Disallow: {path}" for path in CLOSED_TO_ROBOTS)]
    lines += ["", f"Sitemap: {request.build_absolute_uri(reverse('sitemap'))}", ""]
    return HttpResponse("\n".join(lines), "text/plain; charset=utf-8")


class Pages(Sitemap):  # type: ignore[type-arg]
    def items(self) -> list[str]:
        # Only puzzles that are stored, so that following the sitemap has none made.
        released = Puzzle.objects.filter(date__range=(days.archive_start(), days.today()))
        dailies = released.order_by("-date", "level").values_list("level", "date")
        return [
            *map(reverse, INDEXED),
            *(reverse("puzzles:today", args=[level]) for level in DAILY_LEVELS),
            reverse("leaderboard:all_time"),
            *(puzzle.get_absolute_url() for puzzle in weeks.released()),
            *(daily_url(level, day) for level, day in dailies if day),
        ]

    def location(self, item: Any) -> str:
        return str(item)


@require_safe
@cache_control(public=True, max_age=3600)
def sitemap(request: HttpRequest) -> HttpResponse:
    return sitemaps.sitemap(request, {"pages": Pages()})
