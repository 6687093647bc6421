"""Puzzles for the tests of the play page."""

from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.variations import CLASSIC
from tests import cast


def roomy(level="medium", day=None):
    """Room to mark: its one clue is cell 14, and no test solves it by accident."""
    grid = [". . . . . .", ". . . . . .", ". . 3 . . .", ". . . . . ."]
    return cast.store(grid, ["......", "......", "......", "######"], level, day)


def largest(side=15, level="mixed"):
    """A large grid whose wall is a comb."""
    solution = ["#" * side] + [("#.." * side)[:side]] * (side - 1)
    wall, empty = shading(solution), Grid(side, side, ("",) * side**2)

    def clue(cell):
        is_clue = cell not in wall and cell % 4 == 0
        ring = sum(1 << place for place, near in enumerate(empty.ring(cell)) if near in wall)
        return CLASSIC.clues(ring)[0] if is_clue else ""

    return cast.store(Grid(side, side, tuple(map(clue, range(side**2)))).rows(), solution, level, rung="hard")
