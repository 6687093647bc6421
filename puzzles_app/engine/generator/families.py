"""The families of pictures. Each fixes a style, then offers a choice of groups of places, turn after turn."""

import math
from collections.abc import Callable, Iterator
from random import Random

from ..symmetry import Point, Symmetry
from .canvas import Canvas

Group = list[Point]
Choices = Iterator[list[Group]]
Family = Callable[[Canvas, Random], Choices]

CHOICE = 24
SHAPES = (
    ((0, 0), (1, 1), (0, 2)),
    ((0, 0), (1, 1), (2, 0)),
    ((0, 0), (2, 0), (0, 2)),
    ((0, 0), (2, 1), (0, 2)),
    ((0, 0), (0, 2), (2, 0), (2, 2)),
    ((0, 0), (0, 3), (3, 0), (3, 3)),
    ((0, 1), (1, 3), (3, 2), (2, 0)),
    ((0, 2), (2, 0), (2, 4), (4, 2)),
)


def dots(canvas: Canvas, random: Random) -> Choices:
    """Single cells: no picture in themselves, but accents around one."""
    return _choices(lambda: [canvas.anywhere(random)])


def rings(canvas: Canvas, random: Random) -> Choices:
    radius = random.uniform(0.62, 1.05)
    high, wide = (canvas.height - 1) / 2, (canvas.width - 1) / 2
    count = max(2, round(radius * (high + wide) * math.pi / 4 / random.uniform(1.9, 2.7)))
    angles = [(index + 0.5) / count * math.pi / 2 for index in range(count)]
    arc = [
        (round(high * (1 - radius * math.cos(a))), round(wide * (1 - radius * math.sin(a)))) for a in angles
    ]
    yield [canvas.quartered(arc)]
    yield from dots(canvas, random)


def diamonds(canvas: Canvas, random: Random) -> Choices:
    reach = canvas.side // 2 + random.choice((-2, -1, -1, 0, 1))
    edge = [
        (y, reach - y) for y in range(reach + 1) if 2 * y < canvas.height and 2 * (reach - y) < canvas.width
    ]
    trim = random.randrange(3)
    edge = edge[trim : len(edge) - trim : random.choice((1, 1, 2))]
    # On a small grid a diamond is the same picture as a ring.
    if len(edge) > 1 and canvas.side > 8:
        yield [canvas.quartered(edge)]
        yield from dots(canvas, random)


def frames(canvas: Canvas, random: Random) -> Choices:
    inset = random.choice((0, 1, 1, 2) if canvas.side > 9 else (0, 1, 1))
    gap, start = random.choice((2, 2, 3)), inset + random.randrange(3)
    top = [(inset, x) for x in range(start, (canvas.width + 1) // 2, gap)]
    left = [(y, inset) for y in range(start, (canvas.height + 1) // 2, gap)]
    if canvas.symmetry in (Symmetry.HALF_TURN, Symmetry.QUARTER_TURN):
        top = [(inset, x) for x in range(start, canvas.width - inset - 1, gap)]
        yield [top + [(y, canvas.width - 1 - inset) for y in range(start, canvas.height - inset - 1, gap)]]
    else:
        yield [canvas.quartered(top + left)]
    yield from dots(canvas, random)


def diagonals(canvas: Canvas, random: Random) -> Choices:
    step = (1, random.choice((1, -1)))
    longest = max(2, (canvas.side + 1) // 3)
    return _choices(lambda: _line(canvas.anywhere(random), step, random.randint(2, longest)))


def pinwheels(canvas: Canvas, random: Random) -> Choices:
    dy, dx = random.choice(((1, 2), (2, 1), (1, 1)))
    steps = ((dy, dx), (dx, -dy))
    return _choices(lambda: _line(canvas.anywhere(random), random.choice(steps), _length(canvas, random)))


def chevrons(canvas: Canvas, random: Random) -> Choices:
    along, out = random.choice(((1, 1), (1, 2), (1, 2), (2, 1)))
    along *= random.choice((1, -1))

    def arm() -> Group:
        (y, x), gap, length = canvas.anywhere(random), random.randrange(2), random.randint(2, 4)
        if canvas.symmetry is Symmetry.TOP_BOTTOM:
            return _line((canvas.height // 2 + gap, x), (out, along), length)
        return _line((y, canvas.width // 2 + gap), (along, out), length)

    return _choices(arm)


def stripes(canvas: Canvas, random: Random) -> Choices:
    gap = random.choice((2, 2, 3))
    step = random.choice(((0, gap), (gap, 0)))
    return _choices(lambda: _line(canvas.anywhere(random), step, _length(canvas, random)))


def motifs(canvas: Canvas, random: Random) -> Choices:
    shape = random.choice(SHAPES)

    def stamp() -> Group:
        (y, x), down, across = canvas.anywhere(random), random.choice((1, -1)), random.choice((1, -1))
        return [(y + dy * down, x + dx * across) for dy, dx in shape]

    return _choices(stamp)


def dominoes(canvas: Canvas, random: Random) -> Choices:
    return _choices(lambda: _line(canvas.anywhere(random), random.choice(((0, 1), (1, 0))), 2))


# Stripes are left out of the quarter-turn, where they too often look like a swastika.
FAMILIES: dict[Symmetry, tuple[Family, ...]] = {
    Symmetry.HALF_TURN: (rings, diamonds, frames, diagonals, pinwheels, stripes, motifs),
    Symmetry.QUARTER_TURN: (rings, diamonds, frames, diagonals, pinwheels, motifs),
    Symmetry.LEFT_RIGHT: (rings, diamonds, frames, diagonals, chevrons, stripes, motifs),
    Symmetry.DIAGONAL: (rings, diamonds, frames, diagonals, stripes, motifs),
}


def _choices(group: Callable[[], Group]) -> Choices:
    while True:
        yield [group() for _ in range(CHOICE)]


def _line(start: Point, step: Point, length: int) -> Group:
    return [(start[0] + step[0] * index, start[1] + step[1] * index) for index in range(length)]


def _length(canvas: Canvas, random: Random) -> int:
    return random.randint(2 if canvas.side < 11 else 3, 4)
