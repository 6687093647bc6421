"""Figures that stand out of a picture by their clues: the same in every place, or a sequence."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from ..symmetry import Point, Symmetry
from .canvas import Canvas

# The clues that most often give a puzzle when they stand four times, by where they stand.
INSIDE = ("3", "5", "6", "11", "12", "13", "14", "22", "22", "23")
ON_EDGE = ("2", "11", "12")
IN_CORNER = ("2", "1")


class Figure(NamedTuple):
    """`points` gives its places, less their symmetric images.

    `clues` is given the number of places with those images, and answers in reading order; with none if it
    does not suit that number. If it `has_the_edge`, no other clue stands there.
    """

    points: Callable[[Canvas, Random], list[Point]]
    clues: Callable[[int, Random], Sequence[str]]
    has_the_edge: bool = False


def same(among: Sequence[str]) -> Callable[[int, Random], Sequence[str]]:
    return lambda count, random: [random.choice(among)] * count if count >= 4 else []


def one_of(*sequences: str) -> Callable[[int, Random], Sequence[str]]:
    """Each sequence is its clues with spaces between them."""

    def clues(count: int, random: Random) -> Sequence[str]:
        fitting = [clues for clues in map(str.split, sequences) if len(clues) == count]
        return random.choice(fitting) if fitting else []

    return clues


def corners(canvas: Canvas, random: Random) -> list[Point]:
    return canvas.quartered([(0, 0)])


def sides(canvas: Canvas, random: Random) -> list[Point]:
    """A place on each side of the grid."""
    along = random.uniform(0.28, 0.5)
    return [(0, round(along * (canvas.width - 1))), (round(along * (canvas.height - 1)), canvas.width - 1)]


def middle(canvas: Canvas, random: Random) -> list[Point]:
    """A small square, upright or tilted, around the middle of the grid."""
    down, across = random.choice(((1, 1), (1, 1), (1, 0), (0, 1)))
    y, x = (canvas.height - 1) // 2 - down, (canvas.width - 1) // 2 - across
    if canvas.width == canvas.height:
        return Symmetry.QUARTER_TURN.images(canvas.width, canvas.height, y, x)
    return canvas.quartered([(y, x)])


def line(canvas: Canvas, random: Random) -> list[Point]:
    """Evenly spaced places through the middle of the grid, so that they are their own image."""
    steps = [(1, 1), (1, -1), (0, 2), (2, 0), (2, 2), (2, -2), (2, 1), (1, 2), (2, -1), (1, -2)]
    lines = [
        [(top // 2 + index * down, left // 2 + index * across) for index in range(count)]
        for down, across in steps
        for count in (4, 5)
        for top, left in [(canvas.height - 1 - (count - 1) * down, canvas.width - 1 - (count - 1) * across)]
        if top % 2 == 0 == left % 2
    ]
    return random.choice(lines)
