from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from puzzles_app.engine.generator.ideas import IDEAS, spoils
from puzzles_app.engine.generator.plans import plan_for
from puzzles_app.engine.generator.sorts import Sort
from puzzles_app.engine.generator.variety import Used
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.levels import Level

GRID = Grid.from_rows(["1 ."])


def made(idea=None, rung=Level.HARD):
    return SimpleNamespace(grid=GRID, idea=idea, rung=rung)


@pytest.mark.parametrize(
    ("days", "is_used"),
    [
        ([-1], True),
        ([1], True),
        ([-2], False),
        ([-13, -5], True),
        ([-14, -5], False),
        ([-6, 7], True),
        ([-7, 7], False),
    ],
)
def test_an_idea_comes_twice_in_14_days_at_most_and_never_two_days_running(days, is_used):
    assert ("odd" in Used.around(Level.HARD, dict.fromkeys(days, made("odd"))).ideas) == is_used


@pytest.mark.parametrize("level", [Level.HARD, Level.TOUGH])
def test_a_third_have_an_idea_in_the_solve_even_if_others_are_always_tried_first(level):
    series = []
    for _ in range(60):
        used = Used.after(level, series)
        series.append(made(next(code for code in IDEAS if code not in used.ideas)))
    assert sum(spoils(each.idea) for each in series) == 20


def test_the_levels_of_mixed_come_about_equally_in_every_week():
    series = []
    for day in range(90):
        series.append(
            made(rung=plan_for(Sort(Level.MIXED), Random(day), Used.after(Level.MIXED, series).rungs).rung)
        )
    weeks = [Counter(each.rung for each in series[day : day + 7]) for day in range(84)]
    assert all(len(week) == 3 and max(week.values()) == 3 for week in weeks)


def test_the_days_around_never_rule_out_every_level_of_mixed():
    rungs = [Level.MEDIUM] * 3 + [Level.HARD] * 3 + [Level.TOUGH] * 3
    near = {day: made(rung=rung) for day, rung in zip([-6, -5, -4, -2, -1, 1, 3, 4, 5], rungs, strict=True)}
    assert Used.around(Level.MIXED, near).rungs == set()
    del near[5]
    assert Used.around(Level.MIXED, near).rungs == {Level.MEDIUM, Level.HARD}
