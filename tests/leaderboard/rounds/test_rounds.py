"""Making a round, its clock and its table."""

from datetime import timedelta

import pytest
from django.utils import timezone

from puzzles_app.models import Attempt, Round
from tests import rounds
from tests.leaderboard.rounds.steps import MINUTE, plan, state, table, watched
from tests.rounds import Person, puzzles_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def test_a_round_is_made_once_in_the_hosts_time_zone_and_keeps_its_puzzles(host):
    source = rounds.set_of()
    for _ in range(2):
        plan(host.move_to("Asia/Tokyo"), source, opens_at="2026-03-15T09:00")
    found = Round.objects.get()
    assert (found.opens_at - timezone.now(), found.ends_at - found.opens_at) == (
        timedelta(hours=12),
        found.duration,
    )
    host.submit(f"/sets/{source.token}/edit/", delete="")
    assert [(item.points, puzzle.grid) for item, puzzle in found.made()] == [
        (10 * number, rounds.made("easy", number).grid) for number in (1, 2, 3)
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"opens_at": "2026-03-14T11:00"}, "That time has passed."),
        ({"opens_at": "9999-12-31T23:59"}, "up to 90 days ahead"),
        ({"start": "window"}, "leaves time for the whole round"),
        ({"start": "window", "ends_at": "2026-03-14T12:30"}, "leaves time for the whole round"),
        ({"start": "window", "ends_at": "2026-04-14T12:30"}, "up to 14 days"),
        ({"minutes": 0}, "greater than or equal to 1"),
    ],
)
def test_a_round_that_cannot_be_says_why(host, fields, cause):
    assert cause in plan(host, rounds.set_of(), **fields).text and not Round.objects.exists()


def test_a_round_across_a_change_of_the_clocks_has_its_length(host):
    plan(host.move_to("Europe/Berlin"), rounds.set_of(), opens_at="2026-03-28T23:30", minutes=240)
    found = Round.objects.get()
    assert found.ends_at - found.opens_at == timedelta(hours=4)


def test_all_share_one_deadline_and_rank_by_points_and_then_by_the_last_finish(found, host, clock):
    ann, bo, cy, _ = (Person().join(found, name) for name in ("Ann", "Bo", "Cy", "Idle"))
    first, second, third = puzzles_of(found)
    assert state(ann, found) == {"stage": "waiting", "left": None}
    for _ in range(2):
        host.control(found, start="")
        clock.shift(2)
    assert state(ann, found) == {"stage": "waiting", "left": 1000}
    clock.shift(1 + MINUTE)
    ann.solve(first)
    clock.shift(MINUTE)
    late_joiner = Person().join(found, "Di")
    assert late_joiner.open(third)["round"]["left"] == 43 * MINUTE * 1000
    late_joiner.finish(third)
    bo.solve(third)
    cy.open(first)
    cy.report("paused")
    clock.shift(MINUTE)
    ann.solve(second)
    cy.solve(first)
    assert cy.state["round"] == {
        "entrant": cy.entrant.pk,
        "left": 42 * MINUTE * 1000,
        "is_over": False,
        "is_late": False,
    }
    bo.solve(third)
    assert table(found) == [
        *((1, "Bo", 30, 120), (1, "Di", 30, 120), (3, "Ann", 30, 180)),
        *((4, "Cy", 10, 180), (None, "Idle", 0, 0)),
    ]
    assert not Attempt.objects.exclude(score=None).exists()


def test_in_a_window_each_has_their_own_clock_which_starts_once(clock):
    now = timezone.now()
    found = rounds.round_of(
        minutes=10, is_window=True, opens_at=now + timedelta(hours=1), ends_at=now + timedelta(hours=2)
    )
    ann, bo = (Person().join(found, name) for name in ("Ann", "Bo"))
    first, enter = puzzles_of(found)[0], f"{found.get_absolute_url()}enter/"
    assert ann.submit(enter).url == found.get_absolute_url()
    clock.shift(70 * MINUTE)
    assert ann.get(first.get_absolute_url()).status_code == 404
    for _ in range(2):
        assert ann.submit(enter).url == first.get_absolute_url()
        clock.shift(MINUTE)
    ann.solve(first)
    clock.shift(44 * MINUTE)
    assert state(ann, found)["stage"] == "done"
    assert "Less than the whole time" in bo.get(found.get_absolute_url()).text
    bo.submit(enter)
    assert state(bo, found) == {"stage": "playing", "left": 4 * MINUTE * 1000}
    assert table(found)[0] == (1, "Ann", 10, 120)


def test_a_finish_after_the_deadline_is_late_until_the_host_admits_it(found, host, clock):
    ann, first = Person().join(found, "Ann"), puzzles_of(found)[0]
    rounds.start(found, clock)
    ann.open(first)
    clock.shift(45 * MINUTE + 7)
    ann.finish(first)
    assert ann.state["round"] == {"entrant": ann.entrant.pk, "left": 0, "is_over": True, "is_late": True}
    assert "Puzzle 1 arrived 0:07 late." in watched(host, found) and table(found) == [(None, "Ann", 0, 0)]
    assert "late at 45:07" in ann.get(found.get_absolute_url()).text
    assert ann.submit(f"{found.get_absolute_url()}control/", admit=ann.state["attempt"]).status_code == 404
    for _ in range(2):
        host.control(found, admit=ann.state["attempt"])
    assert table(found) == [(1, "Ann", 10, 45 * MINUTE)]
    host.control(found, refuse=ann.state["attempt"])
    assert table(found) == [(None, "Ann", 0, 0)]


def test_what_is_begun_or_hinted_after_the_deadline_is_no_late_finish(found, host, clock):
    ann, (first, second, _) = Person().join(found, "Ann"), puzzles_of(rounds.start(found, clock))
    ann.open(first)
    clock.shift(50 * MINUTE)
    ann.solve(first, hints=1)
    ann.solve(second)
    assert "Late finishes" not in watched(host, found)


def test_ending_early_is_everybodys_deadline_and_nobody_joins_afterwards(found, host, clock):
    ann = Person().join(found, "Ann")
    rounds.start(found, clock)
    ann.open(puzzles_of(found)[0])
    clock.shift(MINUTE)
    host.control(found, end="")
    host.control(found, start="")
    assert ann.report()["round"]["left"] == 0 and state(ann, found)["stage"] == "over"
    assert "This round has ended" in Person().submit("/join/", code=found.code, nickname="Bo").text
    ann.submit(f"{found.get_absolute_url()}enter/")
    assert state(ann, found)["stage"] == "over"
