"""Cards as JSON, which static/js/daily/cards.js draws on Today, the specials and the practice menu."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.translation import gettext

from ..models import Puzzle
from ..web.languages import in_every_language
from . import players, progress, thumbnails
from .cards import Card


def reply(
    request: HttpRequest, shown: Iterable[Card] = (), unfinished: Iterable[Card] = ()
) -> dict[str, Any]:
    account = players.account_key(request)
    players.refuse_during_sign_in(request)
    return {
        "account": account,
        "now": progress.now(),
        "cards": {card.puzzle.slug: _card(card) for card in shown},
        "unfinished": [_unfinished(card) for card in unfinished],
    }


def _card(card: Card) -> dict[str, Any]:
    puzzle, attempt = card.puzzle, card.attempt
    if attempt is None:
        return {"status": card.status}
    seconds = None if attempt.on_paper else attempt.seconds
    common = {"status": card.status, "attempt": attempt.pk, "seconds": seconds}
    if not card.is_solved:
        picture = thumbnails.thumbnail(puzzle, card.marks)
        return common | {"picture": picture, "percent": card.percent_marked, "count": attempt.stroke_count}
    return common | {
        "picture": thumbnails.wall(puzzle.solution),
        "hints": attempt.hints,
        "points": card.points if puzzle.is_daily else None,
        "titles": in_every_language(lambda: puzzle.idea_title),
    }


def _unfinished(card: Card) -> dict[str, Any]:
    puzzle = card.puzzle
    return _card(card) | {
        "slug": puzzle.slug,
        "url": puzzle.get_absolute_url(),
        "colour": puzzle.colour,
        "names": in_every_language(lambda: puzzle.title),
        "origins": in_every_language(lambda: _origin(puzzle)),
    }


def _origin(puzzle: Puzzle) -> str:
    if puzzle.released_on:
        return date_format(puzzle.released_on, "SHORT_DATE_FORMAT")
    if puzzle.is_in_set:
        return puzzle.item.set.title
    return gettext("Practice") if puzzle.is_practice else ""
