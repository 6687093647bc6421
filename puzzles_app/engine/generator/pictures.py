"""Where the clues stand: symmetric pictures, each drawn with the strokes of one family."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from ..bits import Layout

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
    flipped: bool

    def images(self, y: int, x: int) -> list[Point]:
        v, u = self.height - 1 - y, self.width - 1 - x
        if self.symmetry is Symmetry.HALF_TURN:
            return [(y, x), (v, u)]
        if self.symmetry is Symmetry.QUARTER_TURN:
            return [(y, x), (x, v), (v, u), (u, y)]
        if self.symmetry is Symmetry.MIRROR:
            return [(y, x), (v, x) if self.flipped else (y, u)]
        return [(y, x), (u, v) if self.flipped else (x, y)]

    def holds(self, y: int, x: int) -> bool:
        return 0 <= y < self.height and 0 <= x < self.width

    def anywhere(self, random: Random) -> Point:
        return random.randrange(self.height), random.randrange(self.width)


# A family fixes its style for one picture, then offers strokes in that style without end.
Family = Callable[[Canvas, Random], Iterator[list[Point]]]


def rings(canvas: Canvas, random: Random) -> Iterator[list[Point]]:
    while True:
        yield _loop(canvas, random, 2, random.uniform(0.2, 1.05))


def diamonds(canvas: Canvas, random: Random) -> Iterator[list[Point]]:
    while True:
        yield _loop(canvas, random, 1, random.uniform(0.25, 1.5))


def frames(canvas: Canvas, random: Random) -> Iterator[list[Point]]:
    while True:
        inset = random.randrange(min(canvas.width, canvas.height) // 2 - 1)
        top, bottom, right = inset, canvas.height - 1 - inset, canvas.width - 1 - inset
        gap, start = random.choice((2, 3, 3, 4)), random.randrange(3)
        across, down = range(top + start, right + 1, gap), range(top + start, bottom + 1, gap)
        if canvas.symmetry in (Symmetry.HALF_TURN, Symmetry.QUARTER_TURN):
            yield [(top, x) for x in across] + [(bottom + top - y, top) for y in down]
            continue
        if canvas.symmetry is Symmetry.MIRROR and canvas.flipped:
            down = range(down.start, (canvas.height + 1) // 2, gap)
        elif canvas.symmetry is Symmetry.MIRROR:
            across = range(across.start, (canvas.width + 1) // 2, gap)
        rows = [(y, x) for y in (top, bottom) for x in across]
        yield rows + [(y, x) for x in (top, right) for y in down] * (canvas.symmetry is Symmetry.MIRROR)


def diagonals(canvas: Canvas, random: Random) -> Iterator[list[Point]]:
    slant, longest = random.choice((1, -1)), max(3, min(canvas.width, canvas.height) // 3)
    while True:
        gap = random.choice((1, 1, 2))
        yield _line(canvas.anywhere(random), (gap, gap * slant), random.randint(2, longest))


def pinwheels(canvas: Canvas, random: Random) -> Iterator[list[Point]]:
    dy, dx = random.choice(((1, 2), (2, 1), (0, 2), (1, 3), (-1, 2), (-2, 1)))
    while True:
        step = random.choice(((dy, dx), (dx, -dy)))
        yield _line(canvas.anywhere(random), step, random.randint(2 if canvas.width < 9 else 3, 4))


def chevrons(canvas: Canvas, random: Random) -> Iterator[list[Point]]:
    dy, dx = random.choice(((1, 1), (1, 2), (1, 2), (2, 1), (2, 2)))
    dy *= random.choice((1, -1))
    while True:
        y, x = canvas.anywhere(random)
        length = random.randint(2, 4)
        if canvas.flipped:
            yield _line((canvas.height // 2 + y % 2, x), (dx, dy), length)
        else:
            yield _line((y, canvas.width // 2 + x % 2), (dy, dx), length)


def stripes(canvas: Canvas, random: Random) -> Iterator[list[Point]]:
    gap = random.choice((2, 2, 3))
    step = random.choice(((0, gap), (gap, 0)))
    while True:
        yield _line(canvas.anywhere(random), step, random.randint(2 if canvas.width < 9 else 3, 5))


def motifs(canvas: Canvas, random: Random) -> Iterator[list[Point]]:
    shape = random.choice(
        (
            ((0, 0), (1, 1), (0, 2)),
            ((0, 0), (2, 0), (0, 2)),
            ((0, 0), (2, 1), (0, 2)),
            ((0, 0), (0, 2), (2, 0), (2, 2)),
            ((0, 0), (0, 3), (3, 0), (3, 3)),
            ((0, 1), (1, 3), (3, 2), (2, 0)),
            ((0, 2), (2, 0), (2, 4), (4, 2)),
        )
    )
    while True:
        y, x = canvas.anywhere(random)
        down, across = random.choice((1, -1)), random.choice((1, -1))
        yield [(y + dy * down, x + dx * across) for dy, dx in shape]


FAMILIES: dict[Family, tuple[Symmetry, ...]] = {
    rings: tuple(Symmetry),
    diamonds: tuple(Symmetry),
    frames: tuple(Symmetry),
    diagonals: tuple(Symmetry),
    motifs: tuple(Symmetry),
    stripes: tuple(Symmetry),
    pinwheels: (Symmetry.HALF_TURN, Symmetry.QUARTER_TURN),
    chevrons: (Symmetry.MIRROR,),
}
OFFERS = 24


def draw(canvas: Canvas, family: Family, count: range, random: Random) -> int:
    """The clue places as a mask, or 0 if this try did not come to a `count` of them.

    Of the strokes on offer it takes the one that brings most new cells into sight of a clue, as cells that no
    clue sees are the hardest to decide. One last cell and its images may make up the number.
    """
    layout = Layout(canvas.width, canvas.height)
    strokes = family(canvas, random)
    places = 0
    while places.bit_count() < count.start:
        if not (more := _best(canvas, layout, places, count, [next(strokes) for _ in range(OFFERS)])):
            dots = [[canvas.anywhere(random)] for _ in range(OFFERS)]
            places = _best(canvas, layout, places, count, dots)
            break
        places = more
    return places if places.bit_count() in count else 0


def in_sight(layout: Layout, cells: int) -> int:
    """The cells and their rings."""
    row = (cells | cells << 1 | cells >> 1) & layout.all
    return (row | row << layout.stride | row >> layout.stride) & layout.all


def _best(canvas: Canvas, layout: Layout, places: int, count: range, strokes: list[list[Point]]) -> int:
    seen = in_sight(layout, places).bit_count()
    best, most = 0, 0.0
    for stroke in strokes:
        if not stroke or not all(canvas.holds(*point) for point in stroke):
            continue
        new = layout.mask(y * canvas.width + x for point in stroke for y, x in canvas.images(*point))
        both = places | new
        if new & in_sight(layout, places) or both & layout.beside(both) or both.bit_count() >= count.stop:
            continue
        gain = (in_sight(layout, both).bit_count() - seen) / new.bit_count() ** 0.8
        if gain > most:
            best, most = both, gain
    return best


def _line(start: Point, step: Point, length: int) -> list[Point]:
    return [(start[0] + step[0] * index, start[1] + step[1] * index) for index in range(length)]


def _loop(canvas: Canvas, random: Random, norm: int, radius: float) -> list[Point]:
    """Evenly spaced cells on a circle (norm 2) or a diamond (norm 1) about the centre."""
    half_high, half_wide = (canvas.height - 1) / 2, (canvas.width - 1) / 2
    fold = {Symmetry.HALF_TURN: 2, Symmetry.QUARTER_TURN: 4}.get(canvas.symmetry, 1)
    length = radius * (half_high + half_wide) * (math.pi if norm == 2 else math.sqrt(8))
    count = max(fold, round(length / random.uniform(1.8, 3.4) / fold) * fold)
    if fold > 1:
        start = random.random() * math.tau
    else:
        axis = math.pi / 2 * canvas.flipped + math.pi / 4 * (canvas.symmetry is Symmetry.DIAGONAL)
        start = axis + random.randrange(2) * math.pi / count
    points = []
    for index in range(count):
        angle = start + math.tau * index / count
        dy, dx = math.cos(angle), math.sin(angle)
        scale = radius / (abs(dy) + abs(dx) if norm == 1 else 1)
        points.append((round(half_high * (1 + dy * scale)), round(half_wide * (1 + dx * scale))))
    # Rounding may part a cell from its image, so only the first of each such set is kept.
    kept: list[Point] = []
    for point in points:
        images = canvas.images(*point)
        if canvas.holds(*point) and all(abs(y - v) + abs(x - u) > 1 for y, x in images for v, u in kept):
            kept.append(point)
    return kept
