"""Ideas that show only in the solve. Each function gives how far a finished puzzle is from having one."""

from collections import defaultdict
from collections.abc import Sequence, Set

from ..bits import Layout
from ..grid import Grid
from ..hints.patterns import pattern_of
from ..levels import ALL_RUNGS, Level
from ..logic import Step, Technique
from ..logic import techniques as named
from ..logic.board import Board
from .standards import Shortfall, flow, moments

LONG_WAY = 3.4
THREAD = 0.85
STING = 0.9
MEDLEY = 7


def echo(grid: Grid, solution: Set[int], steps: Sequence[Step]) -> float:
    """How far the solve is from using one pattern on three different clues."""
    guises = defaultdict(set)
    for step in steps:
        if (
            step.clue is not None
            and step.technique.rung is not Level.EASY
            and (pattern := pattern_of(grid, step))
        ):
            guises[pattern.code].add(grid.clues[step.clue])
    return max(0, 3 - max(map(len, guises.values()), default=0))


def long_way(grid: Grid, solution: Set[int], steps: Sequence[Step]) -> float:
    """How far the wall is from having two ends that are several sides of the grid apart along it."""
    layout = Layout(grid.width, grid.height)
    wall = layout.mask(solution)
    ends, length = wall, 0
    for _ in range(2):
        reached = ends = ends & -ends
        length = 0
        while further := layout.beside(ends) & wall & ~reached:
            ends, reached, length = further, reached | further, length + 1
    return max(0, LONG_WAY * (grid.width + grid.height) / 2 - length) / 4


def break_in(grid: Grid, solution: Set[int], steps: Sequence[Step]) -> float:
    """How many clues, beyond one, decide a cell of the empty grid."""
    return max(0, sum(bool(clue[0]) for clue in Board.of(grid).clues) - 1) / 2


def thread(grid: Grid, solution: Set[int], steps: Sequence[Step]) -> float:
    """How far the solve is from nearly always going on beside the last step."""
    return 10 * max(0, THREAD - flow(grid, steps))


def sting(grid: Grid, solution: Set[int], steps: Sequence[Step]) -> float:
    """How far the solve is from needing its highest rung for the very last cells."""
    top = max((step.technique.rung for step in steps), key=ALL_RUNGS.index)
    return 3 * max(0, STING - moments(steps, top)[-1])


def medley(grid: Grid, solution: Set[int], steps: Sequence[Step]) -> float:
    """How far the solve is from using many different techniques above Easy."""
    return (
        max(0, MEDLEY - len({step.technique for step in steps if step.technique.rung is not Level.EASY})) / 2
    )


def _often(per_hundred_cells: float, *techniques: Technique) -> Shortfall:
    def shortfall(grid: Grid, solution: Set[int], steps: Sequence[Step]) -> float:
        wanted = max(3, round(per_hundred_cells * grid.size / 100))
        return max(0, wanted - sum(step.technique in techniques for step in steps)) / 2

    return shortfall


gaps = _often(4, named.BRIDGE, named.CLUE_BRIDGE, named.CUTS_WALL)
neighbours = _often(4, named.TWO_CLUES, named.CLUES_AND_WALL, named.THREE_CLUES)
squares = _often(4, named.MAKES_SQUARE, named.SQUARES_AROUND, named.NOT_BOTH)
escapes = _often(4, named.SHUTS_IN, named.CLUE_WAY_OUT, named.TWO_WAYS_OUT)
