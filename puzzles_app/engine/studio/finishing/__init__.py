"""Giving a draft the clues that make it a puzzle of a level, with the wall that its setter has locked."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from random import Random
from time import monotonic

from ...exact.allowance import Allowance, SpentError
from ...levels import Level
from . import composing
from .adding import Adder, merged
from .goals import Clues, Goal

__all__ = ["Goal", "Proposal", "finish"]

# The share of the time that the generator gets.
COMPOSING = 0.7
# While others wait, a search has this share of its time, or half of that once it has a puzzle.
HURRIED = 1 / 3
# How many of the most promising clues are tried with the solver, once there is an answer to improve on.
TRIALS = 6


@dataclass(frozen=True)
class Proposal:
    """Unless `is_unique`, these clues leave fewer solutions, but more than one. Then it has no `level`.

    `missed` words the standards of style that it does not meet.
    """

    clues: Clues
    is_unique: bool = False
    level: Level | None = None
    missed: list[str] = field(default_factory=list)


def finish(
    goal: Goal, seconds: float, hurry: Callable[[], bool] = lambda: False, *, seed: int = 0, tries: int = 400
) -> Proposal | None:
    """The best puzzle found, or else the furthest stage. None if the draft has no solution.

    The generator goes first, where it has room. If it does not meet every standard, clues are added to its
    best draft, or to the setter's, again and again.
    """
    random, start = Random(seed), monotonic()

    def stop_after(share: float, hurried_share: float) -> None:
        spent = monotonic() - start
        if spent >= seconds * share or (spent >= seconds * hurried_share and hurry()):
            raise SpentError

    allowance = Allowance(None, seconds)
    try:
        if not goal.draft.some_solutions(1, allowance):
            return None
    except SpentError:
        return Proposal({})
    least, nearest = inf, {}
    with suppress(SpentError):
        drafts = composing.composed(goal, random, lambda: stop_after(COMPOSING, COMPOSING * HURRIED), tries)
        for cost, added in drafts if composing.has_room(goal) else ():
            if not cost:
                return Proposal(added, True, goal.plan.rung)
            if cost < least and goal.draft.with_clues(added).some_solutions(1, allowance):
                least, nearest = cost, added
    search = _Search(goal, Adder(goal, allowance, random), _grouped(goal, nearest))
    with suppress(SpentError):
        for _ in range(tries):
            search.improve(lambda: stop_after(1, HURRIED / (1 + search.best.is_unique)))
            if search.cannot_improve:
                break
    return search.best


def _grouped(goal: Goal, clues: Clues) -> list[Clues]:
    groups: dict[frozenset[int], Clues] = defaultdict(dict)
    for cell, clue in clues.items():
        groups[goal.draft.partners(goal.symmetry, cell)][cell] = clue
    return list(groups.values())


class _Search:
    """Each round keeps part of the best answer so far, and searches for the rest again."""

    def __init__(self, goal: Goal, adder: Adder, groups: list[Clues]) -> None:
        self.goal, self.adder, self.groups = goal, adder, groups
        self.best = Proposal(merged(groups))
        self.is_first = True

    def improve(self, tick: Callable[[], None]) -> None:
        random, groups = self.adder.random, self.groups
        kept = groups if self.is_first else random.sample(groups, max(0, len(groups) - random.randint(2, 4)))
        self.is_first = False
        for groups, is_puzzle in self.adder.stages(kept, TRIALS if self.best.is_unique else 1):
            new = self._judged(merged(groups)) if is_puzzle else Proposal(merged(groups))
            if not self.best.is_unique or (is_puzzle and self._cost(new) <= self._cost(self.best)):
                self.best, self.groups = new, groups
            elif (
                not is_puzzle
                and len(new.clues) >= len(self.best.clues)
                and not any(self._cost(self.best)[:-1])
            ):
                break
            tick()

    @property
    def cannot_improve(self) -> bool:
        fewest = len(self.goal.draft.blanks) or 1
        return self.best.is_unique and (not self.best.clues or self._cost(self.best) <= (0, 0, 0, fewest))

    def _judged(self, added: Clues) -> Proposal:
        allowance = self.adder.allowance
        [wall] = self.goal.draft.with_clues(added).some_solutions(1, allowance)
        return Proposal(added, True, *self.goal.outcome(added, wall, allowance.spend))

    def _cost(self, puzzle: Proposal) -> tuple[bool, bool, int, int]:
        """Where any level will do, the fewest clues count for more than style."""
        level = self.goal.level
        return (
            level not in (None, puzzle.level),
            not self.goal.is_symmetric(puzzle.clues),
            len(puzzle.missed) if level else 0,
            len(puzzle.clues),
        )
