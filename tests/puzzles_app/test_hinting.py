import pytest

from puzzles_app import limits
from tests import cast
from tests.cast import Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture
def puzzle(clock):
    return cast.publish("medium")


@pytest.fixture
def guest(puzzle):
    visitor = Visitor()
    visitor.open(puzzle)
    return visitor


def test_a_hint_costs_what_was_stated(guest, puzzle):
    cost = guest.state["hint_cost"]
    guest.take_hints(1)
    assert cost["bonus"] and not guest.state["hint_cost"]["bonus"]
    result = guest.finish(puzzle)
    assert (result["hints"], result["penalty"], result["bonus"]) == (1, cost["points"], 0)


def test_a_hint_is_shown_again_for_free_until_it_is_acted_on(guest, puzzle):
    hint = guest.ask_for_hint().json()["hint"]
    assert guest.open(puzzle)["hint"] == hint
    assert guest.ask_for_hint().json()["hints"] == 1
    assert guest.mark(black=hint["black"], white=hint["white"])["hint"] is None
    assert guest.ask_for_hint().json()["hints"] == 2


def test_hints_alone_finish_the_puzzle(guest, clock):
    while not guest.state["result"]:
        clock.shift(5)
        guest.take_hints(1)
    assert guest.state["result"]["score"] == pytest.approx(guest.state["result"]["base"] / 10, abs=1)


def test_the_oldest_wrong_mark_comes_first_with_the_last_correct_position(guest, puzzle):
    first, second, third, fourth, *_ = sorted(puzzle.wall)
    guest.mark(white=[first])
    guest.mark(black=[first])
    guest.mark(white=[third])
    guest.mark(black=[fourth])
    guest.mark(white=[second])
    hint = guest.ask_for_hint().json()["hint"]
    assert (hint["technique"], hint["cells"], hint["rewind"]) == ("mistake", [third], 2)
    assert hint["black"] == hint["white"] == []
    assert guest.mark(grey=[third])["hint"] is None


def test_hints_are_rate_limited(guest, monkeypatch):
    monkeypatch.setattr(limits, "HINTS", limits.Rate("hints", 2, 60))
    guest.take_hints(2)
    assert guest.ask_for_hint().status_code == 429
    assert guest.report()["hints"] == 2


def test_a_finished_attempt_takes_no_hint(guest, puzzle):
    guest.finish(puzzle)
    assert guest.ask_for_hint().json()["error"] == "no_hint"


def test_the_cost_of_a_hint_does_not_tell_a_mixed_puzzles_level():
    assert cast.Visitor().open(cast.publish("mixed"))["hint_cost"] == {"points": None, "bonus": True}
