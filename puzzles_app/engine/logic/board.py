"""A puzzle in the form that the techniques work on.

`marks` is one integer: the black cells in the bits of `Layout`, and the white cells `shift` bits higher.
A colour is named by where its cells lie: `at` is 0 for black and `shift` for white.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, Self

from ..bits import Layout, flood, placements
from ..grid import Grid
from ..variations import JOINING, Colour, Rule, Rules


def carry_on() -> None:
    """The `tick` of a caller with nothing else to do."""


def shift_of(layout: Layout) -> int:
    return layout.row_bits * (layout.height + 1)


class Clue(dict[int, int]):
    """A clue, as a table from the marks in its ring to the marks that all its placements then share.

    Where no placement is left, the answer makes the clue's own cell black, which clashes with its white.
    """

    def __init__(self, layout: Layout, rules: Rules, bit: int, clue: str, places: int) -> None:
        """`places` has the cells of all the grid's clues."""
        shift = shift_of(layout)
        self.bit = bit
        self.ring, shadings = placements(layout, rules, bit, clue, places)
        self.area = self.ring | self.bit
        self.sees = self.ring | self.ring << shift
        reach = self.area
        for _ in range(rules.longest_shape - 1):
            reach = layout.around(reach)
        # The marks that can share a forbidden shape with its ring, and what `medium.sift` made of them.
        self.window = reach | reach << shift
        self.sifted: dict[tuple[int, ...], Sifted] = {}
        self._ways = {0: [black | (self.ring ^ black) << shift for black in shadings]}

    def __missing__(self, seen: int) -> int:
        shared = self.sees | self.bit
        for way in self.ways(seen):
            shared &= way
        self[seen] = shared
        return shared

    def ways(self, marks: int) -> list[int]:
        """The placements that agree with the marks, each as marks on the whole ring."""
        seen = marks & self.sees
        ways = self._ways.get(seen)
        if ways is None:
            ways = self._ways[seen] = [way for way in self._ways[0] if way & seen == seen]
        return ways


class Board:
    """`tick` is called between small pieces of work, and may raise to stop it."""

    def __init__(
        self, layout: Layout, clues: Iterable[Clue], rules: Rules, tick: Callable[[], None] = carry_on
    ) -> None:
        self.layout = layout
        self.shift = shift_of(layout)
        at = {Colour.BLACK: 0, Colour.WHITE: self.shift}
        self.shapes = [(shape, at[shape.colour]) for shape in rules.shapes]
        self.joined = [(JOINING[colour], at[colour]) for colour in rules.joined]
        self.tick = tick
        self.clues = []
        self.start = 0
        # Marks that are known to stand in some solution, and so cannot fail.
        self.possible = 0
        for clue in clues:
            tick()
            self.clues.append(clue)
            self.start |= clue.bit << self.shift

    @classmethod
    def of(cls, grid: Grid, tick: Callable[[], None] = carry_on) -> Self:
        layout = Layout(grid.width, grid.height)
        places = layout.mask(grid.clue_cells)
        clues = (
            Clue(layout, grid.rules, layout.bit(cell), grid.clues[cell], places) for cell in grid.clue_cells
        )
        return cls(layout, clues, grid.rules, tick)

    def marks(self, black: Iterable[int], white: Iterable[int]) -> int:
        return self.start | self.layout.mask(black) | self.layout.mask(white) << self.shift

    def covered(self, marks: int) -> int:
        """The cells that have a mark of either colour."""
        return (marks | marks >> self.shift) & self.layout.all

    def opposite(self, marks: int) -> int:
        return (marks & self.layout.all) << self.shift | marks >> self.shift


class Fault(NamedTuple):
    """With `barred`, the clue in `cells` still has placements, but each would break one of those rules."""

    rule: Rule
    cells: int
    barred: tuple[Rule, ...] = ()


class Finding(NamedTuple):
    """What a technique found: new `marks`, and the cells that they rest on.

    `strain` orders the findings of one rung, the plainest first. The rest is as in `Step`.
    """

    rests: int
    marks: int
    clue: int = 0
    ways: int = 0
    kept: int = 0
    barred: tuple[Rule, ...] = ()
    strain: int = 0
    chain: tuple[tuple["Finder", "Finding"], ...] = ()
    fault: Fault | None = None
    rule: Rule | None = None
    cases: tuple[int, ...] = ()
    other: int = 0


class Sifted(NamedTuple):
    """A clue's placements that make no forbidden shape, and those that also shut no piece in.

    The others fail on the cells `squares` and `shut`, and break `rules`, of which the shapes' come first.
    `by_shapes` and `by_all` are the new marks on which the two lists agree.
    """

    unsquared: list[int]
    kept: list[int]
    squares: int
    shut: int
    rules: tuple[Rule, ...]
    by_shapes: int
    by_all: int


class Position:
    """A board with marks on it, and what several techniques need to know of them.

    Techniques may pass over what does not touch `area`.
    """

    def __init__(self, board: Board, marks: int, area: int = -1) -> None:
        self.area = area
        self.board = board
        self.layout = board.layout
        self.marks = marks
        self.black = marks & board.layout.all
        self.grey = grey = board.layout.all & ~(marks | marks >> board.shift)
        self.open_clues = [clue for clue in board.clues if clue.ring & grey and clue.bit & area]
        self.sifted: dict[int, Sifted] = {}
        self.breaks_wall: dict[int, bool] = {}
        self._clues_at: dict[int, list[Clue]] = {}
        self._pieces: dict[int, list[tuple[int, int]]] = {}

    def own(self, at: int) -> int:
        """The cells of a colour."""
        return self.marks >> at & self.layout.all

    def clues_at(self, cells: int) -> list[Clue]:
        """Those that have one of the cells in their ring."""
        if (clues := self._clues_at.get(cells)) is None:
            clues = self._clues_at[cells] = [clue for clue in self.board.clues if clue.ring & cells]
        return clues

    def pieces_of(self, at: int) -> list[tuple[int, int]]:
        """Each piece of a colour, with its ways out."""
        if at not in self._pieces:
            grey, pieces = self.grey, _pieces(self.layout.row_bits, self.own(at))
            self._pieces[at] = [(piece, beside & grey) for piece, beside in pieces]
        return self._pieces[at]

    def faults(self) -> Iterator[Fault]:
        """The rules that the marks already break."""
        board, layout = self.board, self.layout
        for shape, at in board.shapes:
            if corners := layout.filled(shape, self.own(at)):
                yield Fault(shape.rule, layout.spread(shape, corners & -corners))
        for clue in board.clues:
            if clue[self.marks & clue.sees] & clue.bit:
                yield Fault(Rule.CLUE, clue.bit)
        if not self.black | self.grey:
            yield Fault(Rule.NO_WALL, 0)
        for rule, at in board.joined:
            own = self.own(at)
            reach = layout.flood(own & -own, own | self.grey)
            if rest := own & ~reach:
                other = layout.flood(rest & -rest, own | self.grey)
                yield Fault(rule, min(reach, other, key=int.bit_count) & own)


@lru_cache(maxsize=256)
def _pieces(row_bits: int, own: int) -> list[tuple[int, int]]:
    """Each piece, with the cells beside it."""
    pieces = []
    while own:
        piece = flood(row_bits, own & -own, own)
        pieces.append((piece, piece << 1 | piece >> 1 | piece << row_bits | piece >> row_bits))
        own ^= piece
    return pieces


Finder = Callable[[Position], Iterator[Finding]]
