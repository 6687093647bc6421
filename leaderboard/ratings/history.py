"""One player's rating, and how it got there."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.db.models import QuerySet

from puzzles_app import days
from puzzles_app.models import Player

from ..models import Rating
from .heats import START

# The chart's own units.
WIDTH, HEIGHT = 600, 100
LEAST_RANGE = 100


def listed(*, provisional: bool) -> QuerySet[Rating]:
    when = "provisional_from__lte" if provisional else "provisional_from__gt"
    return Rating.objects.filter(is_listed=True, **{when: days.earliest()})


@dataclass(frozen=True)
class History:
    latest: Rating
    # Each rated day and the rating after it, oldest first.
    values: list[tuple[date, int]]
    # Among the established ratings, if this is one of them.
    rank: int | None

    @property
    def change(self) -> int:
        return self.latest.value - (self.values[-2][1] if len(self.values) > 1 else START)

    @property
    def first_day(self) -> date:
        return self.values[0][0]

    @property
    def best(self) -> int:
        return max(value for _, value in self.values)

    @cached_property
    def line(self) -> str:
        """The points of an SVG polyline, which sets out from the rating that everyone starts with."""
        points = [(0, START), *(((day - self.first_day).days + 1, value) for day, value in self.values)]
        low, high = min(value for _, value in points), max(value for _, value in points)
        middle, span = (low + high) / 2, max(high - low, LEAST_RANGE)
        return " ".join(
            f"{WIDTH * x / points[-1][0]:.1f},{HEIGHT * (0.5 - (value - middle) / span):.1f}"
            for x, value in points
        )


def of(player: Player | None) -> History | None:
    rows = Rating.objects.filter(player=player).order_by("day")
    latest = rows.last()
    if latest is None:
        return None
    is_ranked = latest.is_listed and not latest.is_provisional
    rank = 1 + listed(provisional=False).filter(value__gt=latest.value).count() if is_ranked else None
    return History(latest, list(rows.values_list("day", "value")), rank)
