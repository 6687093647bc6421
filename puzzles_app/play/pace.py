"""A time against the player's own earlier ones, on puzzles of about as much work."""

from math import ceil
from statistics import median
from typing import TypedDict

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Length

from ..models import Attempt

# Nobody reads and marks a grid at more than eight cells a second.
LEAST_MS_A_CELL = 125
# A puzzle of this many times the work, more or less, is still alike.
ALIKE = 1.5
FEWEST, MOST = 3, 20


class Pace(TypedDict):
    """`usual` is in seconds for this puzzle, by `solves` earlier ones. It is None until `needed` more."""

    usual: int | None
    solves: int
    needed: int
    is_best: bool


def is_too_fast(ms: int, cells: int) -> bool:
    return ms < LEAST_MS_A_CELL * cells


def is_unaided(attempt: Attempt) -> bool:
    """A first finish with no help, and with a time that can be trusted."""
    is_helped = attempt.hints or attempt.gave_up or attempt.player_id == attempt.puzzle.setter_id
    is_timed = attempt.time_known and not attempt.on_paper and not is_too_fast(attempt.ms, len(attempt.marks))
    return attempt.is_first and is_timed and not is_helped


def unaided() -> QuerySet[Attempt]:
    """The finishes for which `is_unaided` holds."""
    return Attempt.objects.filter(
        ~Q(puzzle__setter=F("player")) | Q(puzzle__setter=None),
        status=Attempt.Status.FINISHED,
        is_first=True,
        hints=0,
        gave_up=False,
        time_known=True,
        on_paper=False,
        ms__gte=LEAST_MS_A_CELL * Length("marks"),
    )


def of(attempt: Attempt) -> Pace | None:
    """Of a finished attempt. None where its time says nothing of the player's pace."""
    work = attempt.puzzle.work
    if not work or not is_unaided(attempt):
        return None
    alike = unaided().filter(
        player=attempt.player_id,
        finished_at__lt=attempt.finished_at,
        puzzle__rules=attempt.puzzle.rules,
        puzzle__work__range=(ceil(work / ALIKE), int(work * ALIKE)),
    )
    latest = alike.order_by("-finished_at").values_list("ms", "puzzle__work")[:MOST]
    times = [ms * work / other for ms, other in latest if other]
    needed = max(0, FEWEST - len(times))
    return Pace(
        usual=None if needed else round(median(times) / 1000),
        solves=len(times),
        needed=needed,
        is_best=not needed and attempt.ms < min(times),
    )
