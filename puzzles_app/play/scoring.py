"""The score formula, and what an attempt adds to its month."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from ..engine.levels import Level
from ..models import Attempt
from . import policy

WEIGHT = {
    Level.EASY: Fraction(1),
    Level.MEDIUM: Fraction(5, 4),
    Level.HARD: Fraction(3, 2),
    Level.TOUGH: Fraction(2),
    Level.EXPERT: Fraction(5, 2),
}
PAR_PER_CELL = {Level.EASY: 2, Level.MEDIUM: 3, Level.HARD: 4, Level.TOUGH: 6, Level.EXPERT: 8}


@dataclass(frozen=True)
class Score:
    """In whole points that add up: score = base - penalty + bonus."""

    score: int
    base: int
    penalty: int
    bonus: int
    par: int


def _half_up(points: Fraction) -> int:
    return math.floor(points + Fraction(1, 2))


@lru_cache(maxsize=4096)  # every save asks
def score(rung: Level, free_cells: int, hints: int, seconds: int | None) -> Score:
    """`seconds` is None where the time earns no bonus."""
    base = 5 * free_cells * WEIGHT[rung]
    par = free_cells * PAR_PER_CELL[rung]
    kept = base * Fraction(max(1, 10 - hints), 10)
    bonus = 0 if seconds is None or hints else base / 2 * par / (par + seconds)
    total = _half_up(kept + bonus)
    return Score(total, _half_up(base), _half_up(base) - _half_up(kept), total - _half_up(kept), par)


def score_of(attempt: Attempt) -> Score:
    puzzle = attempt.puzzle
    seconds = attempt.seconds if policy.earns_bonus(attempt) else None
    return score(Level(puzzle.rung), puzzle.free_cells, attempt.hints, seconds)


def next_hint_costs(rung: Level, free_cells: int, hints: int) -> int:
    return score(rung, free_cells, hints + 1, None).penalty - score(rung, free_cells, hints, None).penalty


def give_points(attempt: Attempt, earlier_scores: Iterable[int | None]) -> None:
    """Score a finished attempt, after the player's earlier finishes of the same puzzle."""
    attempt.score = score_of(attempt).score
    set_month_points(attempt, earlier_scores)


def set_month_points(attempt: Attempt, other_scores: Iterable[int | None]) -> None:
    best = max((points or 0 for points in other_scores), default=None)
    attempt.month_points = max(0, (attempt.score or 0) - (best or 0))
    attempt.is_first_solve = best is None
