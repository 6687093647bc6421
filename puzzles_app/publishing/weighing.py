"""Gives its `work` to each graded puzzle that was stored without."""

import time
from contextlib import suppress
from typing import Any

from django.dispatch import receiver

from ..engine.logic import OutOfTime, grade
from ..models import Puzzle
from ..signals import upkeep_due
from . import queue

SECONDS_A_PUZZLE = 5
SECONDS_A_ROUND = 20
MOST_A_ROUND = 2000


@receiver(upkeep_due)
def weigh_older_puzzles(**kwargs: Any) -> None:
    deadline = time.monotonic() + SECONDS_A_ROUND
    for puzzle in Puzzle.objects.filter(work=None).exclude(rung="").order_by("-pk")[:MOST_A_ROUND]:
        if time.monotonic() > deadline:
            return
        work = 0
        with suppress(OutOfTime):
            work = grade(puzzle.grid, seconds=SECONDS_A_PUZZLE).work
        Puzzle.objects.filter(pk=puzzle.pk).update(work=work)
        queue.make_awaited()
