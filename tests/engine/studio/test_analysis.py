from itertools import combinations

import pytest

from benchmarks.rigs.stock import generated
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.studio.analysis import analyse, spare_clues
from puzzles_app.engine.studio.drafts import Draft
from puzzles_app.engine.variations import RULES

from .small_drafts import every_solution, small_drafts


@pytest.mark.parametrize("code", RULES)
def test_forced_differing_clashing_and_spare_cells_agree_with_brute_force(code):
    verdicts = set()
    for draft in small_drafts(code, 100):
        walls, found = every_solution(draft), analyse(draft, 60)
        assert (found.solutions, found.is_complete) == (min(len(walls), 2), True)
        verdicts.add((found.solutions, bool(draft.locks)))
        if not walls:
            assert not every_solution(draft.only(set(found.clash)))
            fewer = combinations(draft.places | draft.locks, len(found.clash) - 1) if found.clash else ()
            assert all(every_solution(draft.only(set(cells))) for cells in fewer)
            continue
        always, ever = set.intersection(*walls), set.union(*walls)
        never = set(range(draft.grid.size)) - draft.places - ever
        assert (set(found.black), set(found.white), set(found.differing)) == (always, never, ever - always)
        assert found.needs_locks == (len(walls) == 1 < len(every_solution(draft.unlocked)))
        if len(walls) == 1 and not draft.locks:
            spare = [
                c for c in sorted(draft.places) if len(every_solution(draft.only(draft.places - {c}))) == 1
            ]
            assert spare_clues(draft, 60) == spare
    assert len(verdicts) == 6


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
