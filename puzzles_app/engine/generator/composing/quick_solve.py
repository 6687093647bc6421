"""A quick solve that takes many steps at once, for a board that may lack clues or have no solution."""

from dataclasses import replace
from functools import cache
from math import inf
from typing import NamedTuple

from ...levels import RUNGS, Level
from ...logic.board import Board, Position
from ...logic.easy import settle
from ...logic.techniques import ON_RUNG, TIERS, Technique
from ..standards import Plan

# Of each rung above Easy, the first tier of techniques. Later tiers are too slow to try on every filling.
QUICK = {tier[0].rung: tier for tier in TIERS[:0:-1]}


@cache
def _techniques(top: Level, asked_for: Technique | None) -> list[Technique]:
    """One of the top rung that is asked for comes last, so that it is used only where it is needed."""
    quick = [each for rung in RUNGS[1 : RUNGS.index(top) + 1] for each in QUICK[rung]]
    if asked_for and asked_for.rung is top is not Level.EASY:
        return [*(each for each in quick if each is not asked_for), asked_for]
    return quick


class SolverStall(NamedTuple):
    """The `marks` at a time that only the plan's own rung helped, and those that it `found`."""

    marks: int
    found: int
    is_asked_for: bool


class QuickSolve(NamedTuple):
    marks: int
    stalls: tuple[SolverStall, ...]


def advance(plan: Plan, board: Board, marks: int, changed: int) -> QuickSolve | None:
    """Solve on the plan's rungs, from the `changed` cells on, until nothing helps; None if a rule breaks."""
    layout, fresh = board.layout, changed
    stalls: tuple[SolverStall, ...] = ()
    while settled := settle(board, marks, fresh):
        changed |= board.covered(settled ^ marks)
        position = Position(board, settled, layout.around(changed))
        technique, new = _first_finds(plan, position) if position.grey else (None, 0)
        marks, fresh = settled | new, board.covered(new)
        changed |= fresh
        if marks & marks >> board.shift or not all(sifted.kept for sifted in position.sifted.values()):
            break
        if not technique:
            return QuickSolve(marks, stalls)
        if technique.rung is plan.rung:
            stalls += (SolverStall(settled, new, technique is plan.technique),)
    return None


def _first_finds(plan: Plan, position: Position) -> tuple[Technique | None, int]:
    """Every step of the first technique that has any."""
    for technique in _techniques(plan.rung, plan.technique):
        new = 0
        for finding in technique.find(position):
            if finding.ways <= plan.most_ways:
                new |= finding.marks
        if new:
            return technique, new
    return None, 0


def below(plan: Plan) -> Plan:
    return replace(plan, rung=RUNGS[max(0, RUNGS.index(plan.rung) - 1)], most_ways=inf)


def shortcut(plan: Plan, board: Board, most: int) -> bool:
    """Whether steps in some order finish the board with at most `most` of the plan's rung."""
    starts = {board.start}
    for taken in range(most + 1):
        reached = (advance(below(plan), board, marks, board.layout.all) for marks in starts)
        positions = [Position(board, marks) for marks in {progress.marks for progress in reached if progress}]
        if not all(position.grey for position in positions):
            return True
        starts = {
            position.marks | finding.marks
            for position in (positions if taken < most else ())
            for technique in ON_RUNG[plan.rung]
            for finding in technique.find(position)
        }
    return False
