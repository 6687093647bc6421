"""An account's settings, which follow it between devices. A guest's stay in the browser."""

from typing import Any

from django.db import transaction

from ..models import Player
from ..web import limits
from ..web.database import with_write_lock
from . import attempts


@with_write_lock
@transaction.atomic
def change(player: Player, changes: dict[str, Any]) -> dict[str, Any]:
    """Returns them all. Only changes are sent, so two devices that change different ones keep both."""
    row = Player.objects.filter(pk=attempts.lock(player).pk)
    limits.SETTINGS.spend(player.pk)
    settings = (row.get().settings or {}) | changes
    row.update(settings=settings)
    return settings
