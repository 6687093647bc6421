"""A puzzle under its setter's name. It has a link of its own, so two people never share a byline."""

import secrets
from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _

from .. import days
from ..engine.grid import Grid
from ..models import Attempt, Offer, Player, Puzzle
from ..play import attempts
from ..web import limits, storage
from ..web.refusals import Refusal
from . import pasting


def shared_by(player: Player | None) -> QuerySet[Puzzle]:
    if player is None:
        return Puzzle.objects.none()
    return Puzzle.objects.pasted().filter(setter=player)


def is_offered() -> Exists:
    """A condition on shared puzzles: the link is closed for now, as `Puzzle.is_released` says of one."""
    return Exists(
        Offer.objects.private().filter(setter=OuterRef("setter"), fingerprint=OuterRef("fingerprint"))
    )


def _new_slug() -> str:
    return secrets.token_hex(10)


def solvers(puzzles: Iterable[Puzzle]) -> Counter[int]:
    """By each puzzle's id, how many have finished it, other than its setter."""
    finished = Attempt.objects.filter(puzzle__in=puzzles, status=Attempt.Status.FINISHED, gave_up=False)
    others = finished.exclude(player=F("puzzle__setter"), puzzle__setter__isnull=False)
    return Counter(dict(others.values_list("puzzle").annotate(Count("player", distinct=True))))


def share(
    player: Player, grid: Grid, title: str, byline: str, requester: limits.Requester, *, rename: bool = True
) -> Puzzle:
    """Sharing the same grid again keeps its link. Without `rename`, it also keeps the words that it has."""
    limits.PASTES.spend(requester.address)
    judged = pasting.keep(grid, requester, is_counted=True)
    with transaction.atomic():
        attempts.lock(player)
        if player.offers.private().filter(fingerprint=judged.fingerprint).exists():
            raise Refusal(409, "offered", _("You have offered this puzzle as a daily, so it stays private."))
        puzzle = shared_by(player).filter(clues=judged.clues, rules=judged.rules).first() or Puzzle.of(
            grid, None, slug=_new_slug(), kind=Puzzle.Kind.PASTED, setter=player
        )
        if puzzle.pk is None:
            storage.spend(storage.of_grid(grid), player, requester.address)
        puzzle.verdict, puzzle.solution, puzzle.rung = judged.verdict, judged.solution, judged.rung
        puzzle.work = judged.work
        if rename or not (puzzle.theme or puzzle.author):
            puzzle.theme, puzzle.author = title, byline
        puzzle.save()
    return puzzle


def take_down(puzzles: QuerySet[Puzzle]) -> None:
    """Leave shared puzzles playable, with no title or byline and nobody who can give them new ones."""
    shared = puzzles & Puzzle.objects.pasted()
    # Without its setter, nothing would keep an offered puzzle's link closed.
    for puzzle in shared.filter(is_offered()):
        puzzle.slug = _new_slug()
        puzzle.save(update_fields=["slug"])
    shared.update(theme="", author="", setter=None)


def forget(player: Player) -> None:
    """For a player who deletes their data. Only a daily that is out keeps its title and byline."""
    take_down(shared_by(player))
    Puzzle.objects.filter(setter=player, date__gt=days.latest()).update(theme="", author="")


def exported(player: Player | None) -> dict[str, list[Any]]:
    """What a player has set, for the export of their data."""
    puzzles = Puzzle.objects.filter(setter=player) if player else Puzzle.objects.none()
    offers = Offer.objects.filter(setter=player)
    return {
        "puzzles_set": list(
            puzzles.values("slug", "rules", "clues", "date", title=F("theme"), byline=F("author"))
        ),
        "offers": list(
            offers.values("title", "byline", "clues", "language", "created_at", "declined", "note")
        ),
    }
