"""Whatever a technique finds holds in every solution, however many there are and from any correct marks."""

import itertools
import random
from collections import Counter

import pytest

from puzzles_app.engine.exact import solutions
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.hints import solve_path
from puzzles_app.engine.levels import ALL_RUNGS, Level
from puzzles_app.engine.logic import TECHNIQUES, grade
from puzzles_app.engine.logic.techniques import BORDER, CHECKERBOARD, LAST_CELL
from puzzles_app.engine.variations import RULES

from ..drawings import next_step, stored
from .small import every_solution, every_wall, position_of, random_position, with_clues

UP_TO_TOUGH = [technique for technique in TECHNIQUES if technique.rung is not Level.EXPERT]


def check(grid, black, white, walls, techniques):
    """The techniques that find something, all of which must hold in the walls that fit the marks."""
    walls = [wall for wall in walls if black <= wall and not white & wall]
    always, ever = frozenset.intersection(*walls), frozenset.union(*walls)
    position = position_of(grid, black, white)
    layout, shift, used = position.layout, position.board.shift, set()
    for technique in techniques:
        for finding in technique.find(position):
            where = technique.name, grid, black, white
            assert finding.marks and not finding.marks & position.marks, where
            assert always.issuperset(layout.cells(finding.marks & layout.all)), where
            assert ever.isdisjoint(layout.cells(finding.marks >> shift)), where
            used.add(technique)
    return used


@pytest.mark.parametrize("code", RULES)
def test_every_technique_holds_in_every_solution_of_random_small_grids(code):
    chance, used = random.Random(2), set()
    for _ in range(80):
        grid, black, white = random_position(chance, RULES[code])
        walls = every_solution(grid)
        while step := next_step(grid, black, white):
            rung = step.technique.rung
            # A what-if expects that no Easy step is open.
            found = check(grid, black, white, walls, UP_TO_TOUGH[:-1] if rung is Level.EASY else TECHNIQUES)
            assert rung is min((technique.rung for technique in found), key=ALL_RUNGS.index)
            black, white, used = black | set(step.black), white | set(step.white), used | found
    two_colours = {BORDER, CHECKERBOARD}
    assert set(TECHNIQUES) - used <= {LAST_CELL} | (set() if code == "yin-yang" else two_colours)
    assert code == "yin-yang" or not used & two_colours


@pytest.mark.parametrize("code", RULES)
def test_every_technique_holds_for_every_clue_and_every_pair_of_marks_on_a_3x3(code):
    rules, checked = RULES[code], 0
    blank = Grid(3, 3, ("",) * 9, rules)
    for place in (0, 1, 4):
        walls = [wall for wall in every_wall(3, 3, rules) if place not in wall]
        for grid in {with_clues(blank, wall, [place], random.Random(1)) for wall in walls}:
            fitting = every_solution(grid)
            pairs = itertools.combinations_with_replacement(sorted(set(range(9)) - {place}), 2)
            starts = {(wall & marked, marked - wall) for marked in map(frozenset, pairs) for wall in fitting}
            for black, white in starts:
                checked += bool(check(grid, black, white, fitting, UP_TO_TOUGH[:-1]))
    assert checked > 500


@pytest.mark.parametrize("level", [Level.HARD, Level.TOUGH])
def test_steps_hold_in_other_solutions_of_a_puzzle_that_lost_a_clue(level):
    seen = Counter()
    for grid, solution, _ in stored(level)[:3]:
        for cell in grid.clue_cells[::7]:
            looser = Grid(grid.width, grid.height, (*grid.clues[:cell], "", *grid.clues[cell + 1 :]))
            walls, graded = [solution, *itertools.islice(solutions(looser), 5)], grade(looser)
            seen[len(set(walls)) > 1] += 1
            assert len(set(walls)) == 1 or graded.rung is None
            for step, wall in itertools.product(graded.steps, walls):
                assert wall.issuperset(step.black) and wall.isdisjoint(step.white)
    assert seen[True]


def test_wrong_marks_never_crash_a_hint():
    chance, given = random.Random(1), 0
    for grid, _, _ in stored(Level.HARD)[:10]:
        steps = grade(grid).steps
        early, slip = steps[: chance.randrange(len(steps))], steps[-1]
        black = [cell for step in early for cell in step.black] + list(slip.white[:1])
        white = [cell for step in early for cell in step.white] + list(slip.black[:1])
        given += len(list(solve_path(grid, black, white)))
    assert given
