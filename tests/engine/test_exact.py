import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations_with_replacement, count

import pytest

from puzzles_app.engine.bits import Layout
from puzzles_app.engine.clues import clue_of, rings
from puzzles_app.engine.exact import Verdict, allowance, solve
from puzzles_app.engine.exact.clauses import _ring_clauses
from puzzles_app.engine.exact.forced import settle
from puzzles_app.engine.exact.search import walls
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.rules import is_solved

from .corpus import needs_corpus, published

SPELLINGS = ("".join(clue) for n in range(1, 5) for clue in combinations_with_replacement("012345678?", n))
POSSIBLE = [clue for clue in SPELLINGS if rings(clue)]

# The rings overlap so loosely that only the joining of the wall can decide this, and that takes very long.
BAFFLING = Grid(
    50,
    50,
    tuple(
        "??" if 0 < x < 49 and 0 < y < 49 and (x + 2 * y) % 5 == 1 else ""
        for y in range(50)
        for x in range(50)
    ),
)


def brute_force(grid):
    """Every solution, from every shading of the cells without a clue."""
    layout = Layout(grid.width, grid.height)
    free = layout.all ^ layout.mask(grid.clue_cells)
    arounds = [
        ([0 if near is None else layout.bit(near) for near in grid.ring(cell)], set(rings(grid.clues[cell])))
        for cell in grid.clue_cells
    ]
    found = set()
    wall = free
    while wall:
        if (
            not layout.squares(wall)
            and layout.flood(wall & -wall, wall) == wall
            and all(sum(1 << i for i, bit in enumerate(bits) if bit & wall) in good for bits, good in arounds)
        ):
            found.add(frozenset(layout.cells(wall)))
        wall = wall - 1 & free
    return found


def random_grid(chance):
    """Clues read off a random shading, which may break other rules; some are then blurred or changed."""
    width = chance.randint(1, 5)
    height = chance.randint(1, min(6, 16 // width))
    blank = Grid(width, height, ("",) * (width * height))
    places = chance.sample(range(blank.size), min(blank.size, chance.randint(blank.size // 5, 4)))
    black = {cell for cell in range(blank.size) if cell not in places and chance.random() < 0.65}
    clues = list(blank.clues)
    for cell in places:
        clue = clue_of(sum(1 << place for place, near in enumerate(blank.ring(cell)) if near in black))
        clues[cell] = chance.choices([clue, clue[:-1] + "?", chance.choice(POSSIBLE)], [15, 4, 1])[0]
    return replace(blank, clues=tuple(clues))


def test_agrees_with_brute_force_on_random_small_grids():
    chance = random.Random(1)
    seen = Counter()
    for _ in range(700):
        grid = random_grid(chance)
        solutions = brute_force(grid)
        verdict = solve(grid)
        assert verdict.solutions == min(len(solutions), 2), grid.rows()
        assert verdict.solution in (solutions or {None}), grid.rows()
        seen[verdict.solutions] += 1
    assert min(seen[0], seen[1], seen[2]) > 70


def test_no_cut_ever_loses_a_solution():
    chance = random.Random(2)
    unlimited = allowance.Allowance(None, None)
    for _ in range(200):
        grid = random_grid(chance)
        layout = Layout(grid.width, grid.height)
        start = settle(grid, layout, unlimited)
        found = [frozenset(layout.cells(wall)) for wall in walls(layout, start, unlimited)] if start else []
        assert Counter(found) == Counter(brute_force(grid)), grid.rows()


def test_a_clues_clauses_allow_its_rings_and_no_others():
    for clue in POSSIBLE:
        clauses = _ring_clauses(clue)
        allowed = [
            ring for ring in range(256) if all(ring & black or ~ring & white for black, white in clauses)
        ]
        assert tuple(allowed) == rings(clue), clue


@pytest.mark.parametrize(
    ("rows", "solutions"),
    [
        (["."], 1),
        (["0"], 0),
        ([". ."], 2),
        ([".", "1"], 1),
        (["0 .", ". ."], 0),
        (["8 .", ". ."], 0),
        ([". 11 ."], 0),
        ([". . .", ". 8 .", ". . ."], 1),
        ([". . .", ". 55 .", ". . ."], 0),
        ([". . .", ". ? .", ". . ."], 2),
        (["0 . . . 0", ". . 0 . ."], 0),
        (["0 . . . 0"], 1),
    ],
)
def test_edge_cases(rows, solutions):
    assert solve(Grid.from_rows(rows)).solutions == solutions


@needs_corpus
def test_gives_each_published_solution_and_only_it():
    for puzzle in published():
        assert solve(Grid.from_rows(puzzle["grid"])) == Verdict(1, shading(puzzle["solution"])), puzzle["id"]


@needs_corpus
def test_a_published_puzzle_with_blurred_clues_keeps_its_solution():
    for puzzle in published():
        grid = Grid.from_rows(puzzle["grid"])
        blurred = replace(grid, clues=tuple(clue if clue in "0" else clue[:-1] + "?" for clue in grid.clues))
        verdict = solve(blurred)
        assert verdict.solutions in (1, 2), puzzle["id"]
        assert is_solved(blurred, verdict.solution)
        assert verdict.solutions == 2 or verdict.solution == shading(puzzle["solution"])


@pytest.mark.parametrize(("width", "height"), [(50, 50), (50, 1), (1, 50)])
def test_an_empty_grid_has_several_solutions(width, height):
    grid = Grid(width, height, ("",) * (width * height))
    verdict = solve(grid)
    assert verdict.solutions == 2
    assert is_solved(grid, verdict.solution)


def test_gives_up_when_the_budget_is_spent():
    assert solve(BAFFLING, budget=2000) == Verdict(None, None)


def test_a_small_budget_never_gives_a_wrong_verdict_and_keeps_what_it_found():
    grid = Grid.from_rows([". . . .", ". 3 . .", ". . . .", ". . . ."])
    verdicts = [solve(grid, budget=budget) for budget in range(30)]
    assert verdicts == [solve(grid, budget=budget) for budget in range(30)]
    assert verdicts[0] == Verdict(None, None)
    assert verdicts[-1].solutions == 2
    assert set(verdicts) == {Verdict(None, None), Verdict(None, verdicts[-1].solution), verdicts[-1]}


def test_gives_up_at_the_first_look_past_the_deadline(monkeypatch):
    clock = count()
    monkeypatch.setattr(allowance, "monotonic", lambda: next(clock))
    assert solve(BAFFLING, budget=None, seconds=500).solutions is None
    assert next(clock) == 501


def test_the_deadline_holds_in_threads():
    with ThreadPoolExecutor(3) as pool:
        verdicts = pool.map(lambda _: solve(BAFFLING, budget=None, seconds=0.2), range(3), timeout=20)
        assert [verdict.solutions for verdict in verdicts] == [None] * 3
