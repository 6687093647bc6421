from itertools import chain, repeat

import pytest

from benchmarks.rigs.stock import generated
from puzzles_app.engine import exact, logic
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.levels import Level
from puzzles_app.engine.studio import finishing
from puzzles_app.engine.studio.analysis import analyse, spare_clues
from puzzles_app.engine.studio.drafts import Draft
from puzzles_app.engine.studio.finishing import Goal, finish
from puzzles_app.engine.symmetry import Symmetry
from puzzles_app.engine.variations import RULES

from .small_drafts import every_solution, small_drafts

EMPTY = Draft(Grid(10, 10, ("",) * 100))
LETTER = shading(["." * 20, *(f"...{row:.<7}" for row in ("#####", "#", "#", "####", "#", "#", "#####"))])


def finished(goal, **options):
    """The proposal and its grid, once that is seen to be unique, of its level, and to keep the locks."""
    proposal = finish(goal, 60, **options)
    grid = goal.draft.with_clues(proposal.clues).grid
    found = exact.solve(grid)
    assert (proposal.is_unique, found.solutions, logic.grade(grid).rung) == (True, 1, proposal.level)
    assert goal.draft.black <= found.solution and goal.draft.white.isdisjoint(found.solution)
    return proposal, grid, found.solution


@pytest.mark.parametrize("code", RULES)
@pytest.mark.parametrize("level", [None, Level.MEDIUM])
def test_finishing_keeps_clues_and_locks_fills_the_blanks_and_leaves_one_solution(code, level):
    done = 0
    for draft in small_drafts(code, 25):
        proposal = finish(Goal(draft, level=level), 60, tries=3)
        assert (proposal is None) == (not every_solution(draft))
        if proposal and proposal.is_unique:
            done += 1
            assert proposal.clues.keys().isdisjoint({*draft.grid.clue_cells, *draft.black})
            assert draft.blanks <= proposal.clues.keys()
            puzzle = draft.with_clues(proposal.clues)
            assert len(every_solution(puzzle)) == len(every_solution(puzzle.unlocked)) == 1
        elif proposal:
            # Only locks can leave no cell for a clue, and only logic can fall short of the one solution.
            assert draft.locks or level
    assert done


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM, Level.HARD])
def test_a_letter_becomes_a_puzzle_of_its_level_in_the_generators_style(level):
    goal = Goal(EMPTY.locked(LETTER, {34, 35, 36}), Symmetry.HALF_TURN, level)
    proposal, grid, wall = finished(goal)
    assert (proposal.level, proposal.missed) == (level, [])
    assert goal.outcome(proposal.clues, EMPTY.layout.mask(wall), lambda: None) == (level, [])
    assert {99 - cell for cell in grid.clue_cells} == set(grid.clue_cells)


def test_a_wall_that_is_locked_whole_is_kept_and_the_missed_standards_are_named():
    goal = Goal(EMPTY.locked(LETTER, set(range(100)) - LETTER), Symmetry.HALF_TURN, Level.EASY)
    proposal, _, wall = finished(goal, tries=3)
    assert (wall, proposal.level) == (LETTER, Level.EASY)
    assert "Its wall fills too little of the grid, or too much." in proposal.missed


def test_only_the_chosen_clues_are_added_beside_the_setters_own():
    choices = frozenset({"2", "3", "4", "5", "6", "22", "24", "33"})
    goal = Goal(EMPTY.with_clues({11: "13"}), Symmetry.HALF_TURN, Level.MEDIUM, choices)
    proposal, grid, _ = finished(goal)
    assert set(proposal.clues.values()) <= choices
    assert (grid.clues[11], 88 in proposal.clues) == ("13", True)


def test_a_place_is_filled_from_the_choices_even_with_a_clue_that_few_walls_give():
    goal = Goal(Draft.from_rows([". . .", ". _ .", ". . ."], RULES["classic"]), choices=frozenset({"8"}))
    assert finished(goal, tries=3)[0].clues == {4: "8"}


def test_a_puzzle_that_lost_one_clue_is_finished_with_one():
    for made in generated("hard")[:4]:
        whole = Draft(Grid.from_rows(made["grid"]))
        needed = sorted(whole.places - set(spare_clues(whole, 60)))
        assert len(finish(Goal(whole.only(whole.places - {needed[0]})), 60).clues) == 1


def test_a_search_that_is_hurried_gives_its_first_puzzle(monkeypatch):
    goal = Goal(Draft(Grid(5, 7, ("",) * 35)))
    clock = chain([0], repeat(15))
    monkeypatch.setattr(finishing, "monotonic", lambda: next(clock))
    hurried = finish(goal, 60, lambda: True)
    assert hurried.is_unique and len(hurried.clues) > len(finish(goal, 60, tries=10).clues)


@pytest.mark.parametrize("symmetry", Symmetry)
def test_an_empty_grid_is_finished_in_the_chosen_symmetry(symmetry):
    draft = Draft(Grid(6, 6, ("",) * 36))
    clues = finish(Goal(draft, symmetry), 60, tries=10).clues
    assert analyse(draft.with_clues(clues), 60).solutions == 1
    assert all(draft.partners(symmetry, cell) <= clues.keys() for cell in clues)
