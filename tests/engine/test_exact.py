import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations_with_replacement, count

import pytest

from puzzles_app.engine.bits import Layout
from puzzles_app.engine.clues import rings
from puzzles_app.engine.exact import Verdict, allowance, solutions, solve
from puzzles_app.engine.exact.clauses import _ring_clauses
from puzzles_app.engine.exact.forced import Start
from puzzles_app.engine.exact.search import walls
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.rules import is_solved
from puzzles_app.engine.variations import RULES

from .brute_force import brute_force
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


def random_grid(chance, rules):
    """Clues read off a shading, which often keeps the other rules; some are then blurred or changed."""
    width = chance.randint(1, 5)
    height = chance.randint(1, min(6, 12 // width))
    blank = Grid(width, height, ("",) * (width * height), rules)
    places = chance.sample(range(blank.size), min(blank.size, chance.randint(blank.size // 5, 3)))
    for _ in range(chance.choice((1, 20))):
        black = {cell for cell in range(blank.size) if cell not in places and chance.random() < 0.65}
        if is_solved(blank, black):
            break
    clues = list(blank.clues)
    for cell in places:
        clue = chance.choice(rules.clues(blank.ring_of(cell, black), blank.outside(cell)))
        clues[cell] = chance.choices([clue, clue[:-1] + "?", chance.choice(POSSIBLE)], [15, 4, 2])[0]
    return replace(blank, clues=tuple(clues))


@pytest.mark.parametrize("code", RULES)
def test_solver_and_checker_agree_with_brute_force_on_random_small_grids(code):
    chance = random.Random(1)
    seen = Counter()
    for _ in range(300):
        grid = random_grid(chance, RULES[code])
        expected = brute_force(grid)
        assert Counter(solutions(grid)) == Counter(expected), grid.rows()
        verdict = solve(grid)
        assert verdict.solutions == min(len(expected), 2), grid.rows()
        assert verdict.solution in (expected or {None}), grid.rows()
        for solution in list(expected)[:3]:
            for near in [solution, *(solution ^ {cell} for cell in range(grid.size))]:
                assert is_solved(grid, near) == (near in expected), (grid.rows(), near)
        seen[verdict.solutions] += 1
    assert min(seen[0], seen[1], seen[2]) > 30


@pytest.mark.parametrize("code", RULES)
def test_given_cells_keep_just_the_solutions_that_have_them(code):
    chance = random.Random(2)
    for _ in range(60):
        grid = random_grid(chance, RULES[code])
        black, white = {chance.randrange(grid.size)}, {chance.randrange(grid.size)}
        kept = {wall for wall in solutions(grid) if black <= wall and not white & wall}
        assert set(solutions(grid, black=black, white=white)) == kept, grid.rows()


@pytest.mark.parametrize(
    ("code", "black"),
    [("classic", "##.. ##.."), ("classic", "#.#. ...."), ("line", "#### ...."), ("yin-yang", "#... #...")],
)
def test_a_settled_grid_is_still_held_to_the_rules(code, black):
    layout = Layout(4, 2)
    start = Start(layout.mask(shading(black.split())), 0, [], RULES[code], {})
    assert not list(walls(layout, start, allowance.Allowance(None, None)))


def test_a_clues_clauses_allow_its_rings_and_no_others():
    for clue in POSSIBLE:
        clauses = _ring_clauses(RULES["classic"], clue, 0)
        allowed = [
            ring for ring in range(256) if all(ring & black or ~ring & white for black, white in clauses)
        ]
        assert tuple(allowed) == rings(clue), clue


@pytest.mark.parametrize(
    ("rows", "expected"),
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
def test_edge_cases(rows, expected):
    assert solve(Grid.from_rows(rows)).solutions == expected


@needs_corpus
@pytest.mark.parametrize(("name", "code"), [("published", "classic"), ("yin-yang", "yin-yang")])
def test_gives_each_published_solution_and_only_it(name, code):
    for puzzle in published(name):
        grid, solution = Grid.from_rows(puzzle["grid"], RULES[code]), shading(puzzle["solution"])
        assert solve(grid) == Verdict(1, solution) and is_solved(grid, solution), puzzle["id"]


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
