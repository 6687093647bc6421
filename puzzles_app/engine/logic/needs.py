"""Whether a puzzle can be finished without some technique."""

from collections.abc import Sequence

from ..levels import Level
from .board import Board, Position
from .techniques import Technique, tiers_up_to

UP_TO_TOUGH = [technique for tier in tiers_up_to(Level.TOUGH) for technique in tier]


def rivals(technique: Technique, top: Level) -> list[Technique]:
    """The other techniques up to the rung `top`. On its own rung, those of later tiers are left out.

    They are more general forms of it, as a what-if is of nearly any step, and would never leave it needed.
    """
    found: list[Technique] = []
    for tier in tiers_up_to(top):
        found += (each for each in tier if each is not technique)
        if technique in tier and technique.rung is top:
            break
    return found


def needs(board: Board, technique: Technique, top: Level) -> bool:
    """Whether its rivals leave some cell of a puzzle grey."""
    return not finishes(board, rivals(technique, top))


def finishes(board: Board, techniques: Sequence[Technique]) -> bool:
    """Whether these techniques decide every cell of a puzzle."""
    marks = board.start
    while (position := Position(board, marks)).grey:
        board.tick()
        if not (finding := next((found for each in techniques for found in each.find(position)), None)):
            return False
        marks |= finding.marks
    return True
