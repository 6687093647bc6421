"""Ideas, variations, Giants and what a new puzzle must avoid."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from puzzles_app.engine import exact, generator, language
from puzzles_app.engine.generator import generate, ideas, plans, solve_ideas
from puzzles_app.engine.generator.choosing import IN_THE_SOLVE, choose_idea
from puzzles_app.engine.generator.sorts import GIANT, Sort
from puzzles_app.engine.generator.standards import opening
from puzzles_app.engine.generator.variety import Used
from puzzles_app.engine.grid import Grid, question_rule, shading
from puzzles_app.engine.hints import hint
from puzzles_app.engine.levels import DAILY_LEVELS, Level
from puzzles_app.engine.logic import grade
from puzzles_app.engine.rules import is_solved
from puzzles_app.engine.symmetry import fingerprint, is_symmetric, layout_key
from puzzles_app.engine.variations import CLASSIC, RULES, VARIATIONS


def clues(grid):
    return [clue for clue in grid.clues if clue]


def places_of(grid, clue):
    return [divmod(cell, grid.width) for cell in grid.clue_cells if grid.clues[cell] == clue]


def figures(grid):
    """The places of each clue that stands at least four times."""
    return [places for clue in set(clues(grid)) if len(places := places_of(grid, clue)) >= 4]


def on_edge(grid):
    return [grid.clues[cell] for cell in grid.clue_cells if grid.outside(cell)]


def is_line(places):
    return len({(v - y, u - x) for (y, x), (v, u) in pairwise(places)}) == 1


def is_in_the_middle(places):
    return all(3 <= y <= 6 and 3 <= x <= 6 for y, x in places) and {(x, 9 - y) for y, x in places} == set(
        places
    )


FIGURES = {
    "corners": lambda grid: [(0, 0), (0, 9), (9, 0), (9, 9)] in figures(grid),
    "sides": lambda grid: (
        len(on_edge(grid)) == 4 == clues(grid).count(on_edge(grid)[0]) and len(set(on_edge(grid))) == 1
    ),
    "middle": lambda grid: any(map(is_in_the_middle, figures(grid))),
    "file": lambda grid: any(map(is_line, figures(grid))),
    "counting": lambda grid: (
        on_edge(grid) == [clue for clue in clues(grid) if clue in "1234" and len(clue) == 1] == [*"1234"]
    ),
    "teens": lambda grid: (
        [clue for clue in clues(grid) if clue in ("11", "12", "13", "14")] == ["11", "12", "13", "14"]
    ),
}
CLAIMS = {
    "all-different": lambda grid: len(set(clues(grid))) == len(clues(grid)),
    "odd": lambda grid: set("".join(grid.clues)) <= set("1357"),
    "even": lambda grid: set("".join(grid.clues)) <= set("2468"),
    "single": lambda grid: max(map(len, clues(grid))) == 1,
    "small": lambda grid: set("".join(grid.clues)) <= set("123"),
    "no-ones": lambda grid: "1" not in "".join(grid.clues),
    "several": lambda grid: min(map(len, clues(grid))) > 1,
    "unknowns": lambda grid: sum("?" in clue for clue in clues(grid)) >= 2 and question_rule(grid),
    "empty-middle": lambda grid: all(row.split()[2:6] == ["."] * 4 for row in grid.rows()[2:6]),
}
# Any seed would do, but some take ten times as long.
QUICK_SEEDS = {}


def built_around(monkeypatch, *chosen, level=Level.MEDIUM, rules=CLASSIC):
    def choose(sort, plan, avoid, tried, random):
        idea = chosen[min(tried, len(chosen) - 1)]
        return idea, replace(idea.change(plan, random), shortfalls=(idea.shortfall,) * bool(idea.shortfall))

    monkeypatch.setattr(generator, "choose_idea", choose)
    return generate(level, QUICK_SEEDS.get(chosen[-1].code, "idea"), rules=rules)


@pytest.mark.parametrize("code", FIGURES)
def test_a_figure_has_its_clues_in_every_place_and_nowhere_else(monkeypatch, code):
    grid = built_around(monkeypatch, ideas.IDEAS[code], level=Level.HARD).grid
    assert FIGURES[code](grid), grid.rows()


@pytest.mark.parametrize("code", CLAIMS)
def test_a_puzzle_is_what_its_idea_says(monkeypatch, code):
    puzzle = built_around(monkeypatch, ideas.IDEAS[code])
    assert puzzle.idea == code
    assert CLAIMS[code](puzzle.grid), puzzle.grid.rows()


def test_a_pata_can_have_only_1s_and_2s(monkeypatch):
    puzzle = built_around(monkeypatch, ideas.IDEAS["ones-and-twos"], rules=RULES["pata"])
    assert puzzle.idea == "ones-and-twos" and set("".join(puzzle.grid.clues)) == set("12")


def test_a_sparse_hard_has_twelve_clues_at_most(monkeypatch):
    puzzle = built_around(monkeypatch, ideas.IDEAS["sparse"], level=Level.HARD)
    assert len(clues(puzzle.grid)) <= 12 and grade(puzzle.grid).rung is Level.HARD


def test_a_single_break_in_leaves_one_clue_to_start_from(monkeypatch):
    grid = built_around(monkeypatch, ideas.IDEAS["break-in"]).grid

    def decides_a_cell(cell):
        free = [
            place for place, near in enumerate(grid.ring(cell)) if near is not None and not grid.clues[near]
        ]
        return any(len({ring >> place & 1 for ring in grid.rings(cell)}) == 1 for place in free)

    assert sum(map(decides_a_cell, grid.clue_cells)) == 1


def test_only_a_winding_wall_goes_the_long_way():
    blank = Grid(7, 7, ("",) * 49)
    snake = shading(["#######", "......#", "#######", "#......", "#######", "......#", "#######"])
    comb = shading(["#######", "#......"] * 3 + ["#######"])
    assert not solve_ideas.long_way(blank, snake, ()) and solve_ideas.long_way(blank, comb, ())


def test_an_idea_that_cannot_be_met_makes_way_for_another(monkeypatch):
    monkeypatch.setattr(generator, "THEME_TRIES", 3)
    zeros = ideas.Idea("zeros", "", lambda plan, random: replace(plan, theme=frozenset("0")))
    assert built_around(monkeypatch, zeros, ideas.IDEAS["small"]).idea == "small"


def drawn(sort, avoid=()):
    plan = plans.plan_for(sort, Random(0))
    choices = [choose_idea(sort, plan, avoid, 0, Random(seed)) for seed in range(500)]
    in_solve = {shortfall for _, plan in choices for shortfall in plan.shortfalls}
    named = {idea and idea.code for idea, _ in choices if idea is not IN_THE_SOLVE}
    return named | {code for code, idea in ideas.IDEAS.items() if idea.shortfall in in_solve}


def test_every_idea_is_drawn_somewhere_and_harder_levels_always_have_one():
    everywhere = [drawn(Sort(level, rules)) for level in DAILY_LEVELS for rules in RULES.values()]
    assert set().union(*everywhere) == {None, *ideas.IDEAS}
    assert not any(None in drawn(Sort(level)) for level in (Level.HARD, Level.TOUGH, Level.MIXED))


def test_ideas_to_avoid_are_not_drawn():
    hard = Sort(Level.HARD)
    assert drawn(hard) - drawn(hard, avoid={"sparse", "echo"}) == {"sparse", "echo"}
    assert drawn(hard, avoid=set(ideas.IDEAS)) == {None}


def test_a_puzzle_is_named_for_an_idea_that_its_solve_has():
    plain = frozenset(code for code in ideas.IDEAS if not ideas.spoils(code))
    puzzle = generate(Level.HARD, "solve", avoid=Used(ideas=plain | {"long-way", "echo"}))
    steps = grade(puzzle.grid).steps
    assert puzzle.idea not in {*plain, "long-way", "echo"}
    assert not ideas.IDEAS[puzzle.idea].shortfall(puzzle.grid, puzzle.solution, steps)
    assert 0.08 <= opening(steps) <= 0.15


@pytest.mark.parametrize("code", ["twins", "one-clue-often", "few-kinds", "same-sum", "threes", "long-clues"])
def test_an_idea_that_only_stored_puzzles_have_keeps_a_title(code):
    assert ideas.title(code) and not ideas.spoils(code)


def test_layouts_to_avoid_are_not_used():
    layouts = set()
    for _ in range(12):
        layouts.add(layout_key(generate(Level.EASY, "same", avoid=Used(frozenset(layouts))).grid))
    assert len(layouts) == 12


def test_a_layout_ignores_numbers_and_turns_but_a_fingerprint_tells_rules_apart():
    grid = Grid.from_rows(["1 . .", ". . 3"])
    assert layout_key(grid) == layout_key(Grid.from_rows([". 2", ". .", "4 ."], RULES["pata"]))
    assert layout_key(grid) != layout_key(Grid.from_rows(["1 . .", ". 3 ."]))
    assert len({fingerprint(replace(grid, rules=rules)) for rules in RULES.values()}) == len(RULES)


def test_titles_are_translated_and_those_of_logic_spoil(monkeypatch):
    monkeypatch.setattr(language._translator, "gettext", str.upper)
    assert [ideas.title(code) for code in ("odd", "", None)] == ["AGAINST THE ODDS", "", ""]
    assert [ideas.spoils(code) for code in ("break-in", "twins", None)] == [True, False, False]


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM, Level.HARD])
@pytest.mark.parametrize("rules", VARIATIONS, ids=lambda rules: rules.code)
def test_a_variation_is_unique_finished_by_hints_and_needs_its_rule(rules, level):
    puzzle = generate(level, QUICK_SEEDS.get(f"{rules.code}-{level}", "new"), rules=rules)
    grid, only = puzzle.grid, exact.Verdict(1, puzzle.solution)
    assert grid.rules == rules and is_symmetric(grid) and grade(grid).rung is level
    assert exact.solve(grid) == only != exact.solve(replace(grid, rules=CLASSIC))
    black, white = set(), set()
    while given := hint(grid, black, white):
        assert given.technique != "Reveal"
        black |= set(given.black)
        white |= set(given.white)
    assert black == puzzle.solution


def test_a_giant_is_a_hard_puzzle_of_17_by_17():
    puzzle = generate(Level.HARD, "any0", size=GIANT)
    assert (puzzle.grid.width, puzzle.grid.height, grade(puzzle.grid).rung) == (17, 17, Level.HARD)
    assert is_solved(puzzle.grid, puzzle.solution) and puzzle.idea


def test_an_expert_is_beyond_tough():
    assert grade(generate(Level.EXPERT, "0").grid).rung is Level.EXPERT
