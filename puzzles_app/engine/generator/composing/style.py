"""The habits of setters, which no standard asks for: the clues that they favour, and how they repeat."""

from collections.abc import Mapping
from random import Random

from ...bits import Layout, each_bit
from ...variations import CLASSIC
from ..standards import Plan

# Left alone, the search overuses the clues that decide most. These prices, in grey cells, bring each near its
# share in published puzzles.
OVERUSED = {"0": 2, "8": 2, "7": 1.5, "24": 1.4, "15": 1.2, "13": 1, "6": 0.9, "5": 0.3}
UNDERUSED = {"1111": -1.6, "112": -1.6, "122": -1.6, "22": -0.9, "113": -0.8, "33": -0.2, "4": -0.2}
INSIDE = OVERUSED | UNDERUSED
ON_EDGE = {"111": 4, "5": 1.5, "13": 1.2, "22": 0.8, "0": 2, "2": -0.8, "3": -0.8, "12": -0.8, "4": -0.6}
# What it is worth that a clue repeats one close by. Setters differ in this, so each picture draws its own.
REPEATS = (0.8, 1.5, 2.2)
CLOSE = 3


class Style:
    """Prices for the clues of one picture. A price below zero is a gain."""

    def __init__(self, plan: Plan, layout: Layout, places: int, random: Random) -> None:
        inside, self._worth = layout.inside(layout.all), random.choice(REPEATS)
        # A theme or a variation changes what each clue is worth.
        self._prices = {
            bit: {} if plan.rules != CLASSIC or plan.theme else INSIDE if bit & inside else ON_EDGE
            for bit in each_bit(places)
        }
        self._close = {
            bit: [other for other in each_bit(places ^ bit) if layout.distance(bit, other) <= CLOSE]
            for bit in each_bit(places)
        }

    def price(self, clues: Mapping[int, str], bit: int, clue: str) -> float:
        """The price of one clue among the others."""
        return self._prices[bit].get(clue, 0) - self._worth * (clue in map(clues.get, self._close[bit]))

    def rise(self, before: Mapping[int, str], after: Mapping[int, str]) -> float:
        """The price of changing some clues."""
        changed = sorted(after.items() - before.items())
        return sum(
            self.price(after, bit, clue) - self.price(before, bit, before[bit]) for bit, clue in changed
        )
