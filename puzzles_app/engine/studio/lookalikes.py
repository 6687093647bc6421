"""Finding, among thousands of grids, those of which a grid is nearly a copy."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import TypeVar

from ..grid import Grid
from ..symmetry import all_images

Clues = dict[tuple[int, int], str]
Rows = Sequence[Sequence[str]]
Key = TypeVar("Key")

# Grids are looked up by their pairs of clues that are at most this far apart.
REACH = 4
# A grid with more clues would take too long, and is several times the size of any that is indexed.
MOST_CLUES = 300


class Lookalikes:
    """Nearly a copy is, however turned, mirrored or moved: 60% of the clues of both, or a part with six.

    A clue with a `?` matches any clue that it fits.
    """

    def __init__(self) -> None:
        self.names: set[str] = set()
        self._grids: list[tuple[str, Rows]] = []
        self._clues: set[str] = set()
        # Where each pair occurs: the grid's number, and the row and column of the pair's first clue.
        self._pairs: defaultdict[tuple[str, str, int, int], array[int]] = defaultdict(lambda: array("i"))
        # By height and width: each grid's number, and its clues' places as a mask.
        self._layouts: defaultdict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)

    def add(self, name: str, rows: Rows) -> None:
        clues, number = _clues(rows), len(self._grids)
        for pair, (y, x) in _pairs(clues):
            self._pairs[pair].extend((number, y, x))
        self._layouts[len(rows), len(rows[0])].append((number, _layout(rows)))
        self._grids.append((name, rows))
        self._clues.update(clues.values())
        self.names.add(name)

    def of(self, grid: Grid) -> set[str]:
        """The names of the grids of which this is nearly a copy."""
        return {name for rows in all_images(grid.clue_rows()) for name in self.as_it_stands(rows)}

    def as_it_stands(self, rows: Rows) -> Iterator[str]:
        """The same without turning or mirroring."""
        clues = _clues(rows)
        for number, down, right in self._candidates(rows, clues) if len(clues) <= MOST_CLUES else ():
            name, other = self._grids[number]
            if _is_near(clues, down, right, other):
                yield name

    def _candidates(self, rows: Rows, clues: Clues) -> Iterator[tuple[int, int, int]]:
        """Grids by their numbers, each with how far these clues are moved to lie on it."""
        fitting = {clue: [each for each in self._clues if _fits(clue, each)] for clue in set(clues.values())}
        votes: Counter[tuple[int, int, int]] = Counter()
        for (first, second, down, right), (y, x) in _pairs(clues):
            # Two clues with a ? fit nearly everywhere.
            for one, other in (
                product(fitting[first], fitting[second]) if "?" not in first or "?" not in second else ()
            ):
                places = iter(self._pairs.get((one, other, down, right), ()))
                votes.update(
                    (number, v - y, u - x) for number, v, u in zip(places, places, places, strict=True)
                )
        yield from (candidate for candidate, count in votes.items() if count > 1)
        if any("?" in clue for clue in fitting):
            layout = _layout(rows)
            for number, other_layout in self._layouts.get((len(rows), len(rows[0])), ()):
                if (layout & other_layout).bit_count() >= 4:
                    yield number, 0, 0


def near_copies(grids: Iterable[Grid], others: Mapping[Key, str]) -> list[Key]:
    """Of others, which are given as the text of their rows, those that are one of these grids or nearly."""
    index, images = Lookalikes(), [rows for grid in grids for rows in all_images(grid.clue_rows())]
    for rows in images:
        index.add("it", rows)
    read = {
        key: [[clue.strip(".") for clue in row.split()] for row in text.splitlines()]
        for key, text in others.items()
    }
    return [key for key, rows in read.items() if rows in images or any(index.as_it_stands(rows))]


@lru_cache(maxsize=8192)
def _fits(one: str, other: str) -> bool:
    """Whether some clue without a `?` can stand for both."""
    known = Counter(one.replace("?", "")) | Counter(other.replace("?", ""))
    return one == other or (len(one) == len(other) >= known.total() and "0" not in (one, other))


def _is_near(clues: Clues, down: int, right: int, other: Rows) -> bool:
    moved = ((y + down, x + right, clue) for (y, x), clue in clues.items())
    met = [(clue, other[y][x]) for y, x, clue in moved if 0 <= y < len(other) and 0 <= x < len(other[0])]
    shared = [(ours, theirs) for ours, theirs in met if theirs and _fits(ours, theirs)]
    # A ? often fits by chance, so toward the fewest clues, three such matches count as two.
    sure = len(shared) - sum(ours != theirs for ours, theirs in shared) / 3
    # In some corner of a larger grid, four clues agree by chance with one of a few years' Easy puzzles.
    if sure < (4 if len(met) == len(clues) else 5):
        return False
    is_most = len(shared) >= 0.6 * max(len(met), len(_clues(other)))
    return is_most or (sure >= 6 and len(shared) >= 0.75 * len(met))


def _layout(rows: Rows) -> int:
    return sum(1 << y * len(rows[0]) + x for y, x in _clues(rows))


def _clues(rows: Iterable[Iterable[str]]) -> Clues:
    return {(y, x): clue for y, row in enumerate(rows) for x, clue in enumerate(row) if clue}


def _pairs(clues: Clues) -> Iterator[tuple[tuple[str, str, int, int], tuple[int, int]]]:
    for (y, x), (v, u) in combinations(sorted(clues), 2):
        if v - y <= REACH and abs(u - x) <= REACH:
            yield (clues[y, x], clues[v, u], v - y, u - x), (y, x)
