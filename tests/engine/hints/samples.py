"""Hints to test."""

import random
from functools import cache

from puzzles_app.engine.grid import Grid
from puzzles_app.engine.hints import solve_path
from puzzles_app.engine.hints.examples import example
from puzzles_app.engine.hints.patterns import PATTERNS
from puzzles_app.engine.levels import Level
from puzzles_app.engine.variations import RULES

from ..drawings import stored
from ..logic.small import random_position
from ..positions import from_the_library

# Its one solution needs a deep what-if.
DEEP = Grid.from_rows(
    [". . . 3 . 2", ". . . . . .", ". 4 . . . .", ". . . . . .", ". 14 . . . .", "1 . . . 3 ."]
)


def follow(grid, black=frozenset(), white=frozenset()):
    """Every hint, each with the marks that it was given for."""
    for given in solve_path(grid, black, white):
        yield given, black, white
        black, white = black | set(given.black), white | set(given.white)


@cache
def assorted():
    """Hints of every pattern and every variation, with their grids and marks."""
    shown = [each for code in PATTERNS for each in (example(PATTERNS[code]), *from_the_library(code))]
    found = [(each.grid, each.hint, each.black, each.white) for each in shown]
    chance = random.Random(1)
    starts = [random_position(chance, rules) for rules in RULES.values() for _ in range(15)]
    starts += [(grid, set(), set()) for grid, _, _ in stored(Level.TOUGH)[:4]]
    return found + [(grid, *rest) for grid, black, white in starts for rest in follow(grid, black, white)]
