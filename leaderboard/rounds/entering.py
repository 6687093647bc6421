"""Joining a round, and starting one's own clock. A player's row is locked before a round's, never after."""

import re
import unicodedata

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from puzzles_app.models import Attempt, Entrant, Player, Round
from puzzles_app.play import attempts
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
def join(player: Player, found: Round, nickname: str, address: str) -> None:
    """By its code. Who has joined already stays as they are."""
    named = found.entrants.filter(nickname_key=nickname_key(nickname))
    returning = named.filter(may_return_until__gt=timezone.now(), player__user=None)
    both = Player.objects.filter(pk__in=[player.pk, *returning.values_list("player", flat=True)])
    list(both.select_for_update().order_by("pk"))
    found, own = locked(found), found.entrants.filter(player=player).first()
    if found.is_owned_by(player) or (own and not own.is_removed):
        return
    if earlier := returning.filter(player__in=both).exclude(player=player).first():
        return _take_over(earlier, player)
    if own:
        raise _removed()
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
    """Their entry stays in the round, with a guest of its own, until the host lets them back in."""
    for entrant in attempts.lock(guest).entries.filter(round=found):
        limits.NEW_GUESTS.spend(address)
        _take_over(entrant, Player.objects.create())


def _take_over(entrant: Entrant, player: Player) -> None:
    """The entry moves to a new device with its play, in place of any that was removed there."""
    played = Attempt.objects.filter(puzzle__item__set=entrant.round_id)
    player.entries.filter(round=entrant.round_id).delete()
    played.filter(player=player).delete()
    played.filter(player=entrant.player_id).update(player=player)
    Entrant.objects.filter(pk=entrant.pk).update(player=player, may_return_until=None)


@with_write_lock
@transaction.atomic
def enter(player: Player, found: Round, address: str, *, may_start: bool) -> Entrant:
    """For one who may visit the round. Their clock starts if it is theirs to start, and then never again."""
    entrant = attempts.lock(player).entries.filter(round=found).first()
    if entrant is None:
        if not found.weekend:
            require_room(locked(found))
        storage.spend(2 * storage.ROW, player, address)
        entrant, is_own_start = Entrant(round=found, player=player), found.is_window or found.is_over
    elif entrant.is_removed:
        raise _removed()
    else:
        entrant.round, is_own_start = found, found.is_window
    if may_start and is_own_start and entrant.started_at is None:
        entrant.started_at = timezone.now()
    entrant.save()
    return entrant
