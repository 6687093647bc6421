from random import Random

import pytest

from benchmarks.rigs.stock import generated
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.engine.studio.drafts import Draft
from puzzles_app.engine.studio.lookalikes import Lookalikes, near_copies

from ..corpus import needs_corpus, published

GRIDS = {
    f"{level}-{n}": Grid.from_rows(made["grid"])
    for level in DAILY_LEVELS
    for n, made in enumerate(generated(level))
}


@pytest.fixture(scope="module")
def index():
    index = Lookalikes()
    for name, grid in GRIDS.items():
        index.add(name, grid.clue_rows())
    return index


def turned(grid):
    return Grid.from_rows(
        [" ".join(column) for column in zip(*map(str.split, grid.rows()[::-1]), strict=True)]
    )


def framed(grid):
    return Grid.from_rows([f". . {row} 0" for row in [". " * grid.width, *grid.rows()]])


def changed(grid):
    return Draft(grid).with_clues({grid.clue_cells[0]: "???"}).grid


def vague(grid, count=3):
    return Draft(grid).with_clues({cell: grid.clues[cell][1:] + "?" for cell in grid.clue_cells[:count]}).grid


def thinned(grid):
    cells = grid.clue_cells
    return Draft(grid).only(set(Random(0).sample(cells, len(cells) - len(cells) // 4))).grid


@pytest.mark.parametrize(
    "disguise", [turned, framed, changed, thinned, lambda grid: framed(turned(changed(grid)))]
)
def test_a_disguised_copy_is_found_and_no_other_grid(index, disguise):
    assert {name: index.of(disguise(grid)) for name, grid in GRIDS.items()} == {
        name: {name} for name in GRIDS
    }


@pytest.mark.parametrize(
    "disguise", [vague, lambda grid: framed(turned(vague(grid))), lambda grid: turned(vague(grid, 99))]
)
def test_a_clue_with_a_question_mark_matches_any_clue_that_it_fits(index, disguise):
    grids = {name: grid for name, grid in GRIDS.items() if "0" not in grid.clues}
    assert [name for name, grid in grids.items() if name not in index.of(disguise(grid))] == []


def test_a_question_mark_matches_no_clue_that_it_does_not_fit_and_works_both_ways(index):
    grid = GRIDS["easy-0"]
    longer = Draft(grid).with_clues({cell: grid.clues[cell] + "?" for cell in grid.clue_cells}).grid
    assert index.of(longer) == set()
    others = {"same": turned(grid), "part": thinned(grid), "unfit": longer, "other": GRIDS["easy-1"]}
    assert near_copies([vague(grid, 2)], {name: "\n".join(each.rows()) for name, each in others.items()}) == [
        "same",
        "part",
    ]


def test_half_of_a_large_grid_is_found(index):
    grid = GRIDS["tough-0"]
    assert index.of(Grid.from_rows(grid.rows()[: grid.height // 2])) == {"tough-0"}


@needs_corpus
def test_no_published_puzzle_is_taken_for_one_of_ours(index):
    assert [each["id"] for each in published() if index.of(Grid.from_rows(each["grid"]))] == []
