"""Clues and their rings. A ring is eight bits, clockwise from the top left, a set bit being black."""

from collections import Counter
from functools import cache, lru_cache

RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))
TOP, RIGHT, BOTTOM, LEFT = 0b00000111, 0b00011100, 0b01110000, 0b11000001


@cache
def runs(ring: int) -> tuple[int, ...]:
    """The lengths of a ring's black runs, shortest first."""
    bits = f"{ring:08b}"
    gap = max(bits.find("0"), 0)
    return tuple(sorted(len(run) for run in (bits[gap:] + bits[:gap]).split("0") if run))


@lru_cache(maxsize=512)
def rings(clue: str) -> tuple[int, ...]:
    """Every ring that meets a clue; none if the clue is impossible, as 5 5 is."""
    if clue == "0":
        return (0,)
    known = Counter(int(number) for number in clue if number != "?")
    return tuple(
        ring for ring in range(256) if len(runs(ring)) == len(clue) and not known - Counter(runs(ring))
    )
