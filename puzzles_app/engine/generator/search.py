"""Annealing a wall under fixed clue places until the logic solver finds it, by a path worth taking."""

import math
from collections.abc import Callable
from random import Random

from ..bits import Layout
from ..clues import clue_of
from ..grid import Grid
from ..levels import RUNGS, Level
from ..logic.board import Board, Clue, Position
from ..logic.easy import sweep
from ..logic.solving import grade_board
from ..logic.techniques import ON_RUNG
from ..logic.tough import refuted
from . import standards, walls
from .pictures import in_sight
from .standards import Plan

HEAT = 1.5
LOOKS = 4.0
PACING = 4.0
PATIENCE = 3.0
ANYWHERE = 0.1
STATS = {"evals": 0, "tries": 0}


class Search:
    def __init__(self, plan: Plan, places: int, random: Random, tick: Callable[[], None]) -> None:
        self.plan, self.random, self.tick = plan, random, tick
        self.layout = layout = Layout(plan.width, plan.height)
        self.free = layout.all ^ places
        self.cells = layout.cells(places)
        self.rings = [in_sight(layout, layout.bit(cell)) & self.free for cell in self.cells]
        self._clues: list[dict[int, str]] = [{} for _ in self.cells]
        self._tables: dict[tuple[int, str], Clue] = {}
        self._blank = self.grid(("?",) * len(self.cells))

    def run(self) -> tuple[Grid, frozenset[int]] | None:
        """A puzzle that meets every standard and its solution, or None once the search stops gaining."""
        layout, random = self.layout, self.random
        size = layout.width * layout.height
        STATS["tries"] += 1
        wall = walls.grow(layout, self.free, round(0.55 * size), random)
        clues = self.clues(wall)
        looks = self.looks(wall, clues)
        logic, grey = self.logic(wall, clues, math.inf)
        best, idle = math.inf, 0.0
        while looks or logic:
            self.tick()
            if looks + logic < best:
                best, idle = looks + logic, 0
            idle += 0.1
            if idle > PATIENCE * size:
                return None
            where = grey if grey and random.random() > ANYWHERE else self.free
            if random.random() < 0.3:
                where = in_sight(layout, where) & self.free
            cell = walls.pick(where, random)
            bent = walls.bend(layout, self.free, wall, cell, random)
            if random.random() < 0.4:
                cell = walls.pick(in_sight(layout, cell) & self.free, random)
                bent = walls.bend(layout, self.free, bent, cell, random)
            if bent == wall:
                continue
            new_clues = self.clues(bent)
            new_looks = self.looks(bent, new_clues)
            slack = -HEAT * math.log(1 - random.random())
            if new_looks > looks + slack:
                continue
            if new_clues != clues:
                idle += 1
                limit = looks + logic + slack - new_looks
                new_logic, new_grey = self.logic(bent, new_clues, limit)
                if new_logic > limit:
                    continue
                logic, grey = new_logic, new_grey
            wall, clues, looks = bent, new_clues, new_looks
        return self.grid(clues), frozenset(layout.cells(wall))

    def grid(self, clues: tuple[str, ...]) -> Grid:
        at = dict(zip(self.cells, clues, strict=True))
        width, height = self.plan.width, self.plan.height
        return Grid(width, height, tuple(at.get(cell, "") for cell in range(width * height)))

    def clues(self, wall: int) -> tuple[str, ...]:
        clues = []
        for cell, ring, known in zip(self.cells, self.rings, self._clues, strict=True):
            black = wall & ring
            if black not in known:
                around = enumerate(self._blank.ring(cell))
                known[black] = clue_of(
                    sum(
                        1 << place
                        for place, near in around
                        if near is not None and self.layout.bit(near) & black
                    )
                )
            clues.append(known[black])
        return tuple(clues)

    def looks(self, wall: int, clues: tuple[str, ...]) -> float:
        return LOOKS * (
            standards.clue_shortfall(self.plan, clues) + standards.wall_shortfall(self.layout, wall)
        )

    def logic(self, wall: int, clues: tuple[str, ...], limit: float) -> tuple[float, int]:
        """The cost of the solve, and the cells that it leaves grey. A cost above `limit` may be understated."""
        STATS["evals"] += 1
        board = self.board(clues)
        grey, opening, moments = self.survey(board, wall)
        cost = grey.bit_count() + PACING * standards.pacing_shortfall(self.plan, opening, moments)
        if not grey and cost <= limit:
            cost += PACING * standards.path_shortfall(self.plan, self.grid(clues), grade_board(board).steps)
        return cost, grey

    def board(self, clues: tuple[str, ...]) -> Board:
        keys = list(zip(self.cells, clues, strict=True))
        for key in keys:
            if key not in self._tables:
                self._tables[key] = Clue(self.grid(clues), self.layout, key[0])
        return Board(self.layout, [self._tables[key] for key in keys])

    def survey(self, board: Board, wall: int) -> tuple[int, float, list[float]]:
        """Solve in strides, each taking all the steps of the lowest rung that has any.

        Returns the cells left grey, and the opening and the moments that `pacing_shortfall` asks for.
        """
        top, total = self.plan.rung, self.free.bit_count()
        wrong = self.free ^ wall | wall << board.shift
        marks, fresh = board.start, self.layout.all
        opening, moments = 1.0, []
        while True:
            while (after := sweep(board, marks, fresh)) and after[0] != marks:
                marks, fresh = after
            position = Position(board, marks)
            if not position.grey:
                return 0, opening, moments
            done = 1 - position.grey.bit_count() / total
            opening = min(opening, done)
            new = 0
            for rung in RUNGS[1 : RUNGS.index(top) + 1]:
                if rung is Level.TOUGH:
                    new = board.opposite(refuted(position, wrong & ~board.opposite(marks)))
                else:
                    for technique in ON_RUNG[rung]:
                        for finding in technique.find(position):
                            new |= finding.marks
                if new:
                    if rung is top:
                        moments.append(done)
                    break
            if not new:
                return position.grey, opening, moments
            marks |= new
            fresh |= board.covered(new)
