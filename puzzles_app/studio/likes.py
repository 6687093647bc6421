"""Likes, and what else the page of a shared puzzle is told about its reader."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from ..models import Attempt, Like, Player, Puzzle
from ..play import attempts, players
from ..play.api import parse
from ..play.api.views import api
from ..web import limits, storage
from ..web.database import with_write_lock
from ..web.refusals import Refusal
from . import pasting, sharing

# For a player.
LIKES = limits.Rate("likes", 60, 600, gettext_lazy("Too many likes."))


class Liking(parse.Body):
    liked: parse.Flag


def may_like(player: Player | None, puzzle: Puzzle) -> bool:
    solves = Attempt.objects.filter(player=player, puzzle=puzzle, status=Attempt.Status.FINISHED)
    return player is not None and puzzle.setter_id not in (None, player.pk) and solves.exists()


def _state(request: HttpRequest, player: Player | None, puzzle: Puzzle) -> dict[str, Any]:
    return {
        "is_own": player is not None and puzzle.setter_id == player.pk,
        "may_edit": sharing.may_edit(request, puzzle),
        "may_like": may_like(player, puzzle),
        "liked": puzzle.likes.filter(player=player).exists(),
        "likes": puzzle.likes.count(),
    }


@require_safe
@api
def reader(request: HttpRequest, slug: str) -> dict[str, Any]:
    return _state(request, players.find(request), pasting.by_slug(slug))


@require_POST
@api
def like(request: HttpRequest, slug: str) -> dict[str, Any]:
    liked = parse.read(request, Liking).liked
    player, puzzle = players.find(request), pasting.by_slug(slug)
    if not (player and may_like(player, puzzle)):
        raise Refusal(403, "not_solved", _("You can like somebody else’s puzzle once you have solved it."))
    LIKES.spend(player.pk)
    _set(player, puzzle, liked, limits.address(request))
    return _state(request, player, puzzle)


@with_write_lock
@transaction.atomic
def _set(player: Player, puzzle: Puzzle, liked: bool, address: str) -> None:
    attempts.lock(player)
    if not liked:
        player.likes.filter(puzzle=puzzle).delete()
    elif Like.objects.get_or_create(player=player, puzzle=puzzle)[1]:
        storage.spend(storage.ROW, player, address)
