"""Choosing clues as a setter does: one after another, each for what it lets the solver decide next."""

from collections.abc import Callable
from itertools import islice
from math import inf, log2, prod
from operator import attrgetter
from random import Random
from typing import NamedTuple

from ... import exact
from ...bits import each_bit, flood
from ...levels import Level
from ...logic.easy import settle
from ..standards import BARE, EARLIEST_TOUGH, OPENING
from .places import Clues, Places
from .quick_solve import SolverStall, advance, below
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
LONG_OPENING = 10
LATE = 7.5
PER_CELL_OVER = 1.3
# By how many clues still fit a place that has none yet.
LITTLE_CHOICE = (inf, 3, 1.5, 0.7, 0.3, 0)
NOISE = 0.5

# The share of the cells by which the first stall is to come.
FIRST_STALL = 0.42
# For each filling that is kept, this many get more than Easy steps.
SHORTLIST = 2
LAST_PLACES = 6
EARLY = 0.4
MOST_CHOICES = 24
# A picture of more places than this would seldom be filled without a dead end. The search then goes back by
# one of these numbers of places, and takes more chances until it is past.
LARGE = 24
RETREATS = (2, 3, 5, 8, 13)
PLACES_A_RETREAT = 3
RETREAT_NOISE = 12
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
        self.below = below(self.plan)
        self._board = places.board({})
        # Beyond this many marks, an opening is not followed.
        longest = self.plan.longest_opening
        self._opening_known = places.count + (longest if longest < 1 else OPENING) * places.free
        self._eased: dict[tuple[int, int, str], int] = {}
        self._pacings: dict[tuple[SolverStall, ...], float] = {}
        # The cells in sight of the places that have no clue yet, and those places with the marks they see.
        self._later = 0
        self._noise = NOISE
        self._prices: dict[tuple[int, int, tuple[SolverStall, ...]], float] = {}
        self._waiting: list[tuple[int, int]] = []

    def fill(self, kept: Clues, width: int) -> list[Filling]:
        """The best ways found to give clues to the other places. They may leave cells grey."""
        places, board = self.places, self.places.board(kept)
        opening = settle(board, board.start, self.layout.all)
        if not opening or not (start := advance(self.plan, board, opening, self.layout.all)):
            return []
        order = self._order(places.mask ^ sum(kept), board.covered(start.marks) ^ places.mask)
        beams = [[Filling(kept, start.marks, opening, start.stalls)]]
        retreats = len(order) // PLACES_A_RETREAT if len(order) > LARGE else 0
        dead_end = -1
        while (done := len(beams) - 1) < len(order):
            self._noise = NOISE if done > dead_end else RETREAT_NOISE
            if beam := self._next_beam(beams[-1], order[done], order[done + 1 :], width):
                beams.append(beam)
            elif (retreats := retreats - 1) < 0 or done < RETREATS[2]:
                return []
            else:
                dead_end = done
                del beams[max(1, done - self.random.choice(RETREATS)) :]
        return beams[-1]

    def _next_beam(self, fillings: list[Filling], bit: int, empty: list[int], width: int) -> list[Filling]:
        """The best fillings with a clue in one more place, which leaves these `empty`."""
        places = self.places
        self._later = self.layout.around(sum(empty))
        self._waiting = [(each, places.sees[each]) for each in empty]
        self._prices.clear()
        is_early = len(empty) >= LAST_PLACES and len(places.choices[bit]) >= 8
        keep = max(2, int(width * EARLY)) if is_early else width
        longer = [(new, filling) for filling in fillings for new in self._with_clue(filling, bit)]
        solved = (
            self._solved(new, bit, filling.marks)
            for new, filling in sorted(longer, key=lambda pair: pair[0].cost)
            if new.cost < inf
        )
        best = sorted(islice(filter(None, solved), keep * SHORTLIST), key=attrgetter("cost"))
        return list(islice(filter(self._has_a_solution, self._distinct(best)), keep)) if empty else best

    def lacks_technique(self, stalls: tuple[SolverStall, ...]) -> bool:
        """Whether the plan asks for a technique of its own rung, and no stall calls for that."""
        asked_for = self.plan.technique
        is_at_stalls = asked_for and asked_for.rung is self.plan.rung is not Level.EASY
        return bool(is_at_stalls) and not any(stall.is_asked_for for stall in stalls)

    def pacing(self, stalls: tuple[SolverStall, ...]) -> float:
        """How far a solve with these stalls is from having enough of them, and one late."""
        if stalls not in self._pacings:
            moments = [self.places.share(stall.marks) for stall in stalls]
            first, last = (moments[0], moments[-1]) if moments else (1, 0)
            self._pacings[stalls] = (
                (0.5 if self.plan.spread else 1) * max(0, self.plan.fewest - len(moments))
                + self.lacks_technique(stalls)
                + self.plan.spread * (last < max(0.52, min(first, FIRST_STALL) + 0.32))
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
        lags: dict[tuple[bool, ...], float | None] = {}
        longer = []
        for clue in choices:
            table = places.table(bit, clue)
            if table[filling.marks & table.sees] & bit:
                continue
            clues, quotas = {**filling.clues, bit: clue}, places.quotas_of[clue]
            if quotas not in lags:
                lags[quotas] = places.lag(clues)
            if (lag := lags[quotas]) is None or places.is_overused(clues, clue):
                continue
            opening = filling.opening
            if opening.bit_count() <= self._opening_known and table[opening & table.sees] & ~opening:
                board.clues = [*tables, table]
                opening = settle(board, opening, table.area) or opening
            board.clues = [*still_open, table]
            adds = table[filling.marks & table.sees] & ~filling.marks
            marks = settle(board, filling.marks, table.area) if adds else filling.marks
            if marks and not places.breaks_locks(board, marks):
                stalls = [
                    stall for stall in filling.stalls if not table[stall.marks & table.sees] & stall.found
                ]
                style = filling.style + self.style.price(filling.clues, bit, clue)
                longer.append(self._priced(Filling(clues, marks, opening, tuple(stalls), lag, style)))
        return longer

    def _solved(self, filling: Filling, bit: int, before: int) -> Filling | None:
        """The filling after all the steps that its newest clue, at `bit`, adds to the marks `before`."""
        self.tick()
        board = self._board
        board.clues = self.places.tables(filling.clues)
        stalls = tuple(
            filter(None, (self._still_stalled(stall, bit, filling.clues[bit]) for stall in filling.stalls))
        )
        grey = self.layout.all ^ board.covered(filling.marks)
        board.clues = [table for table in board.clues if table.ring & grey]
        changed = board.covered(filling.marks ^ before) | self.layout.around(bit)
        progress = advance(self.plan, board, filling.marks, changed)
        if progress and not self.places.breaks_locks(board, progress.marks):
            return self._priced(filling._replace(marks=progress.marks, stalls=stalls + progress.stalls))
        return None

    def _still_stalled(self, stall: SolverStall, bit: int, clue: str) -> SolverStall | None:
        """The stall as a new clue leaves it, unless lower rungs now get round it."""
        # Fillings that share a stall differ little, so the first one's answer stands for all.
        key = stall.marks, bit, clue
        if key not in self._eased:
            progress = advance(self.below, self._board, stall.marks, self.layout.around(bit))
            self._eased[key] = progress.marks if progress else -1
        return stall._replace(marks=self._eased[key]) if stall.found & ~self._eased[key] else None

    def _priced(self, filling: Filling) -> Filling:
        """The filling with its cost. The board holds its open clues."""
        clues, marks, opening, stalls, lag, style, _ = filling
        # Many clues decide nothing, or the same.
        if (cost := self._prices.get((marks, opening, stalls))) is None:
            cost = self._prices[marks, opening, stalls] = self._price_of_marks(marks) + self._price_of_pace(
                filling
            )
        doubt = log2(prod([len(table.ways(marks)) for table in self._board.clues]) or 1)
        cost += PER_DOUBLING_OF_PLACEMENTS * doubt + LAG * lag + style + self._noise * self.random.random()
        return Filling(clues, marks, opening, stalls, lag, style, cost)

    def _price_of_marks(self, marks: int) -> float:
        layout, places = self.layout, self.places
        if layout.filled(BARE, marks >> self._board.shift):
            return inf
        decided = self._board.covered(marks)
        grey, half = layout.all ^ decided, (decided.bit_count() - len(self._waiting)) / 2
        choices = [places.choice_left(bit, marks & sees) for bit, sees in self._waiting if marks & sees]
        return (
            (grey & ~self._later).bit_count()
            + LEFT_BEHIND * self._left_behind(marks)
            + GREY_IN_SIGHT * (grey & self._later).bit_count()
            + THIN_WALL * max(0, half - (marks & layout.all).bit_count())
            + sum([LITTLE_CHOICE[count] for count in choices])
        )

    def _left_behind(self, marks: int) -> int:
        """How many grey cells are parted from all that the clues to come will see."""
        grey = self.layout.all ^ self._board.covered(marks)
        return (grey ^ flood(self.layout.row_bits, grey & self._later, grey)).bit_count()

    def _price_of_pace(self, filling: Filling) -> float:
        """The clues to come only add to how far lower rungs get, so room is kept for them."""
        plan, places, stalls = self.plan, self.places, filling.stalls
        if plan.rung is Level.EASY:
            return 0
        left = len(self._waiting) / places.count
        opening = places.share(filling.opening)
        first = places.share(stalls[0].marks if stalls else filling.marks)
        price = PACING * (self.pacing(stalls) + FURTHER_STALL * min(len(stalls), places.free // 14))
        price += SHORT_OPENING * places.free * max(0, OPENING - opening)
        if plan.longest_opening < 1:
            over = opening - plan.longest_opening
            price += LONG_OPENING * (over > 0) + PER_CELL_OVER * places.free * max(0, over + 0.06 * left)
        if plan.rung is Level.TOUGH and first < EARLIEST_TOUGH:
            price += PACING * (1 - left)
        if plan.spread:
            over = first - FIRST_STALL
            price += LATE * (over > 0 or not stalls) + PER_CELL_OVER * places.free * max(
                0, over + 0.18 * left
            )
        return price

    def _has_a_solution(self, filling: Filling) -> bool:
        """Under tight rules or locks, a beam that never asks this fills up with dead ends."""
        if not (self.plan.is_tight or self.places.locks):
            return True
        self.tick()
        try:
            return any(self.places.solutions(filling.clues, filling.marks, SOLVER_BUDGET))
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
            order.append(min(each_bit(empty), key=border))
            empty ^= order[-1]
            done |= layout.around(order[-1])
        return order
