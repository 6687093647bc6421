from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles_app.engine.levels import RUNGS, Level
from puzzles_app.models import Attempt
from puzzles_app.play.scoring import score
from tests import cast
from tests.cast import Visitor

NOVEMBER, DECEMBER = date(2026, 11, 1), date(2026, 12, 1)


@pytest.fixture
def medium(db, clock):
    """An 8x8 with 12 clues. Scoring looks only at their number, so the wall is a single cell."""
    clock.move_to(datetime(2026, 11, 20, tzinfo=UTC))
    grid = ["0 0 0 0 0 0 0 0", "0 0 0 0 . . . .", *[". . . . . . . ."] * 6]
    return cast.store(grid, [*["........"] * 7, ".......#"])


def play(visitor, puzzle, clock, seconds, hints=0):
    visitor.open(puzzle, again=True)
    Attempt.objects.filter(pk=visitor.state["attempt"]).update(hints=hints)
    clock.shift(seconds)
    result = visitor.finish(puzzle)
    return result["score"], result["credit"], Attempt.objects.get(pk=visitor.state["attempt"]).month


def test_a_first_attempt_at_par_earns_a_quarter_more(medium, clock):
    assert play(Visitor(), medium, clock, 156) == (406, 406, NOVEMBER)


def test_later_attempts_credit_only_what_they_add(medium, clock):
    guest = Visitor()
    assert play(guest, medium, clock, 100, hints=2) == (260, 260, NOVEMBER)
    clock.move_to(datetime(2026, 12, 5, tzinfo=UTC))
    assert play(guest, medium, clock, 20) == (325, 65, DECEMBER)
    assert play(guest, medium, clock, 20, hints=1) == (293, 0, DECEMBER)
    assert guest.state["result"]["best"] == 325


@pytest.mark.parametrize(("seconds", "month"), [(59, NOVEMBER), (61, DECEMBER)])
def test_the_month_turns_at_the_sites_midnight(medium, clock, settings, seconds, month):
    settings.TIME_ZONE = settings.TAPA_TIME_ZONE = "Pacific/Auckland"
    clock.move_to(datetime(2026, 11, 30, 10, 59, tzinfo=UTC).timestamp())
    assert play(Visitor(), medium, clock, seconds)[2] == month


def test_mixed_scores_as_its_real_level(db):
    result = Visitor().solve(cast.ring("mixed"))
    assert (result["level"], result["base"], result["par"]) == ("Hard", 60, 32)


def test_hints_never_take_more_than_nine_tenths():
    assert [score(Level.EASY, 20, hints, None).score for hints in (8, 9, 10, 50)] == [20, 10, 10, 10]


@given(st.sampled_from(RUNGS), st.integers(1, 225), st.integers(0, 12), st.none() | st.integers(0, 10**6))
def test_the_parts_shown_add_up_and_the_bonus_is_capped(rung, cells, hints, seconds):
    parts = score(rung, cells, hints, seconds)
    assert parts.score == parts.base - parts.penalty + parts.bonus
    assert 0 <= parts.bonus <= parts.base / 2 + 1
