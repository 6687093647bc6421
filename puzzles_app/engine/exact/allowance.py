"""How long a search may go on."""

from math import inf
from time import monotonic


class SpentError(Exception):
    """The steps or the seconds ran out."""


class Allowance:
    def __init__(self, steps: int | None, seconds: float | None) -> None:
        self._steps = inf if steps is None else steps
        self._deadline = inf if seconds is None else monotonic() + seconds

    def spend(self, steps: int = 0) -> None:
        self._steps -= steps
        if self._steps < 0 or monotonic() >= self._deadline:
            raise SpentError
