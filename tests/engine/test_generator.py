import itertools
import json
from pathlib import Path
from random import Random

import pytest

from puzzles_app.engine import exact
from puzzles_app.engine.bits import Layout
from puzzles_app.engine.generator import generate, plans
from puzzles_app.engine.generator.canvas import Canvas
from puzzles_app.engine.generator.composing.style import Style
from puzzles_app.engine.generator.families import FAMILIES
from puzzles_app.engine.generator.pictures import OTHER_AXIS, draw, hooked, sketch
from puzzles_app.engine.generator.sorts import Sort
from puzzles_app.engine.generator.standards import Plan, flow, moments
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.levels import DAILY_LEVELS, Level
from puzzles_app.engine.logic import effort, grade
from puzzles_app.engine.rules import is_solved
from puzzles_app.engine.symmetry import is_symmetric

SIDES = {Level.EASY: 6, Level.MEDIUM: 8, Level.HARD: 10, Level.TOUGH: 12}
FEWEST = {Level.EASY: 1, Level.MEDIUM: 2, Level.HARD: 3, Level.TOUGH: 3}
# Any seed would do, but some take ten times as long.
QUICK_SEEDS = {Level.HARD: "0", Level.TOUGH: "1"}


def assert_meets_the_standards(level, grid, solution, rung, idea):
    if level is Level.MIXED:
        assert rung is not Level.EASY and 8 <= grid.width <= 15 and 8 <= grid.height <= 15
    else:
        assert (rung, grid.width, grid.height) == (level, SIDES[level], SIDES[level])
    assert exact.solve(grid) == exact.Verdict(1, solution)
    assert is_solved(grid, solution) and is_symmetric(grid)

    clues = [clue for clue in grid.clues if clue]
    dense, several, giveaways = (0.23, 0.3, 0.25) if level is Level.EASY else (0.18, 0.45, 0.06)
    assert len(clues) / grid.size <= dense
    assert sum(len(clue) > 1 for clue in clues) / len(clues) >= {"even": 0.2, "single": 0}.get(idea, several)
    assert sum(clue in ("0", "7", "8") for clue in clues) <= max(1, giveaways * len(clues))
    assert 0.48 <= len(solution) / grid.size <= 0.62
    rows = grid.shading_rows(solution)
    for y, x in itertools.product(range(grid.height - 3), range(grid.width - 3)):
        assert any("#" in row[x : x + 4] for row in rows[y : y + 4])

    graded = grade(grid)
    when = moments(graded.steps, rung)
    assert graded.rung is rung and len(when) >= FEWEST[rung]
    assert graded.steps[0].technique.rung is Level.EASY
    assert when[0] <= 0.45 and when[-1] >= 0.5
    assert sum(step.is_what_if for step in graded.steps) <= 1
    assert level is not Level.MEDIUM or max(step.ways for step in graded.steps) <= 6
    assert flow(grid, graded.steps) >= 0.75
    layout = Layout(grid.width, grid.height)
    assert level is Level.EASY or not layout.mask(grid.clue_cells) & layout.beside(
        layout.mask(grid.clue_cells)
    )


@pytest.mark.parametrize("level", DAILY_LEVELS)
def test_a_fresh_puzzle_meets_the_standards(level):
    puzzle = generate(level, QUICK_SEEDS.get(level, "new"))
    assert_meets_the_standards(level, puzzle.grid, puzzle.solution, puzzle.rung, puzzle.idea)
    assert puzzle.work == grade(puzzle.grid).work


@pytest.mark.parametrize("level", DAILY_LEVELS)
def test_puzzles_made_earlier_meet_them_at_an_even_effort(level):
    lines = (Path(__file__).parents[1] / "generated.jsonl").read_text().splitlines()
    made = [puzzle for puzzle in map(json.loads, lines) if puzzle["level"] == level]
    grids = [Grid.from_rows(puzzle["grid"]) for puzzle in made]
    for grid, puzzle in zip(grids, made, strict=True):
        assert_meets_the_standards(
            level, grid, shading(puzzle["solution"]), Level(puzzle["rung"]), puzzle["idea"]
        )
    efforts = [effort(grade(grid).steps) for grid in grids]
    assert max(efforts) <= 2 * min(efforts)


