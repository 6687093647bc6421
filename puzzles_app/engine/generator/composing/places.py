"""The clue places of one picture, and what a plan lets them hold."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from math import ceil
from operator import countOf
from random import Random

from ... import exact
from ...bits import Layout, each_bit
from ...grid import Grid
from ...logic.board import Board, Clue, Position, shift_of
from ...logic.easy import settle
from ..pictures import Picture
from ..standards import Plan, clue_choice, quotas
from .bending import bend, pick

# Each clue by the bit of its cell.
Clues = Mapping[int, str]

# Quotas are met ahead of time, as the last places leave little choice.
AHEAD = 1.5
IDEA_WEIGHT = 3
ENOUGH_CHOICE = 5
# How often a wall is bent in two cells at once.
TWICE = 0.25
SOLVER_BUDGET = 5000


class Places:
    def __init__(self, plan: Plan, picture: Picture) -> None:
        mask, self.fixed = picture
        self.plan, self.mask, self.count = plan, mask, mask.bit_count()
        self.layout = Layout(plan.width, plan.height)
        self.free = plan.width * plan.height - self.count
        # A figure stands out only if its clues stand nowhere else.
        others = tuple(
            clue for clue in clue_choice(plan) if not plan.figure or clue not in self.fixed.values()
        )
        self.choices = dict.fromkeys(each_bit(mask), others) | {
            bit: (clue,) for bit, clue in self.fixed.items()
        }
        self._quotas = [
            (quota.clues, quota.of(self.count), IDEA_WEIGHT if quota is plan.quota else 1)
            for quota in quotas(plan)
        ]
        self.quotas_of = {
            clue: tuple(clue in members for members, _, _ in self._quotas)
            for clue in (*others, *self.fixed.values())
        }
        self._most_alike = self.count if plan.theme else max(1, ceil(self.count * plan.alike))
        self._tables: dict[tuple[int, str], Clue] = {}
        self.sees = {bit: self.table(bit, "?").sees for bit in each_bit(mask)}
        self._fitting: dict[int, dict[int, list[str]]] = {}
        self._choice_left: dict[tuple[int, int], int] = {}
        # The colours that a setter has chosen, as marks.
        self.locks = plan.black | (plan.white & ~mask) << shift_of(self.layout)
        for bit, clues in self.choices.items() if self.locks else ():
            self.choices[bit] = tuple(clue for clue in clues if self.table(bit, clue).ways(self.locks))

    def grid(self, clues: Clues) -> Grid:
        width, height = self.plan.width, self.plan.height
        bits = map(self.layout.bit, range(width * height))
        return Grid(width, height, tuple(clues.get(bit, "") for bit in bits), self.plan.rules)

    def board(self, clues: Clues) -> Board:
        """A board on which the places that have no clue yet are white."""
        board = Board(self.layout, self.tables(clues), rules=self.plan.rules)
        board.start = self.mask << board.shift
        return board

    def share(self, marks: int) -> float:
        """The share of the cells without a clue that these marks decide."""
        return (marks.bit_count() - self.count) / self.free

    def wall(self, clues: Clues) -> int:
        """Some solution, or 0 if none is soon found."""
        try:
            return self.layout.mask(next(self.solutions(clues, 0, SOLVER_BUDGET), ()))
        except exact.SpentError:
            return 0

    def solutions(self, clues: Clues, marks: int, budget: int) -> Iterator[frozenset[int]]:
        """Those that agree with these marks and the locks."""
        layout, marks = self.layout, marks | self.locks
        black, white = (set(layout.cells(marks >> at & layout.all)) for at in (0, shift_of(layout)))
        return exact.solutions(self.grid(clues), black=black, white=white, budget=budget)

    def breaks_locks(self, board: Board, marks: int) -> bool:
        """Whether Easy steps show that these marks lead to another wall than the setter's."""
        both = marks | self.locks
        return bool(self.locks) and bool(
            both & both >> board.shift or not settle(board, both, self.layout.all)
        )

    def tables(self, clues: Clues) -> list[Clue]:
        return [self.table(bit, clues[bit]) for bit in sorted(clues)]

    def table(self, bit: int, clue: str) -> Clue:
        if (bit, clue) not in self._tables:
            self._tables[bit, clue] = Clue(self.layout, self.plan.rules, bit, clue, self.mask)
        return self._tables[bit, clue]

    def fitting(self, bit: int, wall: int) -> list[str]:
        """The clues that a place can hold beside a finished wall."""
        if bit not in self._fitting:
            self._fitting[bit] = defaultdict(list)
            for clue in self.choices[bit]:
                for way in self.table(bit, clue).ways(0):
                    self._fitting[bit][way & self.layout.all].append(clue)
        return self._fitting[bit][wall & self.sees[bit]]

    def choice_left(self, bit: int, seen: int) -> int:
        """How many clues fit the marks in a place's ring, up to `ENOUGH_CHOICE`."""
        if (bit, seen) not in self._choice_left:
            fitting = (clue for clue in self.choices[bit] if self.table(bit, clue).ways(seen))
            self._choice_left[bit, seen] = len(list(islice(fitting, ENOUGH_CHOICE)))
        return self._choice_left[bit, seen]

    def is_overused(self, clues: Clues, clue: str) -> bool:
        return countOf(clues.values(), clue) > self._most_alike and clue not in self.fixed.values()

    def lag(self, clues: Clues) -> float | None:
        """How many clues behind the plan's quotas these are; None if it is too late to meet them."""
        chosen = list(clues.values())
        left, share = self.count - len(chosen), len(chosen) / self.count
        lag = 0.0
        for members, allowed, weight in self._quotas:
            count = sum(map(members.__contains__, chosen))
            if count + left < allowed.start or count >= allowed.stop:
                return None
            lag += weight * max(0, allowed.start * min(1, AHEAD * share) - count)
        return lag

    def bent(self, clues: Clues, wall: int, cell: int, random: Random) -> tuple[Clues, int] | None:
        """The wall bent at a cell, with clues to fit; None if that fails or changes no clue."""
        layout, rules, free = self.layout, self.plan.rules, self.layout.all ^ self.mask
        locked = self.plan.black | self.plan.white
        bent = bend(layout, free, wall, cell, random, rules)
        if random.random() < TWICE:
            bent = bend(layout, free, bent, pick(layout.around(cell) & free, random), random, rules)
        if (bent ^ wall) & locked:
            return None
        changed = {}
        for bit in each_bit(layout.around(bent ^ wall) & self.mask):
            if not (fitting := self.fitting(bit, bent)):
                return None
            if clues[bit] not in fitting:
                changed[bit] = random.choice(fitting)
        if not changed:
            return None
        new = {**clues, **changed}
        if self.lag(new) is None or any(self.is_overused(new, clue) for clue in changed.values()):
            return None
        if self.plan.is_tight:
            marks = bent | (layout.all ^ bent) << shift_of(layout)
            if any(Position(self.board(new), marks).faults()):
                return None
        return new, bent

    def nearest(self, bit: int, among: int) -> list[int]:
        """Places by their distance from a cell."""
        return sorted(each_bit(among), key=partial(self.layout.distance, bit))
