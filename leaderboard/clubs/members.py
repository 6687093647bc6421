"""Making, joining and leaving a club. A player's row is locked before a club's, never after."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from django.db import transaction
from django.utils.translation import gettext as _

from puzzles_app.models import Player
from puzzles_app.models.sets import new_token
from puzzles_app.play import attempts
from puzzles_app.web.refusals import Missing, Refusal

from ..models import Club, Membership

MOST_MEMBERS = 200
MOST_CLUBS = 20


def membership(player: Player | None, club_id: int) -> Membership:
    """To anyone else, a club looks as if it did not exist."""
    club = Club.objects.filter(pk=club_id)
    for found in Membership.objects.filter(player=player, club__in=club).select_related("club"):
        found.player = cast(Player, player)
        return found
    raise Missing(_("There is no such club, or you are not a member of it."))


def invited_to(token: str) -> Club:
    for club in Club.objects.filter(invitation=token):
        return club
    raise Missing(_("This invitation is no longer valid. Ask the club for a new link."))


def _lock(club_id: int) -> None:
    list(Club.objects.filter(pk=club_id).select_for_update())


def _require_room_for_a_club(player: Player) -> None:
    if Membership.objects.filter(player=player).count() >= MOST_CLUBS:
        message = _("You are in %(most)s clubs, which is the limit. Leave one first.")
        raise Refusal(409, "too_many_clubs", message % {"most": MOST_CLUBS})


@transaction.atomic
def create(player: Player, name: str) -> Club:
    """Asked twice, as by a double click, it gives the same club."""
    attempts.lock(player)
    for owned in Membership.objects.filter(player=player, is_owner=True, club__name=name):
        return owned.club
    _require_room_for_a_club(player)
    club = Club.objects.create(name=name)
    club.memberships.create(player=player, is_owner=True)
    return club


@transaction.atomic
def join(player: Player, token: str) -> Club:
    attempts.lock(player)
    _lock(invited_to(token).pk)
    club = invited_to(token)  # the link may have been renewed while this waited for the lock
    if not club.memberships.filter(player=player).exists():
        _require_room_for_a_club(player)
        if club.memberships.count() >= MOST_MEMBERS:
            message = _("This club is full: it has %(most)s members.")
            raise Refusal(409, "club_full", message % {"most": MOST_MEMBERS})
        club.memberships.create(player=player)
    return club


def _owner_without(player: Player | None, club_id: int) -> Membership | None:
    """An owner's club passes to the member who joined first. The last to leave closes it."""
    others = Membership.objects.filter(club=club_id).exclude(player=player).select_related("player__user")
    return others.order_by("-is_owner", "joined_at", "pk").first()


def on_leaving(player: Player | None) -> list[tuple[Membership, Membership | None]]:
    """Each of the player's memberships, and who would own that club without them."""
    own = Membership.objects.filter(player=player).select_related("club").order_by("-is_owner", "club__name")
    return [(each, _owner_without(player, each.club_id)) for each in own]


@transaction.atomic
def leave(player: Player, club_id: int) -> None:
    _lock(club_id)
    Membership.objects.filter(club=club_id, player=player).delete()
    if heir := _owner_without(player, club_id):
        Membership.objects.filter(pk=heir.pk).update(is_owner=True)
    else:
        Club.objects.filter(pk=club_id).delete()


@contextmanager
def as_owner(player: Player | None, club_id: int) -> Iterator[Membership]:
    """The owner's membership, with the club locked for a change."""
    membership(player, club_id)  # an outsider takes no lock
    with transaction.atomic():
        _lock(club_id)
        yield require_owner(membership(player, club_id))


def require_owner(own: Membership) -> Membership:
    if not own.is_owner:
        raise Refusal(403, "not_the_owner", _("Only the club’s owner can do that."))
    return own


def other_member(own: Membership, member: int) -> Membership:
    others = own.club.memberships.exclude(pk=own.pk).select_related("player__user")
    for found in others.filter(pk=member):
        return found
    raise Refusal(409, "not_a_member", _("That player is no longer in the club."))


def renew_link(club: Club) -> None:
    club.invitation = new_token()
    club.save()
