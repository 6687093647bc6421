"""The arithmetic of ratings, by OpenSkill's Bradley-Terry model. It knows nothing of the database."""

import math
import random
from collections.abc import Mapping, MutableMapping
from typing import NamedTuple

from openskill.models import BradleyTerryFull

START = 1500
START_SIGMA = 100
# Skill changes, so each day adds the square of this to the variance.
DRIFT = 4
# The model adds up a result against each rival, so it overshoots in a large field, and takes n² time.
HEAT = 8
# Up to so many meet all at once, so that friends' ratings owe nothing to the draw of heats.
LARGEST_SINGLE_HEAT = 200


def _weight(players: int) -> float:
    """A larger heat counts as much as one of the usual size."""
    return min(1, (HEAT - 1) / (players - 1))


def _gamma(c: float, k: int, mu: float, sigma_squared: float, *rest: object, **named: object) -> float:
    """The model's own share of the uncertainty that a result removes, weighted for a heat of `k`."""
    return _weight(k) * math.sqrt(sigma_squared) / c


MODEL = BradleyTerryFull(mu=START, sigma=START_SIGMA, beta=START_SIGMA, tau=0, gamma=_gamma)

# Lower is better.
Outcome = tuple[int, ...]


class Skill(NamedTuple):
    mu: float = START
    sigma: float = START_SIGMA
    puzzles: int = 0

    def after(self, days: int) -> "Skill":
        return self._replace(sigma=min(START_SIGMA, math.sqrt(self.sigma**2 + days * DRIFT**2)))


def rate(skills: MutableMapping[int, Skill], outcomes: Mapping[int, Outcome], seed: int) -> None:
    """Update the skills of one puzzle's players, of whom there must be at least two.

    A crowd meets in heats of similar rating. No outcome has a part in choosing the heats, so a better
    outcome never gives a lower rating.
    """
    field = sorted(outcomes)
    random.Random(seed).shuffle(field)
    field.sort(key=lambda player: skills[player].mu)
    count = math.ceil(len(field) / HEAT) if len(field) > LARGEST_SINGLE_HEAT else 1
    for number in range(count):
        heat = field[number * len(field) // count : (number + 1) * len(field) // count]
        order = sorted(outcomes[player] for player in heat)
        rated = MODEL.rate(
            [[MODEL.rating(skills[player].mu, skills[player].sigma)] for player in heat],
            ranks=[order.index(outcomes[player]) for player in heat],
        )
        for player, (rating,) in zip(heat, rated, strict=True):
            mu, _, puzzles = skills[player]
            skills[player] = Skill(mu + _weight(len(heat)) * (rating.mu - mu), rating.sigma, puzzles + 1)
