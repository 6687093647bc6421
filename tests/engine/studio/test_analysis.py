from itertools import chain, combinations, repeat
from random import Random

import pytest

from benchmarks.rigs.stock import generated
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.studio import finishing
from puzzles_app.engine.studio.analysis import analyse, spare_clues
from puzzles_app.engine.studio.drafts import Draft
from puzzles_app.engine.studio.finishing import finish
from puzzles_app.engine.symmetry import Symmetry
from puzzles_app.engine.variations import RULES

from ..brute_force import brute_force

CLUES = ["1", "2", "2", "3", "3", "4", "5", "11", "12", "13", "?", "1?"]


def small_drafts(code, count):
    random = Random(code)
    for _ in range(count):
        width, height = random.choice([(3, 3), (3, 3), (4, 3), (2, 5)])
        cells = ["."] * (width * height)
        for cell in random.sample(range(len(cells)), random.randint(1, 3)):
            cells[cell] = random.choice([*CLUES, "_"])
        rows = [" ".join(cells[start : start + width]) for start in range(0, len(cells), width)]
        yield Draft.from_rows(rows, RULES[code])


def every_solution(draft):
    return [set(wall) for wall in brute_force(draft.grid) if draft.blanks.isdisjoint(wall)]


@pytest.mark.parametrize("code", RULES)
def test_forced_differing_clashing_and_spare_cells_agree_with_brute_force(code):
    verdicts = set()
    for draft in small_drafts(code, 100):
        walls, found = every_solution(draft), analyse(draft, 60)
        assert (found.solutions, found.is_complete) == (min(len(walls), 2), True)
        verdicts.add(found.solutions)
        if not walls:
            assert not every_solution(draft.only(set(found.clash)))
            fewer = combinations(draft.places, len(found.clash) - 1) if found.clash else ()
            assert all(every_solution(draft.only(set(cells))) for cells in fewer)
            continue
        always, ever = set.intersection(*walls), set.union(*walls)
        never = set(range(draft.grid.size)) - draft.places - ever
        assert (set(found.black), set(found.white), set(found.differing)) == (always, never, ever - always)
        if len(walls) == 1:
            spare = [
                c for c in sorted(draft.places) if len(every_solution(draft.only(draft.places - {c}))) == 1
            ]
            assert spare_clues(draft, 60) == spare
    assert verdicts == {0, 1, 2}


def test_of_two_clashes_the_smaller_is_shown():
    # Dropping clues in row order would end with the two that are last.
    draft = Draft(Grid.from_rows(["8 . . . . .", ". . . . . .", ". . 0 . 8 .", ". . . . . ."]))
    assert analyse(draft, 60).clash == (0,)


def test_out_of_time_it_claims_only_what_is_true():
    made = generated("hard")[0]
    found = analyse(Draft(Grid.from_rows(made["grid"])), 0)
    solution = "".join(made["solution"])
    assert (found.solutions, found.is_complete) == (None, False)
    assert {solution[cell] for cell in found.black} <= {"#"}
    assert {solution[cell] for cell in found.white} <= {"."}
    assert spare_clues(Draft(Grid.from_rows(made["grid"])), 0) is None


@pytest.mark.parametrize("code", RULES)
def test_finishing_keeps_the_clues_fills_the_blanks_and_leaves_one_solution(code):
    for draft in small_drafts(code, 25):
        proposal = finish(draft, Symmetry.NONE, 60, tries=3)
        if proposal is None:
            assert not every_solution(draft)
            continue
        assert proposal.is_unique
        assert proposal.clues.keys().isdisjoint(draft.grid.clue_cells)
        assert draft.blanks <= proposal.clues.keys()
        assert len(every_solution(draft.with_clues(proposal.clues))) == 1


def test_a_puzzle_that_lost_one_clue_is_finished_with_one():
    for made in generated("hard")[:4]:
        whole = Draft(Grid.from_rows(made["grid"]))
        needed = sorted(whole.places - set(spare_clues(whole, 60)))
        assert len(finish(whole.only(whole.places - {needed[0]}), Symmetry.NONE, 60).clues) == 1


def test_a_search_that_is_hurried_gives_its_first_puzzle(monkeypatch):
    draft = Draft(Grid(6, 6, ("",) * 36))
    clock = chain([0], repeat(30))
    monkeypatch.setattr(finishing, "monotonic", lambda: next(clock))
    hurried = finish(draft, Symmetry.NONE, 60, lambda: True)
    assert hurried.is_unique and len(hurried.clues) > len(finish(draft, Symmetry.NONE, 60, tries=10).clues)


@pytest.mark.parametrize("symmetry", Symmetry)
def test_an_empty_grid_is_finished_in_the_chosen_symmetry(symmetry):
    draft = Draft(Grid(6, 6, ("",) * 36))
    clues = finish(draft, symmetry, 60, tries=10).clues
    assert analyse(draft.with_clues(clues), 60).solutions == 1
    assert all(draft.partners(symmetry, cell) <= clues.keys() for cell in clues)
