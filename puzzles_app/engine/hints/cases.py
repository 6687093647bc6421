"""A step's cases, in a few groups that each fail, or lead to the step's cells, for one reason."""

from dataclasses import replace
from functools import reduce
from operator import and_
from typing import NamedTuple

from ..bits import each_bit
from ..grid import Grid
from ..levels import Level
from ..logic import Step
from ..logic.board import Board, Clue, Fault, Position
from ..logic.chains import Moves, fewest, follow, made_by, shorten, stuck_clue
from ..logic.easy import one_clue
from ..logic.expert import MOST_ROUNDS
from ..logic.solving import as_step
from ..logic.techniques import TWO_CLUES
from ..variations import JOINING, Rule
from .data import Case, Reasoning
from .patterns import pattern_of

MOST_PICTURES = 6


def illustrate(grid: Grid, board: Board, step: Step) -> Reasoning:
    """Everything that a hint says about a step."""
    pattern = pattern_of(grid, step)
    code = pattern.code if pattern else ""
    clue = next(
        (c for c in board.clues if step.clue is not None and c.bit == board.layout.bit(step.clue)), None
    )
    ways = [way & ~step.before for way in (clue.ways(step.before) if clue is not None else step.cases)]
    if not step.before or not ways:
        return Reasoning(step, code)
    cases: list[Case] = []
    more = False
    if step.technique.rung is not Level.EASY:
        study = _Study(board, step, ways)
        cases, more = study.pictures()
        if step.technique.rung in (Level.TOUGH, Level.EXPERT):
            step = _with_what_was_met(step, cases, len(ways), len(study.possible))
    elif 1 < len(ways) <= MOST_PICTURES:
        cases = [Case(*_cells(board, way)) for way in ways]
    return Reasoning(step, code, tuple(cases), more, _meanings(grid, board, step, clue))


class _Outcome(NamedTuple):
    moves: Moves
    fault: Fault | None


