"""The pages of the specials."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from ... import days
from ...models import Puzzle
from ...models.puzzles import SPECIAL_TITLES
from ...play import card_data, cards, players
from ...play.api.views import api
from ...play.views import page_context
from ...publishing import lookup, weeks, worker
from ...web.public_pages import public_page, render_public

EARLIER_ON_A_PAGE = 48


def this_week() -> dict[str, Any]:
    """What daily/_specials.html shows. A special that is still being made is missing."""
    made = {puzzle.special: puzzle for puzzle in weeks.current()}
    if len(made) < len(Puzzle.Special):
        worker.wake()
    return made | {"rules": weeks.variation_of(days.this_week()), "titles": SPECIAL_TITLES}


def _earlier(request: HttpRequest) -> "Page[Puzzle]":
    earlier = weeks.released().exclude(weeks.of_week(days.this_week()))
    return Paginator(earlier, EARLIER_ON_A_PAGE).get_page(request.GET.get("page"))


@public_page(lambda request: _earlier(request).number if "page" in request.GET else 1)
def specials(request: HttpRequest) -> HttpResponse:
    next_week = days.this_week() + weeks.WEEK
    context = {
        "specials": this_week(),
        "next_week": next_week,
        "next_rules": weeks.variation_of(next_week),
        "earlier": _earlier(request),
    }
    return render_public(request, "daily/specials.html", context)


@require_safe
@api
def own_specials(request: HttpRequest) -> dict[str, Any]:
    return card_data.reply(request, cards.of(players.find(request), [*weeks.current(), *_earlier(request)]))


@public_page()
def special(request: HttpRequest, kind: str, day: str) -> HttpResponse:
    return render_public(request, "daily/special.html", page_context(lookup.special(kind, day)))
