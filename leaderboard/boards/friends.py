"""A player's friends are those who share a club with them."""

from django.db.models import QuerySet

from puzzles_app.models import Player

from ..models import Membership


def of(player: Player | None) -> QuerySet[Player]:
    """Those who are on the boards, the player included."""
    clubs = Membership.objects.filter(player=player).values("club")
    members = Membership.objects.filter(club__in=clubs).values("player")
    return Player.objects.filter(pk__in=members, user__on_boards=True)
