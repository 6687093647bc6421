"""Small positions in which a pattern gives a step, and nothing easier does.

A drill starts from the pattern's drawing, with a wall that fits it. Wall, clues, marks and size then change
at random, and each change stays if the pattern is still there.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import NamedTuple

from .. import exact
from ..grid import Grid
from ..levels import ALL_RUNGS, Level
from ..logic import Step
from ..logic.board import Board, Position
from ..logic.expert import settle
from ..logic.solving import as_step
from ..logic.techniques import CLUE_BRIDGE, ON_RUNG, TIERS, WHAT_IF
from ..rules import is_solved
from ..symmetry import turned
from . import explain
from .lengthening import lengthened
from .pattern import Pattern
from .patterns import PATTERNS, pattern_of
from .showing import Hint

SIDE = 6
MOST_CLUES = 5
GIVEN = 0.3
# The harder rungs take longer to judge a change.
CHANGES = {Level.EASY: 120, Level.MEDIUM: 160, Level.HARD: 160, Level.TOUGH: 160, Level.EXPERT: 60}


@dataclass(frozen=True)
class Drill:
    """Marks on a grid that may have many solutions, and the `hint` that follows from them."""

    grid: Grid
    black: frozenset[int]
    white: frozenset[int]
    hint: Hint


class DrillSketch(NamedTuple):
    """A grid, a wall that solves it, the cells that are given, and a cell near the step."""

    grid: Grid
    wall: frozenset[int]
    given: frozenset[int]
    near: int


def example(pattern: Pattern) -> Drill:
    return _drill(*_drawn(pattern))


def drill(code: str, seed: str) -> Drill:
    """The same seed gives the same drill."""
    pattern, random = PATTERNS[code], Random(f"{code}/{seed}".encode(errors="surrogatepass"))
    sketch, step = _drawn(pattern)
    for count in range(CHANGES[pattern.rung]):
        changed = _turned(sketch, random) if count < 2 else change(sketch, random)
        if changed and (found := step_of(changed, pattern)):
            sketch, step = changed._replace(near=(found.black + found.white)[0]), found
    return _drill(sketch, step)


def step_of(sketch: DrillSketch, pattern: Pattern) -> Step | None:
    """A step of this pattern, once the easier rungs have done all they can, if no easier step is left."""
    board = Board.of(sketch.grid)
    marks = board.marks(sketch.given & sketch.wall, sketch.given - sketch.wall)
    easier = ALL_RUNGS[1 : ALL_RUNGS.index(pattern.rung)]
    while pattern.rung is not Level.EASY:
        position = Position(board, marks := settle(board, marks))
        if not (new := next(filter(None, (_quick_marks(position, rung) for rung in easier)), 0)):
            break
        marks |= new
    position = Position(board, marks)
    for tier in TIERS:
        if pattern.techniques[0] in tier:
            break
        if tier[0].rung is pattern.rung and any(any(each.find(position)) for each in tier):
            return None
    steps = (
        as_step(board, technique.find, finding, marks)
        for technique in pattern.techniques
        if technique in tier
        for finding in sorted(technique.find(position), key=lambda finding: finding.strain)
    )
    fitting = [step for step in steps if pattern_of(sketch.grid, step) is PATTERNS[pattern.code]]
    return min(fitting, key=lambda step: sketch.near not in step.black + step.white, default=None)


def _quick_marks(position: Position, rung: Level) -> int:
    """All that a rung finds at once. Tough leaves out its slowest techniques, and stops at the first find."""
    new = 0
    for technique in ON_RUNG[rung]:
        if technique not in (WHAT_IF, CLUE_BRIDGE):
            for finding in technique.find(position):
                new |= finding.marks
            if new and rung is Level.TOUGH:
                break
    return new


def change(sketch: DrillSketch, random: Random) -> DrillSketch | None:
    """The sketch with one small change, unless that breaks a rule."""
    grid, wall, given, near = sketch
    cell, kind = random.randrange(grid.size), random.random()
    if kind < 0.2 and min(grid.width, grid.height) < SIDE:
        return _with_clues(_widened(sketch, random), random)
    if kind < 0.35:
        return sketch._replace(given=given | {cell} if random.random() < GIVEN else given - {cell})
    if kind < 0.55:
        if cell in wall or (not grid.clues[cell] and len(grid.clue_cells) >= MOST_CLUES):
            return None
        clues = (*grid.clues[:cell], "" if grid.clues[cell] else "-", *grid.clues[cell + 1 :])
        return _with_clues(sketch._replace(grid=replace(grid, clues=clues)), random)
    flipped = {cell, random.choice(grid.ring(cell)) if random.random() < 0.5 else None}
    wall ^= {each for each in flipped if each is not None and not grid.clues[each]}
    return _with_clues(DrillSketch(grid, wall, given, near), random)


@cache
def _drawn(pattern: Pattern) -> tuple[DrillSketch, Step]:
    rows = pattern.drawing.split("/")
    signs = " ".join(rows).split()
    grid = Grid.from_rows(rows, pattern.rules)
    black, white = (frozenset(cell for cell, sign in enumerate(signs) if sign == mark) for mark in "#o")
    sketch = DrillSketch(
        grid, next(exact.solutions(grid, black=black, white=white)), black | white, signs.index("*")
    )
    if not (step := step_of(sketch, pattern)):
        raise ValueError(f"The drawing of {pattern.code} does not show it.")
    return sketch, step


def _drill(sketch: DrillSketch, step: Step) -> Drill:
    board = Board.of(sketch.grid)
    marked = frozenset(board.layout.cells(board.covered(step.before ^ board.start)))
    hint = explain(sketch.grid, lengthened(board, step))
    return Drill(sketch.grid, marked & sketch.wall, marked - sketch.wall, hint)


def _with_clues(sketch: DrillSketch, random: Random) -> DrillSketch | None:
    """The clues read off the wall again, if it is still a wall."""
    grid, clues = sketch.grid, list(sketch.grid.clues)
    for cell in grid.clue_cells:
        fitting = grid.rules.clues(grid.ring_of(cell, sketch.wall), grid.outside(cell))
        if clues[cell] not in fitting:
            clues[cell] = random.choice(fitting)
    grid = replace(grid, clues=tuple(clues))
    return sketch._replace(grid=grid) if is_solved(grid, sketch.wall) else None


def _turned(sketch: DrillSketch, random: Random) -> DrillSketch:
    rows = turned(sketch.grid.row_cells(), random.randrange(4))
    return _rearranged(sketch, rows[:: random.choice((1, -1))])


def _widened(sketch: DrillSketch, random: Random) -> DrillSketch:
    """With a row or column of new cells, on the shorter side."""
    rows, first = sketch.grid.row_cells(), random.random() < 0.5
    if sketch.grid.width < sketch.grid.height:
        return _rearranged(sketch, [[-1, *row] if first else [*row, -1] for row in rows])
    new = [-1] * sketch.grid.width
    return _rearranged(sketch, [new, *rows] if first else [*rows, new])


def _rearranged(sketch: DrillSketch, rows: Sequence[Sequence[int]]) -> DrillSketch:
    """`rows` has the old number of each cell, or -1 for a new one."""
    old = [cell for row in rows for cell in row]
    clues = tuple(sketch.grid.clues[cell] if cell >= 0 else "" for cell in old)
    wall, given = (frozenset(at for at, cell in enumerate(old) if cell in cells) for cells in sketch[1:3])
    return DrillSketch(
        Grid(len(rows[0]), len(rows), clues, sketch.grid.rules), wall, given, old.index(sketch.near)
    )