class _Study:
    """Tries the cases of one step, looking as far ahead as its technique does."""

    def __init__(self, board: Board, step: Step, ways: list[int]) -> None:
        self.board, self.step, self.ways = board, step, ways
        self.decided = board.marks(step.black, step.white) ^ board.start
        self.rounds = MOST_ROUNDS if step.technique.rung is Level.EXPERT else 1
        # A step about two clues looks at no third.
        self.area = -1 if step.other is None else board.layout.bit(step.other)
        self.minds_clues = (
            step.other is not None or one_clue in step.technique.ahead or Rule.CLUE in step.barred
        )
        self.outcomes: dict[int, _Outcome] = {}
        self.possible = [way for way in ways if not self.outcome(way).fault]

    def pictures(self) -> tuple[list[Case], bool]:
        """The groups that the step needs, and if there is room the cases that need no reason."""
        open_ways = [way for way in self.ways if way & self.decided != self.decided]
        failing = [way for way in open_ways if way not in self.possible]
        leading = self.groups([way for way in open_ways if way in self.possible], failing=False)
        # A picture is clearest with a marked cell in its wrong colour, but that can take more pictures.
        groups = self.groups(failing, failing=True, shown=self.board.opposite(self.decided)) + leading
        if len(groups) > MOST_PICTURES:
            groups = self.groups(failing, failing=True) + leading
        largest = sorted(groups, key=len, reverse=True)[:MOST_PICTURES]
        cases = [self.case(group) for group in groups if group in largest]
        fitting = [way for way in self.possible if way not in open_ways]
        if len(cases) + len(fitting) <= MOST_PICTURES:
            cases += [Case(*_cells(self.board, way)) for way in fitting]
        return cases, len(groups) > MOST_PICTURES

    def groups(self, ways: list[int], failing: bool, shown: int = 0) -> list[list[int]]:
        """Ways that share the few marks that matter to their outcome, and one of `shown` if they have any."""
        groups: list[list[int]] = []
        for way in sorted(ways, key=lambda way: len(self.outcome(way).moves)):
            if not any(way in group for group in groups):
                core = self.core(way, failing, way & shown & -(way & shown))
                groups.append([other for other in ways if other & core == core])
        for group in sorted(groups, key=len):
            if all(any(way in other for other in groups if other is not group) for way in group):
                groups.remove(group)
        return groups

    def core(self, way: int, failing: bool, fixed: int) -> int:
        """The fewest of a way's marks, with those in `fixed`, that have its outcome."""

        def enough(marks: int) -> bool:
            moves, fault = self.outcome(marks | fixed)
            # A way that fails at once must not be drawn as a part of it that needs a move to fail.
            if moves and not self.outcome(way).moves:
                return False
            return bool(fault) if failing else not self.decided & ~(marks | fixed | made_by(moves))

        against = self.board.opposite(self.decided)
        return fixed | fewest(sorted(each_bit(way ^ fixed), key=lambda mark: not mark & against), enough)

    def case(self, group: list[int]) -> Case:
        board, tried = self.board, reduce(and_, group)
        start = self.step.before | tried
        moves, fault = self.outcome(tried)
        if fault:
            chain = shorten(board, start, moves, self.fault)
            fault = self.fault(Position(board, start | made_by(chain))) or fault
        else:
            chain = shorten(board, start, moves, lambda position: not self.decided & ~position.marks)
        case = Case(*_cells(board, tried), tuple(as_step(board, *move) for move in chain))
        if not fault:
            return case
        cells = tuple(board.layout.cells(fault.cells))
        return replace(case, broken=fault.rule, broken_at=cells, barred=fault.barred)

    def outcome(self, tried: int) -> _Outcome:
        if tried not in self.outcomes:
            board, start = self.board, self.step.before | tried
            moves = follow(board, start, [self.step.technique.ahead], self.rounds, self.fault, self.area)
            self.outcomes[tried] = _Outcome(moves, self.fault(Position(board, start | made_by(moves))))
        return self.outcomes[tried]

    def fault(self, position: Position) -> Fault | None:
        """A broken rule of a kind that the step speaks of."""
        step = self.step
        for fault in position.faults():
            if fault.rule is Rule.CLUE:
                if self.minds_clues and fault.cells & self.area:
                    return fault
            elif fault.rule in step.barred or step.technique.rung in (Level.TOUGH, Level.EXPERT):
                return fault
        if step.technique is TWO_CLUES and step.barred:
            return stuck_clue(Position(self.board, position.marks, self.area))
        return None


def _with_what_was_met(step: Step, cases: list[Case], ways: int, kept: int) -> Step:
    """The harder techniques do not keep count as they search, so the step learns from its cases."""
    moves = [move for case in cases for move in case.chain]
    rules = {case.broken for case in cases} | {move.rule for move in moves}
    clues = [move.clue for move in moves if move.clue is not None]
    clues += [case.broken_at[0] for case in cases if case.broken is Rule.CLUE]
    cut_off = min((case.broken_at for case in cases if case.broken in JOINING.values()), key=len, default=())
    cells = (
        step.cells
        if step.technique.rung is Level.EXPERT or step.cases
        else tuple(sorted({*step.cells, *clues, *cut_off}))
    )
    return replace(step, cells=cells, ways=ways, kept=kept, barred=tuple(r for r in Rule if r in rules))


def _meanings(grid: Grid, board: Board, step: Step, clue: Clue | None) -> tuple[str, ...]:
    if clue is None or step.clue is None or grid.rules.errors == (0,):
        return ()
    rings = (grid.ring_of(step.clue, set(_cells(board, way)[0])) for way in clue.ways(step.before))
    runs = {grid.rules.runs(ring, grid.outside(step.clue)) for ring in rings}
    return tuple("".join(map(str, each)) or "0" for each in sorted(runs))


def _cells(board: Board, marks: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    layout = board.layout
    return tuple(layout.cells(marks & layout.all)), tuple(layout.cells(marks >> board.shift))
