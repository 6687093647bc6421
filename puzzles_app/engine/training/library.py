"""The generated puzzles that come with the site, and their positions. `benchmarks.write_library` writes them.

No day or week has these puzzles, so a new site has training at once, and training gives nothing away.
"""

import json
from collections import defaultdict
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from ..bits import each_bit
from ..grid import Grid
from ..variations import RULES
from .positions import Cut

PATH = Path(__file__).with_name("library.jsonl")


class Listed(NamedTuple):
    """`given` has a bit for each marked cell. `key` is stored, and follows from the grid and those cells."""

    key: str
    grid: Grid
    given: int
    pattern: str
    rating: int

    @property
    def cut(self) -> Cut:
        cells = frozenset(bit.bit_length() - 1 for bit in each_bit(self.given))
        return Cut(self.grid, cells, self.pattern)


@cache
def _puzzles() -> list[tuple[Grid, dict[str, Any]]]:
    lines = map(json.loads, PATH.read_text(encoding="utf-8").splitlines())
    return [(Grid.from_rows(line["grid"], RULES[line["rules"]]), line) for line in lines]


@cache
def positions() -> dict[str, list[Listed]]:
    """By pattern."""
    found = defaultdict(list)
    for grid, line in _puzzles():
        for pattern, rating, given in line.get("positions", ()):
            key = sha256(f"{line['rules']} {line['grid']} {given}".encode()).hexdigest()[:16]
            found[pattern].append(Listed(key, grid, int(given, 16), pattern, rating))
    return dict(found)


def whole_puzzle(chapter: str) -> Grid:
    """No position is cut from it."""
    return next(grid for grid, line in _puzzles() if line.get("chapter") == chapter)
