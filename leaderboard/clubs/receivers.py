from contextlib import suppress
from typing import Any

from allauth.utils import get_request_param
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import Http404, HttpRequest
from django.urls import resolve

from puzzles_app.models import Player
from puzzles_app.web.refusals import Refusal

from ..models import Membership
from . import members


@receiver(user_logged_in)
def accept_invitation(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    """Whoever registers or signs in from an invitation lands inside the club, with no further click."""
    # If they cannot join, the invitation's page comes next and says why.
    with suppress(Http404, Refusal):
        match = resolve(get_request_param(request, REDIRECT_FIELD_NAME) or "")
        if match.view_name == "leaderboard:invitation":
            members.join(Player.objects.get_or_create(user=user)[0], match.kwargs["token"])


@receiver(pre_delete, sender=Player)
def leave_clubs(instance: Player, **kwargs: Any) -> None:
    # The cascade alone would leave a club with no owner.
    if instance.user_id:
        for club in (
            Membership.objects.filter(player=instance).order_by("club").values_list("club", flat=True)
        ):
            members.leave(instance, club)
