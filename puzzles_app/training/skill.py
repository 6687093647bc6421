"""The arithmetic of training, by OpenSkill's Bradley-Terry model. It knows nothing of the database.

An exercise is a game between a position and a team of two: the player's rating, and how much better or worse
they are at the position's pattern.
"""

import math
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

from openskill.models import BradleyTerryFull

START, START_SIGMA = 1000, 400
PATTERN_SIGMA = 170
POSITION_SIGMA = 120
BETA = 110
# Players learn, so each exercise adds the square of this to the variance.
DRIFT = 14
WANTED_SHARE = 0.75
# About so many positions make up the form. It moves the wanted rating by up to `FORM_POINTS`.
FORM_POSITIONS = 12
FORM_POINTS = 2500
# A pattern is weak below the first of these, and strong above the second once it is solved `ENOUGH` times.
WEAK, STRONG = -50, -20
ENOUGH = 3

MODEL = BradleyTerryFull(beta=BETA, tau=0)
# The ranks of the player and of the position.
RANKS = {"solved": [0.0, 1.0], "helped": [0.0, 0.0], "missed": [1.0, 0.0]}


class Estimate(NamedTuple):
    mu: float
    sigma: float


class AtPattern(NamedTuple):
    mu: float = 0
    sigma: float = PATTERN_SIGMA
    tried: int = 0
    solved: int = 0

    @property
    def status(self) -> Literal["new", "weak", "met", "strong"]:
        if not self.tried:
            return "new"
        if self.mu < WEAK or 2 * self.solved < self.tried:
            return "weak"
        return "strong" if self.solved >= ENOUGH and self.mu > STRONG else "met"


@dataclass
class Skill:
    """`form` is the share of the last rated positions that were solved."""

    mu: float = START
    sigma: float = START_SIGMA
    rated: int = 0
    form: float = WANTED_SHARE
    patterns: dict[str, AtPattern] = field(default_factory=dict)

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Self:
        skill = cls(**stored)
        skill.patterns = {code: AtPattern(*each) for code, each in skill.patterns.items()}
        return skill

    @property
    def rating(self) -> int:
        return round(self.mu)

    def at(self, pattern: str) -> AtPattern:
        return self.patterns.get(pattern, AtPattern())

    def wanted_rating(self, pattern: str) -> float:
        """That of a position which the player solves three times in four.

        Even the easiest of a weak pattern may be harder than that, so after misses the others get easier.
        """
        own = self.at(pattern)
        spread = math.sqrt(self.sigma**2 + own.sigma**2 + POSITION_SIGMA**2 + 2 * BETA**2)
        return (
            self.mu
            + own.mu
            - spread * math.log(WANTED_SHARE / (1 - WANTED_SHARE))
            + FORM_POINTS * (self.form - WANTED_SHARE)
        )

    def count(self, pattern: str, outcome: str) -> None:
        own = self.at(pattern)
        self.patterns[pattern] = own._replace(tried=own.tried + 1, solved=own.solved + (outcome == "solved"))

    def rate(self, pattern: str, outcome: str, position: Estimate, *, is_named: bool = False) -> Estimate:
        """Returns the position's new rating. Help makes it a draw, but never one that gains.

        Where the pattern `is_named`, a position is easier than its rating, so only the pattern's part moves.
        """
        own = self.at(pattern)
        drifted = (
            (self.mu, min(START_SIGMA, math.hypot(self.sigma, DRIFT))),
            (own.mu, min(PATTERN_SIGMA, math.hypot(own.sigma, DRIFT))),
        )
        teams = [[MODEL.rating(*each) for each in drifted], [MODEL.rating(*position)]]
        (whole, part), (other,) = MODEL.rate(teams, ranks=RANKS[outcome])
        if not is_named:
            self.rated += 1
            self.form += ((outcome == "solved") - self.form) / FORM_POSITIONS
        if outcome == "helped" and whole.mu > self.mu:
            return position
        self.patterns[pattern] = own._replace(mu=part.mu, sigma=part.sigma)
        if is_named:
            return position
        self.mu, self.sigma = whole.mu, whole.sigma
        return Estimate(other.mu, other.sigma)
