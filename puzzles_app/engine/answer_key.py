"""Answer keys, with which a puzzle solved on paper is handed in."""

import re
import unicodedata
from collections.abc import Sequence, Set

from .grid import Grid


def answer_key(grid: Grid, solution: Set[int], rows: Sequence[int]) -> str:
    """The lengths of the black segments in each of `rows` (counted from 0), top to bottom: `121,231,0`."""
    shaded = grid.shading_rows(solution)
    return ",".join(
        "".join(str(len(segment)) for segment in shaded[row].split(".") if segment) or "0"
        for row in sorted(rows)
    )


def key_matches(typed: str, key: str) -> bool:
    """Whether `typed` is the key, with any separators, or none, between rows and between a row's numbers.

    Someone who does mark the rows (`1 2, 3`, or `12 3` for two rows) must mark them in the right places.
    """
    typed = unicodedata.normalize("NFKC", typed)
    rows = key.split(",")
    if "".join(filter(str.isalnum, typed)) != "".join(rows):
        return False
    groups = re.findall(r"[0-9]+", typed)
    return len(groups) == 1 or _ends(rows) <= _ends(groups)


def _ends(groups: list[str]) -> set[int]:
    return {len("".join(groups[:count])) for count in range(1, len(groups))}
