"""Which step gave a player a mark. Players mark every black cell that they find, but only some dots."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

from ..levels import Level
from ..logic import Step
from ..logic.board import Board, Finder, Finding, Position
from ..logic.chains import Moves, fewest
from ..logic.easy import FINDERS, sweep
from ..logic.expert import settle
from ..logic.solving import as_step
from ..logic.techniques import TIERS, WHAT_IF, Tier

# A deep what-if takes too long to look for, and the Expert's steps too long for every mark of a solve.
FOR_A_STALL = TIERS[:-1]
FOR_ANY_MARK = TIERS[: TIERS.index((WHAT_IF,)) + 1]
_TIER = {technique.find: place for place, tier in enumerate(TIERS) for technique in tier}

Fit = Callable[[Finding], tuple[int, ...]]


def with_easy_dots(board: Board, marks: int, short_of: int = 0) -> int:
    """With the white cells that Easy steps give if no cell is shaded, or until one of `short_of` is next."""
    while after := sweep(board, marks, board.layout.all):
        board.tick()
        if after[0] & short_of or not (dots := after[0] & ~(marks | board.layout.all)):
            break
        marks |= dots
    return marks


class Retracing:
    """Goes through the correct marks of a solve, and keeps the harder dots that the player must have seen."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.seen = 0
        self._easy = 0

    def note(self, marks: int, made: int) -> None:
        """From `marks`, the player `made` these."""
        if made & ~self._easy:
            self._easy = settle(self.board, marks | self.seen)
        if hard := made & ~self._easy:
            self._steps_to(marks, [hard], FOR_ANY_MARK)

    def steps(self, marks: int, dots: int, made: Sequence[int]) -> list[Step]:
        """What ended a stall on `marks`, after which the player placed `dots`, and `made` these strokes.

        The hardest comes first. There are several if the player marked nothing in between.
        """
        if dots and self._is_easy(marks | dots, made[0]) and not self._is_easy(marks, made[0]):
            made = [dots]
        steps = self._steps_to(marks, made, FOR_A_STALL)
        steps = [step for step in steps if step.technique.rung is not Level.EASY] or steps
        return sorted(steps, key=lambda step: -_TIER[step.technique.find])

    def _is_easy(self, marks: int, wanted: int) -> bool:
        position = Position(self.board, marks)
        return any(finding.marks & wanted for find in FINDERS for finding in find(position))

    def _steps_to(self, marks: int, made: Sequence[int], tiers: Sequence[Tier]) -> list[Step]:
        """The step that gives a mark of the first stroke, and the steps above Easy whose dots it needs."""
        board, wanted = self.board, made[0]
        start, fit = (marks | self.seen) & ~wanted, partial(_fit, board, made)
        moves = _dots_up_to(board, start, wanted, tiers, fit)
        needed = moves[-1][1].marks if moves else 0
        steps = []
        for place in reversed(range(len(moves))):
            find, finding = moves[place]
            if not (goal := finding.marks & needed & (wanted if place == len(moves) - 1 else -1)):
                continue
            found_after = partial(_found_after, board, start, find, goal, fit)
            earlier = fewest([each.marks for _, each in moves[:place]], found_after)
            if step := found_after(earlier):
                steps.append(step)
            needed |= earlier
            self.seen |= finding.marks & ~board.layout.all
        return steps


def _dots_up_to(board: Board, marks: int, wanted: int, tiers: Sequence[Tier], fit: Fit) -> Moves:
    """Steps above Easy that only add dots, until one step gives a `wanted` mark. Empty if none ever does."""
    moves: Moves = []
    while True:
        position = Position(board, marks := with_easy_dots(board, marks, wanted))
        for tier in tiers:
            board.tick()
            found = [(each.find, finding) for each in tier for finding in each.find(position)]
            if hits := [(find, finding) for find, finding in found if finding.marks & wanted]:
                return [*moves, min(hits, key=lambda hit: fit(hit[1]))]
            for find, finding in sorted(found, key=lambda move: move[1].strain):
                if not finding.marks & board.layout.all and (new := finding.marks & ~marks):
                    moves.append((find, finding._replace(marks=new)))
                    marks |= new
            if marks != position.marks:
                break
        else:
            return []


def _fit(board: Board, made: Sequence[int], finding: Finding) -> tuple[int, ...]:
    """Least for the finding that the player's next strokes mark most wholly, and then for the plainest."""
    marked = 0
    for stroke in takewhile(finding.marks.__and__, made):
        marked |= stroke
    has_black_left = bool(finding.marks & board.layout.all & ~marked)
    return has_black_left, -(finding.marks & made[0]).bit_count(), finding.strain


def _found_after(board: Board, start: int, find: Finder, goal: int, fit: Fit, dots: int) -> Step | None:
    marks = with_easy_dots(board, start | dots, goal)
    found = [finding for finding in find(Position(board, marks)) if finding.marks & goal]
    return as_step(board, find, min(found, key=fit), marks) if found else None
