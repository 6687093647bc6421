"""Choosing clues as a setter does: one after another, each for what it lets the solver decide next."""

from collections.abc import Callable
from itertools import islice
from math import inf, log2
from operator import attrgetter
from random import Random
from typing import NamedTuple

from ... import exact
from ...bits import each_bit
from ...levels import Level
from ..standards import BARE, OPENING
from .places import Clues, Places
from .quick_solve import SolverStall, advance, below, easy_steps
from .style import Style

# A filling's cost is in grey cells that no clue to come will see. These are the prices of all else.
GREY_IN_SIGHT = 0.5
PER_DOUBLING_OF_PLACEMENTS = 0.5
LEFT_BEHIND = 1.0
LAG = 1.5
THIN_WALL = 1.2
PACING = 5.0
FURTHER_STALL = -0.2
SHORT_OPENING = 0.5
# By how many clues still fit a place that has none yet.
LITTLE_CHOICE = (inf, 3, 1.5, 0.7, 0.3, 0)
NOISE = 0.5

# For each filling that is kept, this many get more than Easy steps.
SHORTLIST = 2
LAST_PLACES = 6
EARLY = 0.4
MOST_CHOICES = 24
SOLVER_BUDGET = 500


class Filling(NamedTuple):
    """Clues for some of the places. They decide `marks`; `opening` is what Easy steps do, until enough."""

    clues: Clues
    marks: int
    opening: int
    stalls: tuple[SolverStall, ...]
    lag: float = 0
    style: float = 0
    cost: float = 0


