"""The puzzles that one picture of clue places can become: every wall gives its own clues."""

from typing import NamedTuple

from ..bits import Layout
from ..clues import clue_of
from ..grid import Grid
from ..logic.board import Board, Clue
from .pictures import in_sight
from .standards import Plan, clue_shortfall, wall_shortfall


class Draft(NamedTuple):
    """`flaws` counts what is wrong with it that shows without solving it."""

    wall: int
    clues: tuple[str, ...]
    flaws: int


class Drafts:
    """A change to the wall alters few clues, so what has been worked out for each is kept."""

    def __init__(self, plan: Plan, places: int) -> None:
        self.plan = plan
        self.layout = layout = Layout(plan.width, plan.height)
        self.free = layout.all ^ places
        self._cells = layout.cells(places)
        self._rings = [in_sight(layout, layout.bit(cell)) & self.free for cell in self._cells]
        self._blank = self.grid(("?",) * len(self._cells))
        self._clues: list[dict[int, str]] = [{} for _ in self._cells]
        self._tables: dict[tuple[int, str], Clue] = {}

    def of(self, wall: int) -> Draft:
        clues = []
        for cell, ring, known in zip(self._cells, self._rings, self._clues, strict=True):
            black = wall & ring
            if black not in known:
                around = [0 if near is None else self.layout.bit(near) for near in self._blank.ring(cell)]
                known[black] = clue_of(sum(1 << place for place, bit in enumerate(around) if bit & black))
            clues.append(known[black])
        return Draft(wall, tuple(clues), clue_shortfall(self.plan, clues) + wall_shortfall(self.layout, wall))

    def grid(self, clues: tuple[str, ...]) -> Grid:
        at = dict(zip(self._cells, clues, strict=True))
        width, height = self.plan.width, self.plan.height
        return Grid(width, height, tuple(at.get(cell, "") for cell in range(width * height)))

    def board(self, clues: tuple[str, ...]) -> Board:
        keys = list(zip(self._cells, clues, strict=True))
        for key in keys:
            if key not in self._tables:
                self._tables[key] = Clue(self.grid(clues), self.layout, key[0])
        return Board(self.layout, [self._tables[key] for key in keys])
