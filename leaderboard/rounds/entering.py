"""Joining a round, and starting one's own clock. A player's row is locked before a round's, never after."""

import re
import unicodedata

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from puzzles_app.models import Entrant, Player, Round
from puzzles_app.play import attempts, entrants
from puzzles_app.web import limits, storage
from puzzles_app.web.database import with_write_lock
from puzzles_app.web.refusals import Missing, Refusal

MOST_PLAYERS = 300
# For a browser, and for an address.
WRONG_CODES = limits.Rate("wrong codes", 20, 600, gettext_lazy("Too many wrong codes."))
WRONG_CODES_BY_ADDRESS = limits.Rate(
    "wrong codes by address", 1000, 600, gettext_lazy("Too many wrong codes.")
)


def as_code(typed: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed).upper())


def nickname_key(nickname: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKC", nickname).casefold() if each.isprintable())


def by_code(typed: str, who: limits.Requester) -> Round | None:
    budgets = (WRONG_CODES, who.person), (WRONG_CODES_BY_ADDRESS, who.address)
    for budget, owner in budgets:
        budget.check(owner)
    if found := Round.objects.filter(code=as_code(typed)).first():
        return found
    for budget, owner in budgets:
        budget.spend(owner)
    return None


def locked(found: Round) -> Round:
    for fresh in Round.objects.filter(pk=found.pk).select_for_update():
        return fresh
    raise Missing(_("This round has been deleted."))


def require_room(found: Round) -> None:
    """Those who were removed are not counted, up to as many again."""
    everyone = found.entrants.all()
    if everyone.filter(is_removed=False).count() >= MOST_PLAYERS or everyone.count() >= 2 * MOST_PLAYERS:
        raise Refusal(
            409, "round_full", _("This round is full: it has %(most)s players.") % {"most": MOST_PLAYERS}
        )


def _removed() -> Refusal:
    return Refusal(403, "removed", _("The host has taken you out of this round."))


@with_write_lock
@transaction.atomic
def join(player: Player, found: Round, nickname: str, address: str) -> Entrant | None:
    """By its code. Returns the entry of a player who is in it already, under whatever nickname."""
    named = found.entrants.filter(nickname_key=nickname_key(nickname))
    returning = named.filter(may_return_until__gt=timezone.now(), player__user=None).exclude(player=player)
    both = Player.objects.filter(pk__in=[player.pk, *returning.values_list("player", flat=True)])
    held = list(both.select_for_update().order_by("pk"))
    found, own = locked(found), found.entrants.filter(player=player).first()
    if found.is_owned_by(player):
        return None
    if (earlier := returning.filter(player__in=held).first()) and not (own and player.user_id):
        if own:
            entrants.set_apart(own)
        entrants.hand_over(earlier, player)
        return None
    if own and own.is_removed:
        raise _removed()
    if own:
        return own
    if found.is_over:
        raise Refusal(409, "round_over", _("This round has ended."))
    if named.exists():
        raise Refusal(
            409, "taken", _("That nickname is taken. If it is yours, ask your host to let you back in.")
        )
    require_room(found)
    storage.spend(2 * storage.ROW, player, address)
    found.entrants.create(player=player, nickname=nickname, nickname_key=nickname_key(nickname))
    return None


@with_write_lock
@transaction.atomic
def pass_on(guest: Player, found: Round, address: str) -> None:
    for entrant in attempts.lock(guest).entries.filter(round=found):
        limits.NEW_GUESTS.spend(address)
        entrants.set_apart(entrant)


@with_write_lock
@transaction.atomic
def enter(player: Player, found: Round, address: str) -> Entrant:
    """For a round that needs no code. Once it is over, their own clock starts at once."""
    if known := attempts.lock(player).entries.filter(round=found).first():
        return known
    if not found.weekend:
        require_room(locked(found))
    storage.spend(2 * storage.ROW, player, address)
    return found.entrants.create(player=player, started_at=timezone.now() if found.is_over else None)


@with_write_lock
def start(entrant: Entrant) -> None:
    """Their clock, if it is theirs to start and has not been. One statement, as a room does this together."""
    if entrant.is_removed:
        raise _removed()
    if entrant.round.is_window and entrant.started_at is None:
        entrant.started_at = timezone.now()
        Entrant.objects.filter(pk=entrant.pk, started_at=None).update(started_at=entrant.started_at)