class Filler:
    """A beam search for the clues of one picture."""

    def __init__(self, places: Places, random: Random, tick: Callable[[], None]) -> None:
        self.places, self.random, self.tick = places, random, tick
        self.plan, self.layout = places.plan, places.layout
        self.style = Style(self.plan, self.layout, places.mask, random)
        self._below = below(self.plan)
        self._board = places.board({})
        self._free = (self.layout.all ^ places.mask).bit_count()
        self._opened = places.count + OPENING * self._free
        self._eased: dict[tuple[int, int, str], int] = {}
        self._pacings: dict[tuple[SolverStall, ...], float] = {}
        # The cells in sight of the places that have no clue yet, and those places with the marks they see.
        self._later = 0
        self._waiting: list[tuple[int, int]] = []

    def fill(self, kept: Clues, width: int) -> list[Filling]:
        """The best ways found to give clues to the other places. They may leave cells grey."""
        places, board = self.places, self.places.board(kept)
        opening = easy_steps(board, board.start, self.layout.all)
        if not opening or not (start := advance(self.plan, board, opening, self.layout.all)):
            return []
        fillings = [Filling(kept, start.marks, opening, start.stalls)]
        empty = places.mask ^ sum(kept)
        for bit in self._order(empty, board.covered(start.marks) ^ places.mask):
            empty ^= bit
            self._later = self.layout.around(empty)
            self._waiting = [(each, places.sees[each]) for each in each_bit(empty)]
            keep = (
                width
                if len(self._waiting) < LAST_PLACES or len(places.choices[bit]) < 8
                else max(2, int(width * EARLY))
            )
            longer = [(new, filling) for filling in fillings for new in self._with_clue(filling, bit)]
            fillings = []
            for new, filling in sorted(longer, key=lambda pair: pair[0].cost):
                if new.cost < inf and (solved := self._solved(new, bit, filling.marks)):
                    self.tick()
                    fillings.append(solved)
                    if len(fillings) == keep * SHORTLIST:
                        break
            fillings.sort(key=attrgetter("cost"))
            if empty:
                fillings = list(islice(filter(self._has_a_solution, self._distinct(fillings)), keep))
        return fillings

    def moments(self, stalls: tuple[SolverStall, ...]) -> list[float]:
        """The share of the cells that is decided at each stall."""
        return [(stall.marks.bit_count() - self.places.count) / self._free for stall in stalls]

    def pacing(self, stalls: tuple[SolverStall, ...]) -> float:
        """How far a solve with these stalls is from having enough of them, one early and one late."""
        if stalls not in self._pacings:
            moments = self.moments(stalls)
            first, last = (moments[0], moments[-1]) if moments else (1, 0)
            self._pacings[stalls] = (
                (0.5 if self.plan.spread else 1) * max(0, self.plan.fewest - len(moments))
                + (first < (0.15 if self.plan.rung is Level.TOUGH else 0))
                + self.plan.spread * (1.5 * (first > 0.42) + (last < max(0.52, min(first, 0.42) + 0.32)))
            )
        return self._pacings[stalls]

    def _with_clue(self, filling: Filling, bit: int) -> list[Filling]:
        """The filling with each clue that fits one more place, after the Easy steps that follow."""
        self.tick()
        places, board, choices = self.places, self._board, self.places.choices[bit]
        if len(choices) > MOST_CHOICES:
            choices = tuple(self.random.sample(choices, MOST_CHOICES))
        grey = self.layout.all ^ board.covered(filling.marks)
        tables = places.tables(filling.clues)
        still_open = [table for table in tables if table.ring & grey]
        longer = []
        for clue in choices:
            table = places.table(bit, clue)
            if table[filling.marks & table.sees] & bit:
                continue
            clues = {**filling.clues, bit: clue}
            if (lag := places.lag(clues, clue)) is None:
                continue
            opening = filling.opening
            if opening.bit_count() < self._opened and table[opening & table.sees] & ~opening:
                board.clues = [*tables, table]
                opening = easy_steps(board, opening, table.area) or opening
            board.clues = [*still_open, table]
            if marks := easy_steps(board, filling.marks, table.area):
                stalls = [
                    stall for stall in filling.stalls if not table[stall.marks & table.sees] & stall.found
                ]
                style = filling.style + self.style.price(filling.clues, bit, clue)
                longer.append(self._priced(Filling(clues, marks, opening, tuple(stalls), lag, style)))
        return longer

    def _solved(self, filling: Filling, bit: int, before: int) -> Filling | None:
        """The filling after all the steps that its newest clue, at `bit`, adds to the marks `before`."""
        board = self._board
        board.clues = self.places.tables(filling.clues)
        stalls = tuple(
            filter(None, (self._still_stalled(stall, bit, filling.clues[bit]) for stall in filling.stalls))
        )
        grey = self.layout.all ^ board.covered(filling.marks)
        board.clues = [table for table in board.clues if table.ring & grey]
        changed = board.covered(filling.marks ^ before) | self.layout.around(bit)
        if progress := advance(self.plan, board, filling.marks, changed):
            return self._priced(filling._replace(marks=progress.marks, stalls=stalls + progress.stalls))
        return None

    def _still_stalled(self, stall: SolverStall, bit: int, clue: str) -> SolverStall | None:
        """The stall as a new clue leaves it, unless lower rungs now get round it."""
        # Fillings that share a stall differ little, so the first one's answer stands for all.
        key = stall.marks, bit, clue
        if key not in self._eased:
            progress = advance(self._below, self._board, stall.marks, self.layout.around(bit))
            self._eased[key] = progress.marks if progress else -1
        return SolverStall(self._eased[key], stall.found) if stall.found & ~self._eased[key] else None

    def _priced(self, filling: Filling) -> Filling:
        """The filling with its cost. The board holds its open clues."""
        places, marks, every = self.places, filling.marks, self.layout.all
        decided = self._board.covered(marks)
        grey = every ^ decided
        doubt = sum([log2(len(table.ways(marks)) or 1) for table in self._board.clues if table.ring & grey])
        half = (decided.bit_count() - len(self._waiting)) / 2
        cost = (
            (grey & ~self._later).bit_count()
            + LEFT_BEHIND * (grey ^ self.layout.flood(grey & self._later, grey)).bit_count()
            + GREY_IN_SIGHT * (grey & self._later).bit_count()
            + PER_DOUBLING_OF_PLACEMENTS * doubt
            + LAG * filling.lag
            + filling.style
            + THIN_WALL * max(0, half - (marks & every).bit_count())
            + sum(
                [
                    LITTLE_CHOICE[places.choice_left(bit, marks & sees)]
                    for bit, sees in self._waiting
                    if marks & sees
                ]
            )
            + NOISE * self.random.random()
        )
        if self.layout.filled(BARE, marks >> self._board.shift):
            cost = inf
        if self.plan.rung is not Level.EASY:
            cost += PACING * (
                self.pacing(filling.stalls) + FURTHER_STALL * min(len(filling.stalls), self._free // 14)
            )
            cost += SHORT_OPENING * max(0, self._opened - filling.opening.bit_count())
        return Filling(
            filling.clues, marks, filling.opening, filling.stalls, filling.lag, filling.style, cost
        )

    def _has_a_solution(self, filling: Filling) -> bool:
        """Under tight rules, a beam that never asks this fills up with fillings that lead nowhere."""
        if not self.plan.is_tight:
            return True
        self.tick()
        layout, grid = self.layout, self.places.grid(filling.clues)
        black, white = (set(layout.cells(filling.marks >> at & layout.all)) for at in (0, self._board.shift))
        try:
            return any(exact.solutions(grid, black=black, white=white, budget=SOLVER_BUDGET))
        except exact.SpentError:
            return True

    def _distinct(self, fillings: list[Filling]) -> list[Filling]:
        """Of fillings that the clues to come could not tell apart, the first."""
        seen: dict[tuple[int, int, int, float], Filling] = {}
        for filling in fillings:
            key = (
                filling.marks & self._later,
                self._board.covered(filling.marks),
                len(filling.stalls),
                filling.lag,
            )
            seen.setdefault(key, filling)
        return list(seen.values())

    def _order(self, empty: int, done: int) -> list[int]:
        """The places in an order that keeps the border between the done and the rest short."""
        layout = self.layout
        order: list[int] = []

        def border(bit: int) -> float:
            area = done | layout.around(bit)
            shared = area & layout.around(empty ^ bit)
            return (layout.beside(area) & ~area).bit_count() + 0.7 * shared.bit_count() + self.random.random()

        while empty:
            twin = self.places.partners.get(order[-1], 0) & empty if order else 0
            order.append(twin or min(each_bit(empty), key=border))
            empty ^= order[-1]
            done |= layout.around(order[-1])
        return order
