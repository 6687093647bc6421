"""A step's cases, in groups that each fail, or lead to the step's cells, for one reason."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import and_
from typing import NamedTuple

from ..bits import each_bit
from ..grid import Grid
from ..levels import Level
from ..logic import TECHNIQUES, Step
from ..logic.board import Board, Fault, Position
from ..logic.chains import Moves, fewest, follow, made_by, shorten, stuck_clue
from ..logic.easy import one_clue
from ..logic.expert import MOST_ROUNDS
from ..logic.solving import as_step
from ..logic.techniques import CLUE_WAY_OUT, SHUTS_IN, TWO_CLUES
from ..variations import JOINING, Rule
from .data import Case, Reasoning
from .patterns import pattern_of
from .windows import framed

# Up to so many pictures are taken in at a glance. More are drawn only where the step needs them.
FEW_PICTURES = 6


def illustrate(grid: Grid, board: Board, step: Step, *, is_move: bool = False) -> Reasoning:
    """Everything that a hint says about a step, or about a move within one."""
    pattern = pattern_of(grid, step)
    code = pattern.code if pattern else ""
    if step.is_what_if:
        marks = step.before | board.marks(step.white, step.black)
        chain, ending = _followed(grid, board, marks, step.chain, step)
        return Reasoning(step, code, chain=chain, ending=ending)
    ways = _ways(board, step)
    meant = [_meaning(grid, board, step, way) for way in ways]
    meanings = tuple(sorted(set(filter(None, meant))))
    cases: list[Case] = []
    if ways and step.technique.rung is not Level.EASY:
        study = _Study(grid, board, step)
        cases = study.pictures()
        step = _with_what_was_met(board, step, cases, len(ways), len(study.possible))
    elif len(ways) > 1 and (meanings or not is_move):
        cases = [Case(*_cells(board, way), meaning=each) for way, each in zip(ways, meant, strict=True)]
    return Reasoning(step, code, framed(board, step, cases), meanings)


def as_moves(grid: Grid, board: Board, marks: int, chain: Sequence[Step]) -> tuple[Reasoning, ...]:
    """Each step as it looks once those before it are made."""
    moves = []
    for step in chain:
        moves.append(illustrate(grid, board, _found_again(board, marks, step), is_move=True))
        marks |= board.marks(step.black, step.white)
    return tuple(moves)


def _found_again(board: Board, marks: int, move: Step) -> Step:
    """A move was found from only some of the marks. With all of them its piece may be larger, its clue may
    have fewer placements, or an easier technique may give it."""
    wanted = board.marks(move.black, move.white) ^ board.start
    position = Position(board, marks, board.layout.mask(move.cells) if move.clue is not None else -1)
    for technique in (move.technique, *TECHNIQUES[: TECHNIQUES.index(move.technique)]):
        for finding in technique.find(position):
            if finding.marks & wanted == wanted:
                return as_step(board, technique.find, finding._replace(marks=wanted), marks)
    return replace(move, before=marks)


def _followed(
    grid: Grid, board: Board, marks: int, chain: Sequence[Step], end: Step | Case
) -> tuple[tuple[Reasoning, ...], tuple[Case, ...]]:
    """The moves from supposed marks. If they leave a clue stuck, also how each of its placements fails."""
    moves = as_moves(grid, board, marks, chain)
    if end.broken is not Rule.CLUE or not end.barred:
        return moves, ()
    for move in chain:
        marks |= board.marks(move.black, move.white)
    stuck = Step(SHUTS_IN, end.broken_at, (), (), end.broken_at[0], barred=end.barred, before=marks)
    return moves, framed(board, stuck, _Study(grid, board, stuck).pictures())


def _ways(board: Board, step: Step) -> list[int]:
    """The new marks of each case."""
    ways: Sequence[int] = step.cases
    if step.clue is not None:
        bit = board.layout.bit(step.clue)
        ways = next(clue for clue in board.clues if clue.bit == bit).ways(step.before)
    return [way & ~step.before for way in ways]


class _Outcome(NamedTuple):
    moves: Moves
    fault: Fault | None


class _Study:
    """Tries the cases of one step, looking as far ahead as its technique does."""

    def __init__(self, grid: Grid, board: Board, step: Step) -> None:
        self.grid, self.board, self.step, self.ways = grid, board, step, _ways(board, step)
        self.decided = board.marks(step.black, step.white) ^ board.start
        self.rounds = MOST_ROUNDS if step.technique.rung is Level.EXPERT else 1
        # A step about two clues looks at no third.
        self.area = -1 if step.other is None else board.layout.bit(step.other)
        self.minds_clues = (
            step.other is not None or one_clue in step.technique.ahead or Rule.CLUE in step.barred
        )
        self.outcomes: dict[int, _Outcome] = {}
        self.possible = [way for way in self.ways if not self.outcome(way).fault]

    def pictures(self) -> list[Case]:
        """The groups that the step needs, and if there is room the cases that need no reason."""
        open_ways = [way for way in self.ways if not self.decided or self.decided & ~way]
        failing = [way for way in open_ways if way not in self.possible]
        leading = self.groups([way for way in open_ways if way in self.possible], failing=False)
        # A picture is clearest with a marked cell in its wrong colour, but that can take more pictures.
        groups = self.groups(failing, failing=True, shown=self.board.opposite(self.decided)) + leading
        if len(groups) > FEW_PICTURES:
            groups = self.groups(failing, failing=True) + leading
        cases = [self.case(group) for group in groups]
        fitting = [way for way in self.possible if way not in open_ways]
        if len(cases) + len(fitting) <= FEW_PICTURES:
            cases += [Case(*_cells(self.board, way)) for way in fitting]
        return cases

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
        case = Case(*_cells(board, tried))
        if fault:
            cells = tuple(board.layout.cells(fault.cells))
            case = replace(case, broken=fault.rule, broken_at=cells, barred=fault.barred)
        told, ending = _followed(self.grid, board, start, [as_step(board, *move) for move in chain], case)
        return replace(case, chain=told, ending=ending)

    def outcome(self, tried: int) -> _Outcome:
        if tried not in self.outcomes:
            board, start = self.board, self.step.before | tried
            moves = follow(board, start, [self.step.technique.ahead], self.rounds, self.fault, self.area)
            self.outcomes[tried] = _Outcome(moves, self.fault(Position(board, start | made_by(moves))))
        return self.outcomes[tried]

    def fault(self, position: Position) -> Fault | None:
        """A broken rule of a kind that the step speaks of."""
        step = self.step
        # A neighbour may be stuck for any reason.
        minds_stuck = step.technique is TWO_CLUES and bool(step.barred)
        minds_all = minds_stuck or step.technique.rung in (Level.TOUGH, Level.EXPERT)
        for fault in position.faults():
            if fault.rule is Rule.CLUE:
                if self.minds_clues and fault.cells & self.area:
                    return fault
            elif minds_all or fault.rule in step.barred:
                return fault
        return stuck_clue(Position(self.board, position.marks, self.area)) if minds_stuck else None


def _with_what_was_met(board: Board, step: Step, cases: list[Case], ways: int, kept: int) -> Step:
    """The harder techniques do not keep count as they search, so the step learns from its cases."""
    if step.technique.rung not in (Level.TOUGH, Level.EXPERT):
        return step
    moves = [move.step for case in cases for move in case.chain]
    rules = {case.broken for case in cases} | {move.rule for move in moves}
    met = {move.clue for move in moves if move.clue is not None}
    met.update(case.broken_at[0] for case in cases if case.broken is Rule.CLUE)
    cut_off = min((case.broken_at for case in cases if case.broken in JOINING.values()), key=len, default=())
    met.update(cut_off)
    if step.technique is CLUE_WAY_OUT:
        pieces = board.layout.mask(cell for move in moves for cell in move.cells)
        met.update(board.layout.cells(pieces & board.covered(step.before)))
    cells = (
        step.cells
        if step.technique.rung is Level.EXPERT or step.cases
        else tuple(sorted({*step.cells, *met}))
    )
    return replace(step, cells=cells, ways=ways, kept=kept, barred=tuple(r for r in Rule if r in rules))


def _meaning(grid: Grid, board: Board, step: Step, way: int) -> str:
    """What the clue stands for when it is placed this way, under rules that make its numbers wrong."""
    if step.clue is None or grid.rules.errors == (0,):
        return ""
    ring = grid.ring_of(step.clue, set(_cells(board, way | step.before)[0]))
    return "".join(map(str, grid.rules.runs(ring, grid.outside(step.clue)))) or "0"


def _cells(board: Board, marks: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    layout = board.layout
    return tuple(layout.cells(marks & layout.all)), tuple(layout.cells(marks >> board.shift))
