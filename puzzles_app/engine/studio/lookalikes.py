"""Finding, among thousands of grids, those of which a grid is nearly a copy."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from ..grid import Grid
from ..symmetry import all_images

Clues = dict[tuple[int, int], str]

# Grids are looked up by their pairs of clues that are at most this far apart.
REACH = 4
# A grid with more clues would take too long, and is several times the size of any that is indexed.
MOST_CLUES = 300


class Lookalikes:
    """Nearly a copy is, however turned, mirrored or moved: 60% of the clues of both, or a part with six."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self._grids: list[tuple[str, Grid]] = []
        # Where each pair occurs: the grid's number, and the row and column of the pair's first clue.
        self._pairs: defaultdict[tuple[str, str, int, int], array[int]] = defaultdict(lambda: array("i"))

    def add(self, name: str, grid: Grid) -> None:
        for pair, (y, x) in _pairs(_clues(grid.clue_rows())):
            self._pairs[pair].extend((len(self._grids), y, x))
        self._grids.append((name, grid))
        self.names.add(name)

    def of(self, grid: Grid) -> set[str]:
        """The names of the grids of which this is nearly a copy."""
        found = set()
        for image in map(_clues, all_images(grid.clue_rows())) if len(grid.clue_cells) <= MOST_CLUES else ():
            votes: Counter[tuple[int, int, int]] = Counter()
            for pair, (y, x) in _pairs(image):
                places = iter(self._pairs.get(pair, ()))
                votes.update(
                    (number, v - y, u - x) for number, v, u in zip(places, places, places, strict=True)
                )
            for (number, down, right), count in votes.items():
                name, other = self._grids[number]
                if count > 1 and _is_near(image, down, right, other):
                    found.add(name)
        return found


def _is_near(clues: Clues, down: int, right: int, other: Grid) -> bool:
    theirs = _clues(other.clue_rows())
    moved = (((y + down, x + right), clue) for (y, x), clue in clues.items())
    ours = {(y, x): clue for (y, x), clue in moved if 0 <= y < other.height and 0 <= x < other.width}
    shared = len(ours.items() & theirs.items())
    # In some corner of a larger grid, four clues agree by chance with one of a few years' Easy puzzles.
    is_most = shared >= max(4 if len(ours) == len(clues) else 5, 0.6 * len(ours), 0.6 * len(theirs))
    return is_most or shared >= max(6, 0.75 * len(ours))


def _clues(rows: Iterable[Iterable[str]]) -> Clues:
    return {(y, x): clue for y, row in enumerate(rows) for x, clue in enumerate(row) if clue}


def _pairs(clues: Clues) -> Iterator[tuple[tuple[str, str, int, int], tuple[int, int]]]:
    for (y, x), (v, u) in combinations(sorted(clues), 2):
        if v - y <= REACH and abs(u - x) <= REACH:
            yield (clues[y, x], clues[v, u], v - y, u - x), (y, x)
