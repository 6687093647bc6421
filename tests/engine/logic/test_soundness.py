"""No solution goes against a technique: around each pattern's drawing, on random grids and on tiny ones."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, islice, product
from random import Random

import pytest

from puzzles_app.engine.exact import solutions
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.hints.examples import example
from puzzles_app.engine.hints.patterns import PATTERNS, pattern_of
from puzzles_app.engine.levels import ALL_RUNGS, RUNGS, Level
from puzzles_app.engine.logic import TECHNIQUES, grade
from puzzles_app.engine.logic.board import Board, Position
from puzzles_app.engine.logic.solving import as_step
from puzzles_app.engine.logic.techniques import BORDER, CHECKERBOARD, LAST_CELL, WHAT_IF
from puzzles_app.engine.symmetry import all_images
from puzzles_app.engine.variations import CLASSIC, RULES

from ..brute_force import brute_force
from ..drawings import next_step, stored
from . import shadings
from .shadings import Shadings
from .small import random_position

CLUES = [*sorted({CLASSIC.clues(ring)[0] for ring in range(256)}), "?", "??", "1?"]
DIRECT = TECHNIQUES[: TECHNIQUES.index(WHAT_IF)]
# A pattern, and each of its techniques, must be seen in this many positions that have a solution.
ENOUGH = 8


class Proof:
    """Holds techniques to every shading of one grid."""

    def __init__(self, grid, near):
        self.grid, self.board, self.shadings = grid, Board.of(grid), Shadings(grid, near)

    def steps(self, black, white, techniques):
        if not self.shadings.fitting(black, white):
            return []
        position = Position(self.board, self.board.marks(black, white))
        steps = [
            as_step(self.board, technique.find, finding, position.marks)
            for technique in techniques
            for finding in technique.find(position)
        ]
        assert all(
            step.black + step.white and (black | white).isdisjoint(step.black + step.white) for step in steps
        )
        for cell, step in {cell: each for each in steps for cell in each.black}.items():
            assert not self.shadings.has_solution(black, white | {cell}), (self.grid, black, white, step)
        for cell, step in {cell: each for each in steps for cell in each.white}.items():
            assert not self.shadings.has_solution(black | {cell}, white), (self.grid, black, white, step)
        return steps


def changed_marks(grid, black, white, count):
    """Every position in which just `count` cells differ, each being black, white or grey."""
    for cells in combinations([cell for cell in range(grid.size) if not grid.clues[cell]], count):
        now = ["#" if cell in black else "o" if cell in white else "." for cell in cells]
        for signs in product(*("#o.".replace(sign, "") for sign in now)):
            new = list(zip(cells, signs, strict=True))
            yield (
                black.difference(cells) | {cell for cell, sign in new if sign == "#"},
                white.difference(cells) | {cell for cell, sign in new if sign == "o"},
            )


def with_clue(grid, cell, clue):
    return replace(grid, clues=(*grid.clues[:cell], clue, *grid.clues[cell + 1 :]))


def images(grid, black, white, near):
    """The position in each of its eight turns and mirror images."""
    for image in all_images(grid.row_cells()):
        new = {cell: at for at, cell in enumerate(cell for row in image for cell in row)}
        turned = Grid(len(image[0]), len(image), tuple(grid.clues[cell] for cell in new), grid.rules)
        yield turned, frozenset(map(new.get, black)), frozenset(map(new.get, white)), new[near]


def neighbourhood(pattern):
    """The positions around a drawing, each with its proof and the techniques to try."""
    shown, own = example(pattern), pattern.techniques
    grid, black, white, near = shown.grid, shown.black, shown.white, (shown.hint.black + shown.hint.white)[0]
    for turned, *marks, cell in images(grid, black, white, near):
        yield Proof(turned, cell), marks, own
    for rules in RULES.values():
        yield Proof(replace(grid, rules=rules), near), (black, white), {*DIRECT, WHAT_IF, *own}
    for cell, clue in product(grid.clue_cells, CLUES):
        yield Proof(with_clue(grid, cell, clue), near), (black, white), own
    proof = Proof(grid, near)
    yield proof, (black, white), TECHNIQUES
    for marks in changed_marks(grid, black, white, 1):
        yield proof, marks, {*DIRECT, *own}
    # A what-if takes too long for so many.
    if own[0] in DIRECT:
        for marks in changed_marks(grid, black, white, 2):
            yield proof, marks, own


@pytest.mark.parametrize("code", PATTERNS)
def test_no_shading_goes_against_a_step_in_the_positions_around_a_patterns_drawing(code):
    pattern, seen = PATTERNS[code], Counter()
    wanted = {pattern, *pattern.techniques}
    for proof, marks, techniques in neighbourhood(pattern):
        steps = proof.steps(*marks, techniques)
        if lacking := {each for each in wanted if seen[each] < ENOUGH}:
            found = lacking & {
                each for step in steps for each in (step.technique, pattern_of(proof.grid, step))
            }
            if found and proof.shadings.has_solution(*marks):
                seen.update(found)
    assert seen == dict.fromkeys(wanted, ENOUGH)


@pytest.mark.parametrize("code", PATTERNS)
def test_no_shading_goes_against_the_hint_of_a_patterns_drawing(code):
    grid, black, white, given = example(PATTERNS[code])
    every = Shadings(grid, (given.black + given.white)[0], black, white)
    assert given.pattern == code and every.has_solution(black, white)
    assert not any(every.has_solution(black, white | {cell}) for cell in given.black)
    assert not any(every.has_solution(black | {cell}, white) for cell in given.white)


@pytest.mark.parametrize("code", RULES)
def test_no_shading_goes_against_a_step_from_any_marks_where_the_wall_may_be_one_cell(code):
    used = set()
    for rows in (["."], [". . . . ."], [". . .", ". . ."], [". ? .", ". . ."], ["1 . .", ". . ."]):
        grid = Grid.from_rows(rows, RULES[code])
        proof = Proof(grid, 0)
        for count in range(grid.size + 1):
            for marks in changed_marks(grid, frozenset(), frozenset(), count):
                used |= {step.technique for step in proof.steps(*marks, TECHNIQUES[:-1])}
    assert LAST_CELL in used and {technique.rung for technique in used} >= {*RUNGS}


@pytest.mark.parametrize("code", RULES)
def test_no_shading_goes_against_a_step_on_random_grids_and_the_easiest_is_taken(code):
    chance, used = Random(2), set()
    for _ in range(80):
        grid, black, white = random_position(chance, RULES[code])
        proof = Proof(grid, 0)
        while step := next_step(grid, black, white):
            rung = step.technique.rung
            # A what-if expects that no Easy step is open.
            found = {
                each.technique
                for each in proof.steps(black, white, DIRECT if rung is Level.EASY else TECHNIQUES)
            }
            assert rung is min((technique.rung for technique in found), key=ALL_RUNGS.index)
            black, white, used = black | set(step.black), white | set(step.white), used | found
    two_colours = {BORDER, CHECKERBOARD}
    assert set(TECHNIQUES) - used <= {LAST_CELL} | (set() if code == "yin-yang" else two_colours)
    assert code == "yin-yang" or not used & two_colours


@pytest.mark.parametrize("level", [Level.HARD, Level.TOUGH])
def test_steps_hold_in_other_solutions_of_a_puzzle_that_lost_a_clue(level):
    seen = Counter()
    for grid, solution, _ in stored(level)[:3]:
        for cell in grid.clue_cells[::7]:
            looser = with_clue(grid, cell, "")
            walls, graded = [solution, *islice(solutions(looser), 5)], grade(looser)
            seen[len(set(walls)) > 1] += 1
            assert len(set(walls)) == 1 or graded.rung is None
            for step, wall in product(graded.steps, walls):
                assert wall.issuperset(step.black) and wall.isdisjoint(step.white)
    assert seen[True]


@pytest.mark.parametrize("most_tried", [3, 16])
@pytest.mark.parametrize("code", RULES)
def test_the_tables_agree_with_trying_one_shading_after_another(code, most_tried, monkeypatch):
    monkeypatch.setattr(shadings, "MOST_TRIED", most_tried)
    answers = set()
    for rows in ([". . . .", ". . . ."], [". . .", ". 13 .", ". . ."], ["2 . . .", ". . ?? ."]):
        grid = Grid.from_rows(rows, RULES[code])
        walls, every = brute_force(grid), Shadings(grid, 0)
        assert every.further or every.table.bit_count() == len(walls)
        for black, white in changed_marks(grid, frozenset(), frozenset(), 2):
            answer = any(black <= wall and not white & wall for wall in walls)
            assert every.has_solution(black, white) == answer
            answers.add(answer)
    assert answers == {False, True}
