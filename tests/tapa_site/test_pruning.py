from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache

from puzzles_app import days
from puzzles_app.models import Attempt, Player, Puzzle, Stroke, Tally
from tapa_site import pruning
from tapa_site.models import UptimeDay
from tests import cast

pytestmark = pytest.mark.django_db


def guest(puzzle, **marks):
    visitor = cast.Visitor()
    visitor.open(puzzle)
    if marks:
        visitor.mark(**marks)
    return visitor


def live(clock, count):
    """Let days pass with the site running."""
    UptimeDay.objects.bulk_create(
        [UptimeDay(days.today() + timedelta(step)) for step in range(count)], ignore_conflicts=True
    )
    clock.shift(timedelta(count))


def kept(*visitors):
    pruning.prune()
    return [Attempt.objects.filter(pk=visitor.state["attempt"]).exists() for visitor in visitors]


def test_guests_go_when_they_have_nothing_to_lose_or_cannot_come_back_and_accounts_never(clock):
    puzzle = cast.ring()
    idle, busy, member = guest(puzzle), guest(puzzle, black=[0]), cast.Visitor("member")
    member.open(puzzle)
    live(clock, 30)
    assert kept(idle, busy, member) == [True, True, True]
    live(clock, 1)
    assert kept(idle, busy, member) == [False, True, True]
    live(clock, 334)
    assert kept(busy, member) == [True, True]
    live(clock, 1)
    assert kept(busy, member) == [False, True]
    assert (Player.objects.count(), Stroke.objects.count(), Session.objects.count()) == (1, 0, 0)


def test_a_guest_who_keeps_coming_is_kept_beyond_a_year(clock):
    puzzle = cast.ring()
    regular = guest(puzzle, black=[0])
    for _ in range(3):
        live(clock, 300)
        pruning.prune()
        assert regular.open(puzzle)["count"] == 1


def test_a_pruned_guest_can_play_again(clock):
    puzzle = cast.ring()
    idle = guest(puzzle)
    live(clock, 40)
    assert pruning.prune()["guests"] == 1
    assert idle.solve(puzzle)["score"]


def test_rate_counts_go_once_they_have_run_out(clock):
    guest(cast.ring())
    cache.set("count", 1, 600)
    assert not pruning.prune()
    counts = Tally.objects.count() + 1
    clock.shift(timedelta(1))
    assert pruning.prune() == {"rate counts": counts}


def test_a_start_with_the_clock_two_years_ahead_costs_nobody_anything(clock):
    puzzle = cast.ring()
    live(clock, 400)
    idle, busy, member = guest(puzzle), guest(puzzle, black=[0]), cast.Visitor("member")
    member.open(puzzle)
    clock.shift(timedelta(730))
    assert kept(idle, busy, member) == [True, True, True]
    assert busy.open(puzzle)["count"] == 1
    clock.shift(timedelta(-730))
    assert kept(idle, busy, member) == [True, True, True]
    assert Session.objects.count() == 3
    assert busy.open(puzzle)["count"] == 1


def test_a_guest_who_has_shared_a_puzzle_is_not_idle(clock):
    puzzle = cast.ring()
    setter = guest(puzzle)
    Puzzle.objects.update(setter=Player.objects.get())
    live(clock, 40)
    assert kept(setter) == [True]
