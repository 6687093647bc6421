"""A puzzle under its setter's name. It has a link of its own, so two people never share a byline."""

import secrets
from collections import Counter
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import get_language

from ..engine.grid import Grid
from ..models import Attempt, Like, Player, Puzzle
from ..play import attempts, players
from ..web import limits, storage
from . import closing, pasting, take_downs


def shared_by(player: Player | None) -> QuerySet[Puzzle]:
    if player is None:
        return Puzzle.objects.none()
    return Puzzle.objects.pasted().filter(setter=player)


def solvers(puzzles: Iterable[Puzzle]) -> Counter[int]:
    """By each puzzle's id, how many have finished it, other than its setter."""
    finished = Attempt.objects.filter(puzzle__in=puzzles, status=Attempt.Status.FINISHED, gave_up=False)
    others = finished.exclude(player=F("puzzle__setter"), puzzle__setter__isnull=False)
    return Counter(dict(others.values_list("puzzle").annotate(Count("player", distinct=True))))


def likes(puzzles: Iterable[Puzzle]) -> Counter[int]:
    """By each puzzle's id."""
    return Counter(dict(Like.objects.filter(puzzle__in=puzzles).values_list("puzzle").annotate(Count("pk"))))


def may_edit(request: HttpRequest, puzzle: Puzzle) -> bool:
    """The editor shows the solution, so somebody else's puzzle opens there once it is solved or given up."""
    if puzzle.verdict == Puzzle.Verdict.NONE or pasting.last_paste(request)[0] == puzzle.slug:
        return True
    player = players.find(request)
    is_over = Q(status=Attempt.Status.FINISHED) | Q(gave_up=True)
    return player is not None and (
        puzzle.setter_id == player.pk or player.attempts.filter(is_over, puzzle=puzzle).exists()
    )


def share(
    player: Player, grid: Grid, title: str, byline: str, requester: limits.Requester, *, rename: bool = True
) -> Puzzle:
    """Sharing the same grid again keeps its link. Without `rename`, other words get a link of their own."""
    limits.PASTES.spend(requester.address)
    take_downs.refuse(player, title, byline)
    closing.refuse_if_private(player, grid)
    judged = pasting.keep(grid, requester, is_counted=True)
    with transaction.atomic():
        own = shared_by(attempts.lock(player)).filter(clues=judged.clues, rules=judged.rules).order_by("pk")
        puzzle = (
            own.filter(theme=title, author=byline).first()
            or (own if rename else own.filter(theme="", author="")).first()
            or Puzzle.of(grid, None, slug=secrets.token_hex(10), kind=Puzzle.Kind.PASTED, setter=player)
        )
        if puzzle.pk is None:
            storage.spend(storage.of_grid(grid), player, requester.address)
        else:
            closing.refuse_if_closed(puzzle)
        puzzle.verdict, puzzle.solution, puzzle.rung = judged.verdict, judged.solution, judged.rung
        puzzle.work, puzzle.theme, puzzle.author, puzzle.language = judged.work, title, byline, get_language()
        puzzle.save()
    return puzzle


def remove(shared: QuerySet[Puzzle]) -> None:
    """Leave them playable, with no title or byline and nobody who can give them new ones."""
    shared.update(theme="", author="", setter=None, is_listed=False, language="")
