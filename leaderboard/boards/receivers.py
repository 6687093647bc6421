"""Everything that moves a total or a time. Each runs inside the transaction of its cause."""

from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.db.models.signals import post_save, pre_delete
from django.dispatch import Signal, receiver

from puzzles_app.models import Attempt, Player
from puzzles_app.signals import attempt_finished, attempts_adopted

from . import totals

# With `player_id`: an account has a new name, or has gone on or off the boards.
listing_changed = Signal()


@receiver(attempt_finished)
def on_finish(attempt: Attempt, **kwargs: Any) -> None:
    totals.enter(attempt)


@receiver(attempts_adopted)
def on_adoption(player: Player, **kwargs: Any) -> None:
    totals.refresh(player.pk)


@receiver(post_save, sender=settings.AUTH_USER_MODEL)
def on_account_change(
    instance: Any, created: bool, raw: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    if created or raw or (update_fields is not None and {"on_boards", "username"}.isdisjoint(update_fields)):
        return
    for player in Player.objects.filter(user=instance).values_list("pk", flat=True):
        totals.refresh(player)
        listing_changed.send(None, player_id=player)


@receiver(pre_delete, sender=Player)
def on_player_deletion(instance: Player, **kwargs: Any) -> None:
    # The cascade would take the lines, but leave the player in the head counts.
    if instance.user_id:
        totals.remove(instance.pk)
