import logging
from typing import Any

from django.dispatch import receiver

from puzzles_app.signals import upkeep_due

from ..boards.receivers import listing_changed
from . import update

logger = logging.getLogger(__name__)

# The process that does the upkeep also makes the puzzles, so a long backlog is rated in parts.
SECONDS_AT_ONCE = 60


@receiver(upkeep_due)
def on_upkeep(**kwargs: Any) -> None:
    if count := update.catch_up(SECONDS_AT_ONCE):
        logger.info("Days rated: %s.", count)


@receiver(listing_changed)
def on_listing_change(player_id: int, **kwargs: Any) -> None:
    update.relist([player_id])
