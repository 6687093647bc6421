import itertools

import pytest

from puzzles_app.engine.logic import grade
from puzzles_app.models import Puzzle
from puzzles_app.play import pace
from puzzles_app.signals import upkeep_due
from tests import cast
from tests.cast import Visitor
from tests.leaderboard import scenes

pytestmark = pytest.mark.django_db


@pytest.fixture
def solve(clock):
    """Ann solves another puzzle of this much work, and is told her pace."""
    ages = itertools.count()

    def once(seconds, work=100, name="ann", **fields):
        puzzle = scenes.ring(days_ago=next(ages))
        Puzzle.objects.filter(pk=puzzle.pk).update(work=work)
        puzzle.refresh_from_db()
        clock.shift(1)
        return pace.of(scenes.solve(name, puzzle, seconds, **fields))

    return once


def test_there_is_no_usual_pace_before_three_solves(solve):
    paces = [solve(seconds) for seconds in (60, 100, 80, 50, 55)]
    assert [(each["usual"], each["needed"], each["is_best"]) for each in paces] == [
        *((None, 3, False), (None, 2, False), (None, 1, False)),
        *((80, 0, True), (70, 0, False)),
    ]


def test_earlier_times_are_scaled_by_work_and_unlike_puzzles_are_left_out(solve):
    for seconds, work in ((80, 80), (120, 120), (140, 140), (10, 60), (999, 160)):
        solve(seconds, work)
    assert solve(90) == {"usual": 100, "solves": 3, "needed": 0, "is_best": True}


@pytest.mark.parametrize(
    "fields",
    [
        {"hints": 1},
        {"gave_up": True},
        {"on_paper": True},
        {"time_known": False},
        {"is_first": False},
        {"ms": 900},
    ],
    ids=str,
)
def test_a_time_with_help_or_doubt_is_neither_judged_nor_a_standard(solve, fields):
    assert solve(60, **fields) is None
    assert solve(60)["solves"] == 0


def test_the_pace_is_the_players_own_and_of_late(solve):
    for seconds in [500] * 21 + [50] * 11:
        solve(seconds)
    assert solve(50)["usual"] == 50
    assert solve(50, name="bob")["solves"] == 0


def test_upkeep_weighs_a_puzzle_that_was_stored_without_its_work(clock):
    puzzle, ann = cast.publish("medium"), Visitor("ann")
    scenes.play(ann, puzzle, clock, 60)
    assert ann.state["result"]["pace"] is None
    upkeep_due.send(None)
    assert Puzzle.objects.get(pk=puzzle.pk).work == grade(puzzle.grid).work > 0
    assert ann.open(puzzle)["result"]["pace"]["needed"] == 3
