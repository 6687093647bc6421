from datetime import timedelta

import pytest

from puzzles_app.engine.hints import solve_path
from puzzles_app.engine.symmetry import fingerprint
from puzzles_app.models import Attempt, Puzzle, Repeat, TrainingPosition
from puzzles_app.training import own_stalls
from tests import cast
from tests.trainees import Learner

from ..coach.solves import solve_slowly


def test_a_missed_position_comes_back_turned_at_growing_intervals_and_then_no_more(ann, clock):
    ann.train(False)
    rating, last = ann.state["rating"], ann.exercise
    for wait in (1, 3, 7, 21, 60):
        clock.shift(timedelta(wait - 1))
        assert ann.due_today() == 0 and ann.deal("due")["exercise"] is None
        clock.shift(timedelta(1))
        assert ann.due_today() == ann.deal("due")["due"] == 1
        assert ann.exercise.position == last.position and ann.exercise.turn != last.turn
        last = ann.exercise
        assert (ann.answer()["due"], ann.state["rating"]) == (0, rating)
    assert not Repeat.objects.exists()


def test_a_miss_begins_the_intervals_again(ann, clock):
    ann.train(False)
    clock.shift(timedelta(1))
    ann.train(True, mode="due")
    clock.shift(timedelta(3))
    ann.train(False, mode="due")
    clock.shift(timedelta(1))
    assert ann.due_today() == 1


def test_a_due_position_that_is_solved_elsewhere_is_due_no_more(ann, clock):
    ann.train(False, mode="pattern", topic="pocket", seed="a")
    clock.shift(timedelta(1))
    ann.deal("due")
    ann.train(True, mode="pattern", topic="pocket", seed="a")
    assert (ann.deal("due")["exercise"], ann.state["due"]) == (None, 0)


def test_it_is_due_at_the_players_own_midnight(ann, clock):
    ann.move_to("Asia/Tokyo").train(False)
    clock.shift(timedelta(hours=2, minutes=59))
    assert ann.due_today() == 0
    clock.shift(timedelta(minutes=2))
    assert ann.due_today() == 1


def get_stuck(learner, puzzle):
    """Returns the step that the solve stalls on."""
    place, step = next((at, step) for at, step in enumerate(solve_path(puzzle.grid)) if step.rung != "easy")
    solve_slowly(learner, puzzle, {place: 40, 0: 5})
    return step


@pytest.mark.parametrize("kind", ["daily", "practice"])
def test_a_stall_of_ones_own_solve_comes_back_the_next_day_once(ann, clock, kind):
    puzzle = cast.publish("medium")
    if kind == "practice":
        Puzzle.objects.update(kind=kind, date=None)
    step = get_stuck(ann, puzzle)
    assert ann.overview()["due"] == 0
    clock.shift(timedelta(1))
    assert ann.overview()["due"] == ann.overview()["due"] == ann.due_today() == 1
    assert ann.deal("due")["exercise"]["is_own"] and ann.exercise.turn
    assert fingerprint(ann.exercise.cut.grid) == puzzle.fingerprint
    assert ann.answer()["hint"]["pattern"] == step.pattern


def test_the_upkeep_takes_stalls_only_for_those_who_train_and_only_from_finished_puzzles(ann, clock):
    puzzle, bob, unfinished = cast.publish("medium"), Learner("bob"), Learner()
    for learner in (ann, bob, unfinished):
        get_stuck(learner, puzzle)
    Attempt.objects.filter(pk=unfinished.state["attempt"]).update(
        status="open", finished_at=None, score=None, month_points=0
    )
    ann.train(True), unfinished.train(True), bob.deal("pattern", topic="pocket")
    own_stalls.take_for_those_who_train()
    clock.shift(timedelta(1))
    assert [learner.due_today() for learner in (ann, bob, unfinished)] == [1, 0, 0]


def test_nobody_else_is_given_a_stall(ann):
    step = get_stuck(ann, cast.publish("medium"))
    ann.overview()
    Learner("bob").train(True, True, True, mode="pattern", topic=step.pattern)
    assert not TrainingPosition.objects.get(owner__isnull=False).exercises.exists()


def test_no_stall_is_added_while_enough_is_due(ann, clock, monkeypatch):
    monkeypatch.setattr(own_stalls, "ENOUGH_DUE", 1)
    ann.train(False)
    get_stuck(ann, cast.publish("medium"))
    clock.shift(timedelta(1))
    assert ann.overview()["due"] == 1
    ann.train(True, mode="due")
    assert ann.overview()["due"] == 1 and ann.deal("due")["exercise"]["is_own"]
