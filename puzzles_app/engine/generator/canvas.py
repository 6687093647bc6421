"""A grid's shape together with the symmetry that its clue places are to have."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

Point = tuple[int, int]


class Symmetry(StrEnum):
    HALF_TURN = "half-turn"
    QUARTER_TURN = "quarter-turn"
    MIRROR = "mirror"
    DIAGONAL = "diagonal"


@dataclass(frozen=True)
class Canvas:
    """`flipped` chooses the other of the two mirror lines, or of the two diagonals."""

    width: int
    height: int
    symmetry: Symmetry
    flipped: bool = False

    @property
    def side(self) -> int:
        return min(self.width, self.height)

    def images(self, y: int, x: int) -> list[Point]:
        v, u = self.height - 1 - y, self.width - 1 - x
        if self.symmetry is Symmetry.HALF_TURN:
            return [(y, x), (v, u)]
        if self.symmetry is Symmetry.QUARTER_TURN:
            return [(y, x), (x, v), (v, u), (u, y)]
        if self.symmetry is Symmetry.MIRROR:
            return [(y, x), (v, x) if self.flipped else (y, u)]
        return [(y, x), (u, v) if self.flipped else (x, y)]

    def quartered(self, points: list[Point]) -> list[Point]:
        """The points mirrored into all four quarters."""
        return [(v, u) for y, x in points for v in (y, self.height - 1 - y) for u in (x, self.width - 1 - x)]

    def holds(self, y: int, x: int) -> bool:
        return 0 <= y < self.height and 0 <= x < self.width

    def anywhere(self, random: Random) -> Point:
        return random.randrange(self.height), random.randrange(self.width)
