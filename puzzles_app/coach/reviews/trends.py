"""What a player's latest solves show together: whether they are getting quicker, and what slows them."""

import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from statistics import median

from django.db.models import QuerySet

from ...engine.hints.pattern import Pattern
from ...engine.hints.patterns import PATTERNS
from ...engine.levels import RUNGS, Level
from ...models import Attempt, Player, Round
from ...web import heavy_work
from ...web.limits import Requester
from ...web.refusals import Refusal
from . import stalls

SOLVES = 20
PATTERNS_SHOWN = 3
# Solves that are not studied within this time, or while the site is busy, are left for the next visit.
STUDY_SECONDS = 0.3
NEWEST_FIRST = ("-finished_at", "-pk")


@dataclass(frozen=True)
class Trend:
    """A level's latest times in seconds, oldest first."""

    level: Level
    times: list[int]

    @property
    def lately(self) -> int:
        return round(median(self.times[len(self.times) // 2 :]))

    @property
    def percent_quicker(self) -> int:
        """The later half's median against the earlier half's."""
        before = median(self.times[: len(self.times) // 2])
        return round(100 * (before - self.lately) / max(1, before))

    @property
    def percent_slower(self) -> int:
        return -self.percent_quicker

    @property
    def curve(self) -> str:
        """Points in a box of 100 by 100, whose floor is no time at all."""
        longest, last = max(1, *self.times), len(self.times) - 1
        return " ".join(
            f"{100 * place / last:.0f},{100 - 100 * seconds / longest:.0f}"
            for place, seconds in enumerate(self.times)
        )


@dataclass(frozen=True)
class SlowPattern:
    pattern: Pattern
    stalls: int
    seconds: int


def _solves(player: Player) -> QuerySet[Attempt]:
    return player.attempts.filter(status=Attempt.Status.FINISHED, on_paper=False).order_by(*NEWEST_FIRST)


def trends(player: Player) -> list[Trend]:
    """For each level with two or more listed times."""
    timed = _solves(player).filter(
        is_first=True, is_first_solve=True, hints=0, time_known=True, puzzle__date__isnull=False
    )
    # A query for each level would read and sort all of the player's attempts four times.
    times = defaultdict(list)
    for level, ms in timed.values_list("puzzle__level", "ms"):
        times[level].append(ms // 1000)
    return [Trend(level, times[level][:SOLVES][::-1]) for level in RUNGS if len(times[level]) > 1]


def latest_solves(player: Player) -> list[Attempt]:
    # Chosen by their ids first, or every solve would be joined and sorted with its grid and its log.
    latest = Attempt.objects.filter(pk__in=_solves(player).values("pk")[:SOLVES])
    latest = latest.exclude(puzzle__item__set__in=Round.objects.unfinished().values("pk"))
    return list(latest.select_related("puzzle", "review").order_by(*NEWEST_FIRST))


def slowest_patterns(solves: list[Attempt], requester: Requester) -> list[SlowPattern]:
    """By the time lost in stalls where the pattern was the step to find, and no wrong mark hid it."""
    deadline = time.monotonic() + STUDY_SECONDS
    lost = defaultdict(list)
    for attempt in solves:
        if hasattr(attempt, "review") or (time.monotonic() < deadline and not heavy_work.others_wait()):
            with suppress(Refusal):
                for stall in stalls.of(attempt, requester):
                    if not stall["had_wrong_mark"]:
                        lost[stall["pattern"]].append(stall["end"] - stall["start"])
    slow = [
        SlowPattern(PATTERNS[code], len(times), round(sum(times) / 1000))
        for code, times in lost.items()
        if code in PATTERNS
    ]
    return sorted(slow, key=lambda found: -found.seconds)[:PATTERNS_SHOWN]
