"""Choosing the next step, and following the steps to the end."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from time import monotonic

from ..bits import Layout
from ..grid import Grid
from ..levels import ALL_RUNGS, Level
from ..variations import Rule
from .board import Board, Finder, Finding, Position, carry_on
from .techniques import REVEAL, TECHNIQUES, TIERS, Technique, Tier, tiers_up_to

_BY_FINDER = {technique.find: technique for technique in (*TECHNIQUES, REVEAL)}
WEIGHTS = {Level.EASY: 1, Level.MEDIUM: 3, Level.HARD: 6, Level.TOUGH: 12, Level.EXPERT: 24}


class OutOfTime(Exception):
    """The time allowed ran out before there was an answer."""


@dataclass(frozen=True)
class Step:
    """One deduction: it rests on `cells`, and decides `black` and `white`.

    A step about the placements of the clue in cell `clue` counts them: `ways` fit the marks, and `kept` are
    left once the clue in `other`, or the rules in `barred`, have ruled some out. A what-if supposes the other
    colour for the cell that it decides; `chain` has the steps that follow, up to where the rule `broken`
    fails on the cells `broken_at`. `rule` is the one that a step about a shape or a joined colour applies.
    `before` holds the marks that the step starts from, and `cases` its cases unless they are a clue's
    placements, both as on a `Board`.
    """

    technique: Technique
    cells: tuple[int, ...]
    black: tuple[int, ...]
    white: tuple[int, ...]
    clue: int | None = None
    ways: int = 0
    kept: int = 0
    barred: tuple[Rule, ...] = ()
    chain: tuple["Step", ...] = ()
    broken: Rule | None = None
    broken_at: tuple[int, ...] = ()
    rule: Rule | None = None
    other: int | None = None
    before: int = field(default=0, repr=False, compare=False)
    cases: tuple[int, ...] = field(default=(), repr=False, compare=False)

    @property
    def is_what_if(self) -> bool:
        return self.broken is not None


@dataclass(frozen=True)
class Grade:
    """`rung` is the highest that the steps need, or None if they do not end in a solution."""

    rung: Level | None
    steps: tuple[Step, ...]

    @property
    def work(self) -> int:
        """0 unless the steps end in a solution."""
        return effort(self.steps) if self.rung else 0


def effort(steps: Sequence[Step]) -> int:
    return sum(WEIGHTS[step.technique.rung] for step in steps)


def grade(grid: Grid, *, seconds: float | None = None, top: Level = Level.EXPERT) -> Grade:
    """Solve by logic alone, up to the rung `top`. Raises `OutOfTime` after `seconds` on the wall clock."""
    return grade_board(Board.of(grid, timer(seconds)), top)


def grade_board(board: Board, top: Level = Level.EXPERT) -> Grade:
    steps = tuple(steps_from(board, board.start, tiers=tiers_up_to(top)))
    marks = board.marks(
        (cell for step in steps for cell in step.black), (cell for step in steps for cell in step.white)
    )
    end = Position(board, marks)
    if end.grey or any(end.faults()):
        return Grade(None, steps)
    return Grade(max((step.technique.rung for step in steps), key=ALL_RUNGS.index, default=Level.EASY), steps)


def steps_from(
    board: Board, marks: int, near: int | None = None, tiers: Sequence[Tier] = TIERS
) -> Iterator[Step]:
    """Step after step, each the easiest there is, until there is none or a rule is broken."""
    last = _bit(board.layout, near)
    while not marks & marks >> board.shift:
        position = Position(board, marks)
        if not position.grey or any(position.faults()) or not (found := _easiest(position, last, tiers)):
            return
        find, finding = found
        yield as_step(board, find, finding, marks)
        last = board.covered(finding.marks)
        marks |= finding.marks


def shading_step(board: Board, marks: int, near: int | None) -> Step | None:
    """The nearest Easy step that makes a cell black."""
    found = _easiest(Position(board, marks), _bit(board.layout, near), TIERS[:1], board.layout.all)
    return as_step(board, *found, marks) if found else None


def _bit(layout: Layout, near: int | None) -> int:
    return layout.bit(near) if near is not None and 0 <= near < layout.width * layout.height else 0


def late_rows(grid: Grid, count: int = 4) -> tuple[int, ...]:
    """The rows that the solve settles last, top to bottom. A row that it never settles is latest of all."""
    steps = grade(grid, top=Level.TOUGH).steps
    when = {cell: index for index, step in enumerate(steps) for cell in step.black + step.white}

    def lateness(row: int) -> tuple[int, int]:
        cells = range(row * grid.width, (row + 1) * grid.width)
        times = [when.get(cell, len(steps)) for cell in cells if not grid.clues[cell]]
        return max(times, default=-1), sum(times)

    return tuple(sorted(sorted(range(grid.height), key=lateness, reverse=True)[:count]))


def _easiest(
    position: Position, near: int, tiers: Sequence[Tier], wanted: int = -1
) -> tuple[Finder, Finding] | None:
    """Of the findings that have one of the `wanted` marks."""
    board = position.board
    for tier in tiers:
        board.tick()
        found = [
            (technique.find, finding)
            for technique in tier
            for finding in technique.find(position)
            if finding.marks & wanted
        ]
        if not found:
            continue
        least = min(finding.strain for _, finding in found)
        found = [(find, finding) for find, finding in found if finding.strain == least]
        if not near:
            return max(found, key=lambda pair: pair[1].marks.bit_count())
        for area in _widening(board.layout, near):
            board.tick()
            either_colour = area | area << board.shift
            for find, finding in found:
                if finding.marks & either_colour:
                    return find, finding
    return None


def _widening(layout: Layout, area: int) -> Iterator[int]:
    yield area
    while area != layout.all:
        area |= layout.beside(area)
        yield area


def as_step(board: Board, find: Finder, finding: Finding, before: int = 0) -> Step:
    def cells(mask: int) -> tuple[int, ...]:
        return tuple(board.layout.cells(mask & board.layout.all))

    return Step(
        _BY_FINDER[find],
        cells(finding.rests),
        cells(finding.marks),
        cells(finding.marks >> board.shift),
        cells(finding.clue)[0] if finding.clue else None,
        finding.ways,
        finding.kept,
        finding.fault.barred if finding.fault else finding.barred,
        tuple(as_step(board, *move) for move in finding.chain),
        finding.fault.rule if finding.fault else None,
        cells(finding.fault.cells) if finding.fault else (),
        finding.rule,
        cells(finding.other)[0] if finding.other else None,
        before,
        finding.cases,
    )


def timer(seconds: float | None) -> Callable[[], None]:
    if seconds is None:
        return carry_on
    deadline = monotonic() + seconds

    def tick() -> None:
        if monotonic() >= deadline:
            raise OutOfTime(f"No answer within {seconds:g} s.")

    return tick
