"""Ideas, variations, Giants and what a new puzzle must avoid."""

from collections import Counter
from dataclasses import replace
from itertools import islice, repeat
from random import Random

import pytest

from benchmarks.quality import has_number_theme
from puzzles_app.engine import exact, generator, language
from puzzles_app.engine.generator import generate, ideas, plans
from puzzles_app.engine.grid import Grid, question_rule, shading
from puzzles_app.engine.hints import hint
from puzzles_app.engine.levels import DAILY_LEVELS, Level
from puzzles_app.engine.logic import grade
from puzzles_app.engine.rules import is_solved
from puzzles_app.engine.symmetry import fingerprint, is_symmetric, layout_key
from puzzles_app.engine.variations import CLASSIC, RULES, VARIATIONS


def clues(grid):
    return [clue for clue in grid.clues if clue]


def twins(grid):
    return has_number_theme(grid) and len(set(clues(grid))) <= len(clues(grid)) - 3


CLAIMS = {
    "twins": twins,
    "one-clue-often": lambda grid: max(Counter(clues(grid)).values()) >= 0.4 * len(clues(grid)),
    "few-kinds": lambda grid: len(set(clues(grid))) <= 5,
    "counting": lambda grid: clues(grid)[0] == "1" and set("234") <= set(clues(grid)),
    "odd": lambda grid: set("".join(grid.clues)) <= set("1357"),
    "even": lambda grid: set("".join(grid.clues)) <= set("2468"),
    "single": lambda grid: max(map(len, clues(grid))) == 1,
    "small": lambda grid: set("".join(grid.clues)) <= set("123"),
    "no-ones": lambda grid: "1" not in "".join(grid.clues),
    "several": lambda grid: min(map(len, clues(grid))) > 1,
    "long-clues": lambda grid: sum(len(clue) > 2 for clue in clues(grid)) >= 3,
    "unknowns": lambda grid: sum("?" in clue for clue in clues(grid)) >= 2 and question_rule(grid),
    "empty-middle": lambda grid: all(row.split()[2:6] == ["."] * 4 for row in grid.rows()[2:6]),
}
# Any seed would do, but some take ten times as long.
QUICK_SEEDS = {"twins": "2", "no-ones": "1", "yin-yang-medium": "1", "yin-yang-hard": "10"} | dict.fromkeys(
    ("one-clue-often", "even", "several", "sparse", "line-medium", "line-hard"), "0"
)


def built_around(monkeypatch, *chosen, level=Level.MEDIUM, rules=CLASSIC):
    monkeypatch.setattr(generator, "ideas_for", lambda *_: iter([*chosen, *repeat(chosen[-1], 20)]))
    return generate(level, QUICK_SEEDS.get(chosen[-1].code, "idea"), rules=rules)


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
    plan, blank = ideas.IDEAS["long-way"].change(plans.DAILY[Level.MEDIUM], Random(0)), Grid(7, 7, ("",) * 49)
    snake = shading(["#######", "......#", "#######", "#......", "#######", "......#", "#######"])
    comb = shading(["#######", "#......"] * 3 + ["#######"])
    assert not plan.shortfall(blank, snake, ()) and plan.shortfall(blank, comb, ())


def test_an_idea_that_cannot_be_met_makes_way_for_another(monkeypatch):
    monkeypatch.setattr(generator, "THEME_TRIES", 3)
    zeros = ideas.Idea("zeros", "", lambda plan, random: replace(plan, theme=frozenset("0")))
    assert built_around(monkeypatch, zeros, ideas.IDEAS["small"]).idea == "small"


def drawn(level, rules=CLASSIC, avoid=()):
    plan = plans.plan_for(level, Random(0), rules)
    return set(islice(plans.ideas_for(level, plan, avoid, Random(1)), 2000))


def test_every_idea_is_drawn_somewhere_and_harder_levels_always_have_one():
    everywhere = [drawn(level, rules) for level in DAILY_LEVELS for rules in RULES.values()]
    assert set().union(*everywhere) == {None, *ideas.IDEAS.values()}
    assert not any(None in drawn(level) for level in (Level.HARD, Level.TOUGH, Level.MIXED))


def test_ideas_to_avoid_are_not_drawn():
    assert drawn(Level.HARD) - drawn(Level.HARD, avoid={"sparse"}) == {ideas.IDEAS["sparse"]}
    assert drawn(Level.HARD, avoid=set(ideas.IDEAS)) == {None}


def test_layouts_to_avoid_are_not_used():
    layouts = set()
    for _ in range(12):
        layouts.add(layout_key(generate(Level.EASY, "same", avoid_layouts=layouts).grid))
    assert len(layouts) == 12


def test_a_layout_ignores_numbers_and_turns_but_a_fingerprint_tells_rules_apart():
    grid = Grid.from_rows(["1 . .", ". . 3"])
    assert layout_key(grid) == layout_key(Grid.from_rows([". 2", ". .", "4 ."], RULES["pata"]))
    assert layout_key(grid) != layout_key(Grid.from_rows(["1 . .", ". 3 ."]))
    assert len({fingerprint(replace(grid, rules=rules)) for rules in RULES.values()}) == len(RULES)


def test_titles_are_translated_and_those_of_logic_spoil(monkeypatch):
    monkeypatch.setattr(language._translator, "gettext", str.upper)
    assert [ideas.title(code) for code in ("odd", "", None)] == ["ONLY ODD NUMBERS", "", ""]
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
    puzzle = generate(Level.HARD, "any0", giant=True)
    assert (puzzle.grid.width, puzzle.grid.height, grade(puzzle.grid).rung) == (17, 17, Level.HARD)
    assert is_solved(puzzle.grid, puzzle.solution) and puzzle.idea


def test_an_expert_is_beyond_tough():
    assert grade(generate(Level.EXPERT, "0").grid).rung is Level.EXPERT
