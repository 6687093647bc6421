"""The practice menu, and a practice puzzle's page."""

from typing import Any

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ..engine.levels import Level
from ..engine.variations import CLASSIC, VARIATIONS, Rules
from ..models import Attempt, Player, Puzzle
from ..models.puzzles import practice_url
from ..play import card_data, cards, players, thumbnails
from ..play.api.views import api
from ..play.views import page_context
from ..publishing import practice_stock, worker
from ..publishing.generating import Recipe
from ..web.public_pages import public_page, render_public
from ..web.refusals import Missing
from ..web.replies import being_made
from . import pool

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
            "url": practice_url(level, rules.code),
            "current": level == current,
        }
        for level in levels
    ]


def _next_of(player: Player | None, sort: Recipe) -> Puzzle | None:
    return pool.in_hand(player, sort.level, sort.rules) or pool.draw(player, sort.level, sort.rules)


@public_page()
def practice_menu(request: HttpRequest) -> HttpResponse:
    """With a new player's previews."""
    levels = [
        entry | {"size": size, "text": text, "puzzle": pool.draw(None, entry["level"])}
        for entry, (size, text) in zip(_menu(CLASSIC), DESCRIPTIONS.values(), strict=True)
    ]
    context = {"levels": levels, "variations": [(rules, _menu(rules)) for rules in VARIATIONS]}
    return render_public(request, "practice/menu.html", context)


@require_safe
@api
def own_practice(request: HttpRequest) -> dict[str, Any]:
    player = players.find(request)
    finished = pool.attempts_of(player).filter(status=Attempt.Status.FINISHED, puzzle__rules=CLASSIC.code)
    coming = (_next_of(player, Recipe(level)) for level in practice_stock.CLASSIC_LEVELS)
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


@require_safe
@never_cache
def practise(request: HttpRequest, level: str, skip: bool = False, rules: str = CLASSIC.code) -> HttpResponse:
    sort = next(
        (sort for sort in practice_stock.OFFERED if (sort.level, sort.rules.code) == (level, rules)), None
    )
    if sort is None:
        raise Missing(gettext("Practice has no such level or variation."))
    player = players.find(request)
    puzzle = pool.draw(player, sort.level, sort.rules) if skip else _next_of(player, sort)
    if puzzle is None:
        worker.wake()
        return being_made(request, level_label=gettext("Practice"), levels=_menu(sort.rules, level))
    return redirect(puzzle)


def practice_page(request: HttpRequest, puzzle: Puzzle) -> HttpResponse:
    context = {
        "levels": _menu(puzzle.grid.rules, puzzle.level),
        "skip_url": practice_url(puzzle.level, puzzle.rules, skip=True),
    }
    return render_public(request, "practice/page.html", page_context(puzzle) | context)
