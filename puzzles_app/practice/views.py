"""The practice menu, and a practice puzzle's page."""

from itertools import product
from typing import Any

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ..engine.generator import sorts
from ..engine.generator.sorts import Sort, SortError
from ..engine.levels import Level
from ..engine.logic import TECHNIQUES, Technique
from ..engine.variations import CLASSIC, RULES, VARIATIONS, Rules
from ..models import Attempt, Player, Puzzle
from ..models.puzzles import practice_url
from ..play import card_data, cards, players, thumbnails
from ..play.api.views import api
from ..play.views import page_context
from ..publishing import practice_stock, worker
from ..web.public_pages import public_page, render_public
from ..web.refusals import Missing
from ..web.replies import RETRY_SECONDS
from . import making, pool

DESCRIPTIONS = {
    Level.EASY: ("6×6", gettext_lazy("One clue at a time, no 2×2, and the wall’s ways out.")),
    Level.MEDIUM: ("8×8", gettext_lazy("Rule out a clue’s placements by what they would do to the wall.")),
    Level.HARD: ("10×10", gettext_lazy("Clues that depend on each other, and cells the wall must cross.")),
    Level.TOUGH: ("12×12", gettext_lazy("The patterns that experts see, such as three clues together.")),
    Level.MIXED: ("8×8–15×15", gettext_lazy("Any shape, from Medium to Tough. You learn which at the end.")),
    Level.EXPERT: ("", gettext_lazy("Suppose a colour, and follow it until something breaks.")),
}


def _menu(rules: Rules, current: str = "") -> list[dict[str, Any]]:
    levels = practice_stock.CLASSIC_LEVELS if rules == CLASSIC else practice_stock.VARIATION_LEVELS
    return [
        {
            "level": level,
            "url": practice_url(Sort(level, rules)),
            "current": level == current,
        }
        for level in levels
    ]


def _techniques() -> list[tuple[Technique, str]]:
    """Each that can be asked for, with the pairs of level and rules that allow it, such as "hard/pata"."""
    allowing: dict[Technique, list[str]] = {technique: [] for technique in TECHNIQUES}
    for level, rules in product(Level, RULES.values()):
        for technique in sorts.techniques_for(level, rules):
            allowing[technique].append(f"{level}/{rules.code}")
    return [(technique, " ".join(pairs)) for technique, pairs in allowing.items() if pairs]


def _next_of(player: Player | None, sort: Sort) -> Puzzle | None:
    return pool.in_hand(player, sort) or pool.draw(player, sort)


@public_page()
def practice_menu(request: HttpRequest) -> HttpResponse:
    """With a new player's previews."""
    levels = [
        entry | {"size": size, "text": text, "puzzle": pool.draw(None, Sort(entry["level"]))}
        for entry, (size, text) in zip(_menu(CLASSIC), DESCRIPTIONS.values(), strict=True)
    ]
    context = {
        "levels": levels,
        "variations": [(rules, _menu(rules)) for rules in VARIATIONS],
        "usual": practice_stock.COMPETITION,
        "sides": sorts.SIDES,
        "all_rules": RULES.values(),
        "techniques": _techniques(),
    }
    return render_public(request, "practice/menu.html", context)


@require_safe
@api
def own_practice(request: HttpRequest) -> dict[str, Any]:
    player = players.find(request)
    finished = pool.attempts_of(player).filter(status=Attempt.Status.FINISHED, puzzle__rules=CLASSIC.code)
    coming = (_next_of(player, Sort(level)) for level in practice_stock.CLASSIC_LEVELS)
    unfinished = cards.unfinished(cards.begun(player) & pool.attempts_of(player))
    return card_data.reply(request, unfinished=unfinished) | {
        "solved": dict(finished.values_list("puzzle__level").annotate(Count("puzzle", distinct=True))),
        "previews": {
            card.puzzle.level: {
                "status": card.status,
                "picture": thumbnails.thumbnail(card.puzzle, card.marks, numbers=True),
                "size": f"{card.puzzle.width}×{card.puzzle.height}",
            }
            for card in cards.of(player, filter(None, coming))
        },
    }


def _sort(level: str, rules: str, size: str, technique: str) -> Sort:
    try:
        return Sort.read(level, rules, size, technique)
    except (KeyError, ValueError):
        raise Missing(gettext("Practice has no such level, variation, size or technique.")) from None


@require_safe
def order(request: HttpRequest) -> HttpResponse:
    """Where the menu's form leads."""
    level, rules, width, height, technique = (
        request.GET.get(name, "") for name in ("level", "rules", "width", "height", "technique")
    )
    size = f"{width or height}x{height or width}" if width or height else ""
    return redirect(practice_url(_sort(level, rules or CLASSIC.code, size, technique)))


@require_safe
@never_cache
def practise(request: HttpRequest, level: str, skip: bool = False, rules: str = CLASSIC.code) -> HttpResponse:
    sort = _sort(level, rules, request.GET.get("size", ""), request.GET.get("technique", ""))
    try:
        sorts.check(sort)
    except SortError as error:
        refused = {
            "sort": sort,
            "cause": str(error),
            "nearest": error.nearest,
            "url": practice_url(error.nearest),
        }
        return render(request, "practice/refused.html", refused, status=400)
    player = players.find(request)
    if puzzle := pool.draw(player, sort) if skip else _next_of(player, sort):
        return redirect(puzzle)
    worker.wake()
    get_token(request)  # sets the cookie
    context = {"sort": sort, "search": making.new_search(sort), "levels": _menu(sort.rules, level)}
    response = render(request, "practice/making.html", context, status=202)
    response["Retry-After"] = str(RETRY_SECONDS)
    return response


def practice_page(request: HttpRequest, puzzle: Puzzle) -> HttpResponse:
    context = {
        "levels": _menu(puzzle.grid.rules, puzzle.level),
        "skip_url": practice_url(puzzle.sort, skip=True),
    }
    return render_public(request, "practice/page.html", page_context(puzzle) | context)
