from random import Random

import pytest

from benchmarks.rigs.stock import generated
from puzzles_app.engine import logic
from puzzles_app.engine.generator.standards import every_clue
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.levels import RUNGS, Level
from puzzles_app.engine.studio.drafts import Draft
from puzzles_app.engine.studio.progress import reach
from puzzles_app.engine.studio.suggestions import suggest
from puzzles_app.engine.symmetry import Symmetry
from puzzles_app.engine.variations import CLASSIC, RULES

from .small_drafts import every_solution, small_drafts

MADE = generated("hard")[0]
HARD = Draft(Grid.from_rows(MADE["grid"]))


@pytest.mark.parametrize("level", RUNGS)
def test_logic_reaches_what_the_graded_solve_does(level):
    for lost, made in enumerate(generated("hard")[:3] + generated("tough")[:1]):
        whole = Draft(Grid.from_rows(made["grid"]))
        draft = whole.only(whole.places - set(Random(0).sample(sorted(whole.places), lost)))
        steps, found = logic.grade(draft.grid, top=level).steps, reach(draft, level, 60)
        assert set(found.black) == {cell for step in steps for cell in step.black}
        assert set(found.white) == {cell for step in steps for cell in step.white}
        assert found.left == draft.grid.size - len({*found.black, *found.white, *draft.places})
        assert bool(found.stall) == bool(found.left) and {*found.black, *found.white}.isdisjoint(found.stall)


def test_a_stall_says_whether_a_harder_step_or_only_a_clue_would_help():
    medium = reach(HARD, Level.MEDIUM, 60)
    assert (medium.next.rung, medium.is_open) == (Level.HARD, False)
    corner = reach(Draft(Grid.from_rows(["3 . . .", ". . . .", ". . . .", ". . . ."])), Level.EXPERT, 60)
    assert (corner.black, corner.next, corner.is_open) == ((1, 4, 5), None, True)


def test_a_solver_is_not_told_of_locks():
    assert reach(HARD.locked(shading(MADE["solution"]), set()), Level.EASY, 60) == reach(HARD, Level.EASY, 60)


def test_out_of_time_it_says_so():
    assert not reach(HARD, Level.HARD, 0).is_complete
    assert not suggest(HARD, 0, Symmetry.NONE, Level.HARD, ["1"], 0).is_complete


@pytest.mark.parametrize("code", RULES)
def test_suggested_are_the_clues_that_leave_a_solution_and_logic_marks_nothing_false(code):
    choices, count = ["1", "2", "3", "11", "12"], 0
    for draft in small_drafts(code, 14):
        found = suggest(draft, 4, Symmetry.NONE, Level.TOUGH, choices, 60)
        tried = {clue: draft.with_blanks({4}).with_clues({4: clue}) for clue in choices}
        assert {each.clue for each in found.clues} == {
            clue for clue in choices if every_solution(tried[clue])
        }
        for each in found.clues:
            count += 1
            reached = reach(tried[each.clue], Level.TOUGH, 60)
            assert each.left == reached.left
            for wall in every_solution(tried[each.clue].unlocked):
                assert wall.issuperset(reached.black) and wall.isdisjoint(reached.white)
    assert count


def test_suggestions_come_by_what_logic_then_decides():
    cell = min(HARD.places)
    found = suggest(HARD, cell, Symmetry.HALF_TURN, Level.HARD, every_clue(CLASSIC), 60).clues
    before = reach(HARD.with_blanks({cell}), Level.HARD, 60).left
    assert [each.gain for each in found] == sorted((before - each.left for each in found), reverse=True)
    assert (HARD.grid.clues[cell], 0) in [(each.clue, each.left) for each in found]
