"""What keeps the boards, ratings, clubs and challenges in step. Each runs in the transaction of its cause."""

import logging
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from allauth.utils import get_request_param
from django.conf import settings
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.http import Http404, HttpRequest
from django.urls import resolve

from puzzles_app.models import Attempt, Player
from puzzles_app.signals import attempt_finished, attempts_adopted, upkeep_due
from puzzles_app.web.refusals import Refusal

from .boards import totals
from .challenges import contests
from .clubs import members
from .models import Membership
from .ratings import update

logger = logging.getLogger(__name__)

# The process that does the upkeep also makes the puzzles, so a long backlog is rated in parts.
SECONDS_AT_ONCE = 60


@receiver(attempt_finished)
def on_finish(attempt: Attempt, **kwargs: Any) -> None:
    totals.enter(attempt)


@receiver(attempts_adopted)
def on_adoption(player: Player, guest_id: int, **kwargs: Any) -> None:
    totals.recount(player.pk)
    contests.adopt(player, guest_id)


@receiver(post_save, sender=settings.AUTH_USER_MODEL)
def on_account_change(
    instance: Any, created: bool, raw: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    if created or raw or (update_fields is not None and {"on_boards", "username"}.isdisjoint(update_fields)):
        return
    for player in Player.objects.filter(user=instance).values_list("pk", flat=True):
        totals.recount(player)
        update.relist([player])


@receiver(pre_delete, sender=Player)
def on_player_deletion(instance: Player, **kwargs: Any) -> None:
    # The cascade alone would leave the player in the head counts, and a club with no owner.
    if instance.user_id:
        totals.remove(instance.pk)
        for membership in Membership.objects.filter(player=instance).order_by("club"):
            members.leave(instance, membership.club_id)


@receiver(user_logged_in)
def accept_invitation(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    """Whoever registers or signs in from an invitation lands inside the club, with no further click."""
    # If they cannot join, the invitation's page comes next and says why.
    with suppress(Http404, Refusal):
        match = resolve(get_request_param(request, REDIRECT_FIELD_NAME) or "")
        if match.view_name == "leaderboard:invitation":
            members.join(Player.objects.get_or_create(user=user)[0], match.kwargs["token"])


@receiver(upkeep_due)
def on_upkeep(**kwargs: Any) -> None:
    if count := update.catch_up(SECONDS_AT_ONCE):
        logger.info("Days rated: %s.", count)
