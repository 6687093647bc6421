"""The pages of the weekly specials."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from ... import days
from ...models import Player, Puzzle
from ...play import cards, players
from ...play.views import page_context
from ...publishing import lookup, weeks, worker

EARLIER_ON_A_PAGE = 48


def this_week(player: Player | None) -> dict[str, Any]:
    """What daily/_specials.html shows. A special that is still being made has no card."""
    made = {card.puzzle.special: card for card in cards.of(player, weeks.current())}
    if len(made) < len(Puzzle.Special):
        worker.wake()
    return {
        "giant": made.get(Puzzle.Special.GIANT),
        "variation": made.get(Puzzle.Special.VARIATION),
        "rules": weeks.variation_of(days.this_week()),
    }


@require_safe
@never_cache
def specials(request: HttpRequest) -> HttpResponse:
    player, week = players.find(request), days.this_week()
    page = Paginator(weeks.released().exclude(week=week), EARLIER_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "specials": this_week(player),
        "week": week,
        "next_week": week + weeks.WEEK,
        "next_rules": weeks.variation_of(week + weeks.WEEK),
        "page": page,
        "earlier": cards.of(player, page),
    }
    return render(request, "daily/specials.html", context)


@require_safe
@ensure_csrf_cookie
def special(request: HttpRequest, kind: str, day: str) -> HttpResponse:
    return render(request, "daily/special.html", page_context(lookup.special(kind, day)))
