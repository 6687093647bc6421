"""A set as a pack, and the page on which a puzzle of a pack or a round is played."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ..models import Entrant, Item, Player, Puzzle, PuzzleSet
from ..play import cards, entrants, players, policy
from ..play.views import page_context
from ..web.public_pages import public_page, render_public
from ..web.refusals import Missing
from . import editing

SLUGS = tuple(f"{kind}-" for kind in (Puzzle.Kind.SET, Puzzle.Kind.ROUND))


class Tile(NamedTuple):
    """`card` is None for a puzzle that is closed to this player."""

    item: Item
    card: cards.Card | None
    finish: entrants.Finish | None

    @property
    def is_earned(self) -> bool:
        """Solved, and not after the walkthrough."""
        return bool(self.card and self.card.is_solved and self.card.attempt and not self.card.attempt.gave_up)


def tiles(found: PuzzleSet, player: Player | None, entrant: Entrant | None = None) -> list[Tile]:
    made, closed = found.made(), policy.closed_in(found, player)
    shown = cards.of(player, [puzzle for _item, puzzle in made if puzzle.pk not in closed])
    by_puzzle = {card.puzzle: card for card in shown}
    return [
        Tile(item, by_puzzle.get(puzzle), entrants.finish_of(entrant, puzzle.pk) if entrant else None)
        for item, puzzle in made
    ]


@never_cache
@require_safe
def pack(request: HttpRequest, token: str) -> HttpResponse:
    found, player = editing.find(token, editing.packs()), players.find(request)
    shown = tiles(found, player)
    solved = [tile.item for tile in shown if tile.is_earned]
    context = {
        "set": found,
        "is_own": found.is_owned_by(player),
        "tiles": shown,
        "solved": len(solved),
        "points": sum(item.points for item in solved),
        "most_points": sum(tile.item.points for tile in shown),
    }
    return render(request, "sets/pack.html", context)


def _what_it_shows(request: HttpRequest, slug: str) -> object:
    """It also turns away those who may not see the puzzle."""
    try:
        puzzle = policy.puzzle_for(players.find(request), slug)
    except Missing:
        message = _("No such puzzle is open to you. You may need to sign in, or to type a round’s code.")
        raise Missing(message) from None
    if puzzle.is_in_round:
        return None  # a whole room asks at once, and the state tells the page when the round is over
    return list(Item.objects.filter(set__items__puzzle=puzzle).values_list("puzzle", "points", "set__title"))


@public_page(_what_it_shows)
def play(request: HttpRequest, slug: str) -> HttpResponse:
    puzzle = policy.puzzle_for(players.find(request), slug)
    own_round = entrants.round_of(puzzle)
    found, is_secret = own_round or puzzle.item.set, policy.is_secret(puzzle)
    context: dict[str, Any] = page_context(puzzle)
    context["config"]["set"] = {"url": found.get_absolute_url(), "label": _("All the puzzles")}
    if own_round:
        context["config"]["set"]["round"] = {"checks": own_round.allows_checking or own_round.is_over}
    context |= {
        "set": found,
        "round": own_round,
        "item": puzzle.item,
        "tabs": found.made(),
        "is_secret": is_secret,
        "may_give_up": not is_secret,
        "has_no_hints": is_secret and own_round is not None and not own_round.allows_hints,
    }
    return render_public(request, "sets/play.html", context)
