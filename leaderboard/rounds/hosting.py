"""What a host does: making a round, starting and ending it, and looking after its players."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from puzzles_app.models import Closure, Entrant, Item, Player, Puzzle, PuzzleSet, Round
from puzzles_app.play import attempts, entrants
from puzzles_app.sets import editing
from puzzles_app.studio import closing, take_downs
from puzzles_app.web import heavy_work, storage
from puzzles_app.web.limits import Requester
from puzzles_app.web.refusals import Missing, Refusal

from ..models import Club, ClubRound
from . import entering

MOST_ROUNDS = 200
# Without vowels, so that a code is no word.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 8
# Waiting pages ask every 3 s, so all know of the start before it comes.
NOTICE = timedelta(seconds=5)
RETURN_WITHIN = timedelta(minutes=10)


def why_not_ready(source: PuzzleSet) -> str | None:
    if not source.items.exists():
        return _("Add some puzzles first.")
    if source.items.filter(puzzle=None).exists():
        return _("Some puzzles are still being made. Keep this page open until they are ready.")
    if Closure.objects.for_a_daily().filter(link__item__set=source).exists():
        return _("One of these puzzles has been offered as a daily, so it stays private. Remove it first.")
    return None


def create(
    host: Player, source_token: str, new: Round, club: Club | None, once: str, who: Requester
) -> Round:
    """Store `new` with copies of the set's puzzles. The same `once` gives the same round."""
    new.token = salted_hmac("round", f"{host.pk} {once}", algorithm="sha256").hexdigest()[:24]
    take_downs.refuse(host, new.title)
    grids = [puzzle.grid for _item, puzzle in editing.own(host, source_token).made()]
    with heavy_work.turn(who, "judge"):
        links = closing.hosts_links_near(grids, host)
    with editing.changing(host, source_token) as source:
        if known := Round.objects.filter(token=new.token).first():
            return known
        if reason := why_not_ready(source):
            raise Refusal(409, "not_ready", reason)
        if Round.objects.filter(owner=host).count() >= MOST_ROUNDS:
            message = _("You have %(count)s rounds, the most that are kept. Delete one first.")
            raise Refusal(409, "too_many_rounds", message % {"count": MOST_ROUNDS})
        made = source.made()
        storage.spend(sum(storage.of_grid(puzzle.grid) for _item, puzzle in made), host, who.address)
        new.owner, new.source, new.code = host, source, None if club else _new_code()
        new.save()
        if club:
            ClubRound.objects.create(round=new, club=club)
        for item, puzzle in made:
            Item(set=new, number=item.number, name=item.name, points=item.points).take(
                puzzle, Puzzle.Kind.ROUND
            )
        # As they stand now: another tab may have added or removed one meanwhile.
        closing.close(Puzzle.objects.filter(pk__in=[each.pk for each in links]), round=new)
        closing.close(Puzzle.objects.filter(item__set=source).exclude(closures__round=new), round=new)
    return new


def _new_code() -> str:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _place in range(CODE_LENGTH))
        if not Round.objects.filter(code=code).exists():
            return code


@transaction.atomic
def start(found: Round) -> None:
    """Also ahead of its time. A window keeps its end."""
    found, moment = entering.locked(found), timezone.now() + NOTICE
    if found.opens_at is None or found.opens_at > moment:
        found.opens_at, found.ends_at = moment, found.ends_at if found.is_window else moment + found.duration
        found.save(update_fields=["opens_at", "ends_at"])


def end(found: Round) -> None:
    Round.objects.running().filter(pk=found.pk).update(ends_at=timezone.now())


def entrant_of(found: Round, entrant_id: int) -> Entrant:
    for entrant in found.entrants.filter(pk=entrant_id).select_related("player__user"):
        return entrant
    raise Missing(_("That player is not in this round."))


@contextmanager
def _changing(entrant: Entrant) -> Iterator[Entrant]:
    with transaction.atomic():
        attempts.lock(entrant.player)
        found = entering.locked(entrant.round)
        list(found.entrants.filter(pk=entrant.pk).select_for_update())
        fresh = entrant_of(found, entrant.pk)
        yield fresh
        fresh.save()
        entrants.recount(fresh)


def rename(entrant: Entrant, nickname: str) -> None:
    with _changing(entrant) as fresh:
        fresh.nickname, fresh.nickname_key = nickname, entering.nickname_key(nickname)
        if fresh.round.entrants.filter(nickname_key=fresh.nickname_key).exclude(pk=fresh.pk).exists():
            raise Refusal(409, "taken", _("Another player has that nickname."))


def remove(entrant: Entrant) -> None:
    """Their play stays, so that this can be undone."""
    with _changing(entrant) as fresh:
        fresh.is_removed, fresh.may_return_until = True, None


def restore(entrant: Entrant) -> None:
    with _changing(entrant) as fresh:
        if fresh.is_removed:
            entering.require_room(fresh.round)
        fresh.is_removed = False


def let_back_in(entrant: Entrant) -> None:
    """For a while, another device can take a guest's nickname over."""
    with _changing(entrant) as fresh:
        fresh.may_return_until = None if fresh.is_removed else timezone.now() + RETURN_WITHIN


def admit(entrant: Entrant, puzzle_id: int, *, counts: bool) -> None:
    with _changing(entrant) as fresh:
        fresh.admitted = sorted({*fresh.admitted} - {puzzle_id} | ({puzzle_id} if counts else set()))
