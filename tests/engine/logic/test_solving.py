"""The logic solver as a whole: it grades, its quick forms match the slow, and it stops when told to."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles_app.engine.bits import each_bit
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.levels import Level
from puzzles_app.engine.logic import OutOfTime, grade, late_rows, solving
from puzzles_app.engine.logic.board import Position
from puzzles_app.engine.logic.easy import FINDERS, settle, sweep
from puzzles_app.engine.logic.tough import ROUNDS, refuted
from puzzles_app.engine.rules import breaches
from puzzles_app.engine.variations import RULES

from ..corpus import needs_corpus, published
from ..drawings import drawn, next_step, stored
from .small import position_of, random_position


def slow_round(position):
    marks = position.marks
    for find in FINDERS:
        for finding in find(position):
            marks |= finding.marks
    return Position(position.board, marks)


def is_broken(position):
    return bool(position.marks & position.marks >> position.board.shift) or any(position.faults())


@settings(max_examples=300)
@given(st.integers(0, 2**32), st.sampled_from(list(RULES.values())), st.integers(0, 15))
def test_quick_rounds_do_exactly_what_the_easy_techniques_do(seed, rules, stray):
    grid, black, white = random_position(random.Random(seed), rules)
    position = position_of(grid, black | {stray % grid.size} - white - set(grid.clue_cells), white)
    fresh = position.layout.all
    while after := sweep(position.board, position.marks, fresh):
        assert not is_broken(position)
        assert after[0] == slow_round(position).marks
        if after[0] == position.marks:
            return
        position, fresh = Position(position.board, after[0]), after[1]
    assert is_broken(position) or is_broken(slow_round(position))


@settings(max_examples=300)
@given(st.integers(0, 2**32), st.sampled_from(list(RULES.values())), st.integers(0, 15))
def test_settling_in_any_order_ends_where_the_rounds_do(seed, rules, stray):
    grid, black, white = random_position(random.Random(seed), rules)
    start = end = position_of(grid, black | {stray % grid.size} - white - set(grid.clue_cells), white)
    while not is_broken(end) and (after := slow_round(end)).marks != end.marks:
        end = after
    assert settle(start.board, start.marks, start.layout.all) == (0 if is_broken(end) else end.marks)


@pytest.mark.parametrize("index", range(3))
def test_a_what_if_gets_four_rounds_and_no_more(index):
    grid, _, _ = stored(Level.TOUGH)[index]
    steps = list(itertools.takewhile(lambda step: step.technique.rung is not Level.TOUGH, grade(grid).steps))
    black, white = ({cell for step in steps for cell in getattr(step, side)} for side in ("black", "white"))
    position = position_of(grid, black, white)
    for supposed in each_bit(position.grey | position.grey << position.board.shift):
        line = Position(position.board, position.marks | supposed)
        for _ in range(ROUNDS):
            line = line if is_broken(line) else slow_round(line)
        assert bool(refuted(position, supposed)) == is_broken(line)
    assert ROUNDS == 4


@pytest.mark.parametrize(
    "rows",
    [["8 ."], ["55 . .", ". . ."], ["0"], ["0 .", ". ."], ["1 . 0 . 1"], ["3 . .", ". . .", ". . 0"], ["9"]],
)
def test_a_grid_with_no_solution_has_no_rung(rows):
    assert grade(Grid.from_rows(rows)).rung is None


def test_an_ambiguous_grid_has_no_rung_but_keeps_its_steps():
    graded = grade(Grid.from_rows(["3 . .", ". . .", ". . ."]))
    assert graded.rung is None
    assert graded.steps[0].black == (1, 3, 4)


def test_a_single_cell_is_its_own_wall():
    assert grade(Grid.from_rows(["."])).rung is Level.EASY


@pytest.mark.parametrize("drawing", ["# #\n# #", "# o #", "1 #\n# .", "o o", "# . o . #"])
def test_marks_that_break_a_rule_lead_nowhere(drawing):
    grid, black, white, *_ = drawn(drawing)
    assert any(breaches(grid, black, white))
    assert next_step(grid, black, white) is None


def test_marks_that_clash_lead_nowhere():
    grid = Grid.from_rows(["3 .", ". ."])
    assert next_step(grid, {0}, set()) is None
    assert next_step(grid, {1}, {1}) is None


def test_an_empty_50x50_ends_without_a_step():
    assert grade(Grid(50, 50, ("",) * 2500)).steps == ()


def test_the_clock_is_read_all_through_and_ends_the_solve(monkeypatch):
    clock = itertools.count()
    monkeypatch.setattr(solving, "monotonic", lambda: next(clock))
    with pytest.raises(OutOfTime):
        grade(Grid(50, 50, ("",) * 2500), seconds=1000)
    assert next(clock) == 1001


def test_late_rows_are_those_settled_last():
    for grid, _, _ in stored(Level.HARD):
        steps = grade(grid).steps
        last = {cell // 10: index for index, step in enumerate(steps) for cell in step.black + step.white}
        rows = late_rows(grid)
        assert len(rows) == 4 and list(rows) == sorted(set(rows))
        assert min(last[row] for row in rows) >= max(last[row] for row in last if row not in rows)


def test_late_rows_of_a_low_or_unsolved_grid():
    assert late_rows(Grid.from_rows(["3 .", ". ."])) == (0, 1)
    assert late_rows(Grid.from_rows([". 0 .", ". . .", ". . .", ". . ."]), 2) == (2, 3)


def test_a_grade_goes_no_higher_than_it_is_asked_to():
    grid, _, _ = stored(Level.TOUGH)[0]
    assert (grade(grid, top=Level.HARD).rung, grade(grid, top=Level.TOUGH).rung) == (None, Level.TOUGH)


@needs_corpus
def test_every_step_on_published_puzzles_is_right_and_most_need_no_expert():
    finished = []
    for puzzle in published()[::4]:
        graded, solution = grade(Grid.from_rows(puzzle["grid"]), top=Level.TOUGH), shading(puzzle["solution"])
        assert all(
            solution.issuperset(step.black) and solution.isdisjoint(step.white) for step in graded.steps
        )
        finished.append(graded.rung is not None)
    assert sum(finished) > 0.8 * len(finished)