def test_any_text_is_a_seed_and_different_seeds_differ():
    seeds = ["", "0", "1", "2026-03-14", "é", "\udcff", "x" * 10_000]
    assert len({generate(Level.EASY, seed).grid for seed in seeds}) == len(seeds)


def test_making_another_puzzle_from_a_tick_changes_neither():
    ticks, inner = itertools.count(), []

    def tick():
        if next(ticks) % 25 == 10 and len(inner) < 3:
            inner.append(generate(Level.EASY, "inner"))

    assert generate(Level.MEDIUM, "outer", tick) == generate(Level.MEDIUM, "outer")
    assert set(inner) == {generate(Level.EASY, "inner")}


def test_a_tick_can_stop_the_search():
    def tick():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        generate(Level.TOUGH, "stopped", tick)


def test_a_puzzle_that_the_exact_solver_does_not_confirm_is_thrown_away(monkeypatch):
    doubted, solve = generate(Level.EASY, "doubt"), exact.solve
    monkeypatch.setattr(
        exact,
        "solve",
        lambda grid, **limits: exact.Verdict(2, doubted.solution) if grid == doubted.grid else solve(grid),
    )
    assert generate(Level.EASY, "doubt").grid != doubted.grid


def test_mixed_varies_in_shape_and_rung():
    drawn = [plans.plan_for(Sort(Level.MIXED), Random(seed)) for seed in range(300)]
    assert {plan.rung for plan in drawn} == {Level.MEDIUM, Level.HARD, Level.TOUGH}
    assert len({(plan.width, plan.height) for plan in drawn}) > 40
    assert all(plan.clues and plan.clues[-1] / (plan.width * plan.height) <= 0.18 for plan in drawn)


@pytest.mark.parametrize(("symmetry", "family"), [(s, family) for s in FAMILIES for family in FAMILIES[s]])
def test_every_family_draws_pictures_in_each_of_its_symmetries(symmetry, family):
    chance, layout, count = Random(0), Layout(12, 12), range(19, 26)
    for drawn in symmetry, OTHER_AXIS.get(symmetry, symmetry):
        canvas = Canvas(12, 12, drawn)
        tries = (draw(canvas, family, count, chance) for _ in range(200))
        points = {divmod(cell, 12) for cell in layout.cells(next(p for p in tries if p.bit_count() in count))}
        assert all(points.issuperset(drawn.images(12, 12, *point)) for point in points)


def test_a_month_of_pictures_does_not_look_alike():
    plan = Plan(10, 10, Level.HARD, range(13, 17), range(1))
    assert len({sketch(plan, Random(day), lambda: None).places for day in range(30)}) >= 27


def test_pictures_are_mostly_turns_and_some_have_clues_in_corners():
    layout = Layout(10, 10)
    drawn = (sketch(plans.USUAL[Level.HARD], Random(day), lambda: None).places for day in range(60))
    pictures = [set(layout.cells(places)) for places in drawn]
    assert sum(cells == {99 - cell for cell in cells} for cells in pictures) >= 50
    assert 8 <= sum(bool(cells & {0, 9, 90, 99}) for cells in pictures) <= 30


def test_style_favours_a_repeat_close_by_and_frowns_on_a_giveaway_at_the_edge():
    layout = Layout(10, 10)
    edge, one, close, far = map(layout.bit, (4, 33, 35, 88))
    style = Style(plans.USUAL[Level.HARD], layout, edge | one | close | far, Random(0))
    assert style.price({close: "23"}, one, "23") < style.price({far: "23"}, one, "23") == 0
    assert style.price({}, edge, "111") > style.price({}, one, "111")
    assert style.rise({one: "3", close: "23"}, {one: "23", close: "23"}) == style.price(
        {close: "23"}, one, "23"
    )


@pytest.mark.parametrize(
    ("rows", "refused"),
    [
        ("#...#.#.# ......... #...#.... ......... #.#...#.# ......... ....#...# ......... #.#.#...#", True),
        ("..#.#.#.. ......... #...#...# ......... #.#...#.# ......... #...#...# ......... ..#.#.#..", False),
        (".#....... ..#.....# ...#...#. ......#.. ......... ..#...... .#...#... #.....#.. .......#.", False),
    ],
    ids=["hooked arms", "a cross", "a pinwheel"],
)
def test_quarter_turns_with_hooked_arms_are_refused(rows, refused):
    layout = Layout(9, 9)
    assert hooked(layout, layout.mask(shading(rows.split()))) is refused
