"""A search on one picture, as a value from which it can go on."""

from math import inf
from typing import NamedTuple

from ...logic import Step
from .places import Clues


class Draft(NamedTuple):
    """A clue for every place, with which logic leaves `grey` cells undecided.

    `cost` is how far it is from the plan, and 0 only for a finished puzzle, which has `steps`. `least` is the
    lowest cost so far, and `idle` the work done since. An Expert `is_hardening` once it has been a Tough.
    """

    clues: Clues
    grey: int = 0
    cost: float = inf
    least: float = inf
    idle: float = 0
    is_hardening: bool = False
    steps: tuple[Step, ...] = ()
