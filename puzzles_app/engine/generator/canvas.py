"""A grid's shape together with the symmetry that its clue places are to have."""

from dataclasses import dataclass
from random import Random

from ..symmetry import Point, Symmetry


@dataclass(frozen=True)
class Canvas:
    """`hole` is the share of each side that an empty middle takes; `margin`, the empty rows at the edge."""

    width: int
    height: int
    symmetry: Symmetry
    hole: float = 0
    margin: int = 0
    # Whether two places may share an edge.
    may_touch: bool = False
    # The cells, as a mask, that can hold no clue.
    barred: int = 0

    @property
    def side(self) -> int:
        return min(self.width, self.height)

    def quartered(self, points: list[Point]) -> list[Point]:
        """The points mirrored into all four quarters."""
        return [
            image for y, x in points for image in Symmetry.BOTH_MIRRORS.images(self.width, self.height, y, x)
        ]

    def holds(self, y: int, x: int) -> bool:
        down, across = abs(2 * y + 1 - self.height), abs(2 * x + 1 - self.width)
        in_hole = down < self.hole * self.height and across < self.hole * self.width
        return max(down - self.height, across - self.width) < -2 * self.margin and not in_hole

    def anywhere(self, random: Random) -> Point:
        return random.randrange(self.height), random.randrange(self.width)
