"""How a puzzle's times are spread, and where one time falls among them."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, Self

from django.db.models import Count

from ..models import Time
from .bands import Place

BARS = 24
# Seconds a bar, such that each quarter of the axis is a round time.
STEPS = (1, 2, 5, 10, 15, 20, 30, 40, 50, 60, 80, 100, 150, 200, 300, 600)
TALLEST = 64


class Bar(NamedTuple):
    """`left` is a percentage of the chart's width, and `height` is in pixels."""

    left: float
    height: int
    is_own: bool


class Chart(NamedTuple):
    bars: list[Bar]
    ticks: list[int]
    own_at: float | None


@dataclass(frozen=True)
class Spread:
    """Each time that somebody has, in order, and how many players are faster than each."""

    seconds: list[int]
    faster: list[int]

    @classmethod
    def of(cls, puzzle: int) -> Self:
        counts = Time.objects.filter(puzzle=puzzle).values_list("seconds").annotate(players=Count("*"))
        return cls.of_counts(list(counts.order_by("seconds")))

    @classmethod
    def of_counts(cls, rows: list[tuple[int, int]]) -> Self:
        """From each time, in order, with the number of players who have it."""
        return cls([seconds for seconds, _ in rows], [0, *accumulate(players for _, players in rows)])

    @property
    def players(self) -> int:
        return self.faster[-1]

    @property
    def fastest(self) -> int:
        return self.seconds[0]

    @property
    def median(self) -> int:
        return (self._nth((self.players - 1) // 2) + self._nth(self.players // 2)) // 2

    def rank(self, seconds: int) -> int:
        return self.faster[bisect_left(self.seconds, seconds)] + 1

    def place(self, seconds: int) -> Place:
        return Place(self.rank(seconds), self.players)

    def slower_than(self, seconds: int) -> int:
        return self.players - self.faster[bisect_right(self.seconds, seconds)]

    def chart(self, own: int | None) -> Chart:
        """The last bar takes in the stragglers, who would otherwise squeeze everyone else into the first."""
        reach = self._nth(self.players * 97 // 100)
        reach = max(reach, min(own or 0, 2 * reach))
        step = next((step for step in STEPS if step * BARS > reach), STEPS[-1])
        edges = [*(self.rank(step * bar) - 1 for bar in range(BARS)), self.players]
        counts = [edges[bar + 1] - edges[bar] for bar in range(BARS)]
        own_bar = None if own is None else min(own // step, BARS - 1)
        return Chart(
            bars=[
                Bar(round(100 * bar / BARS, 2), max(2, TALLEST * count // max(counts)), bar == own_bar)
                for bar, count in enumerate(counts)
                if count
            ],
            ticks=[step * BARS * quarter // 4 for quarter in range(5)],
            own_at=None if own_bar is None else round(100 * (own_bar + 0.5) / BARS, 2),
        )

    def _nth(self, place: int) -> int:
        return self.seconds[bisect_right(self.faster, place) - 1]
