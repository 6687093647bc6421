"""The places where a player was stuck in their own solves, as positions that come back the day after.

Only a finished puzzle gives any, so none is given away. Only those who train are asked to repeat them.
"""

import logging
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import Error as DatabaseError
from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from .. import days
from ..coach.reviews import stalls, trends
from ..engine.grid import Grid
from ..engine.logic import OutOfTime
from ..engine.training.cutting import around_step
from ..engine.training.positions import Cut
from ..models import GREY, Attempt, Player, Repeat, Review, Trainee, TrainingPosition
from ..play import attempts, policy
from ..publishing import queue
from ..signals import upkeep_due
from ..web import heavy_work
from ..web.database import with_write_lock
from ..web.limits import Requester
from ..web.refusals import Missing, Refusal
from . import repeats
from .skill import POSITION_SIGMA, START

logger = logging.getLogger(__name__)

SHORTEST_MS = 15_000
# No stall is taken while so many positions are due by tomorrow.
ENOUGH_DUE = 20
SECONDS_A_STALL = 1
SECONDS_A_VISIT = 0.5
SECONDS_AN_UPKEEP = 60


def take(player: Player, requester: Requester | None, seconds: float = SECONDS_A_VISIT) -> None:
    """From the latest solves, newest first. What there is no time for is left for later."""
    deadline = time.monotonic() + seconds
    for attempt in trends.latest_solves(player):
        if policy.limits_thinking(attempt.puzzle) or (
            hasattr(attempt, "review") and attempt.review.is_in_training
        ):
            continue
        is_late = time.monotonic() > deadline or (requester and heavy_work.others_wait())
        if is_late or repeats.due(player, within_days=1).count() >= ENOUGH_DUE:
            return
        with suppress(Refusal, Missing):
            found = stalls.of(attempt, requester)
            _store(
                player, attempt, heavy_work.run_for(requester, "review", cuts_of, attempt.puzzle.grid, found)
            )


def cuts_of(grid: Grid, found: list[stalls.Found]) -> list[Cut]:
    """With the steps elsewhere made, or one of those would be an answer too."""
    cuts = []
    for stall in found:
        if stall["pattern"] and not stall["had_wrong_mark"] and stall["end"] - stall["start"] >= SHORTEST_MS:
            given = frozenset(cell for cell, mark in enumerate(stall["marks"]) if mark != GREY)
            cells = stall["step"]["black"] + stall["step"]["white"]
            with suppress(OutOfTime):
                cuts.append(around_step(Cut(grid, given, stall["pattern"]), cells, SECONDS_A_STALL))
    return list(dict.fromkeys(filter(None, cuts)))


@with_write_lock
@transaction.atomic
def _store(player: Player, attempt: Attempt, cuts: list[Cut]) -> None:
    attempts.lock(player)
    if not Review.objects.filter(attempt=attempt, is_in_training=False).update(is_in_training=True):
        return
    due_on = (attempt.finished_on or days.today()) + timedelta(1)
    for place, cut in enumerate(cuts):
        fields = TrainingPosition.fields_of(cut) | {"owner": player, "mu": START, "sigma": POSITION_SIGMA}
        position, is_new = TrainingPosition.objects.get_or_create(fields, key=f"stall-{attempt.pk}-{place}")
        if is_new:
            Repeat.objects.create(player=player, position=position, due_on=due_on)


@receiver(upkeep_due)
def take_for_those_who_train(**kwargs: Any) -> None:
    deadline = time.monotonic() + SECONDS_AN_UPKEEP
    lately = timezone.localdate() - timedelta(2)
    trained = Trainee.objects.exclude(skill={}).values("player")
    for player in Player.objects.filter(pk__in=trained, seen_on__gte=lately).order_by("?"):
        if (seconds := deadline - time.monotonic()) < 0:
            return
        try:
            take(player, None, seconds)
        except DatabaseError:
            raise
        except Exception:  # one player's log must not stop the publisher
            logger.exception("The stalls of player %s could not be studied.", player.pk)
        queue.make_awaited()
