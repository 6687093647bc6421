"""A time among other players', where there are enough of them."""

import pytest

from puzzles_app.models import Puzzle
from tests import cast
from tests.cast import Visitor

from . import scenes

pytestmark = pytest.mark.django_db


def told(puzzle, clock, seconds):
    guest = Visitor()
    return scenes.words(
        guest.client.get(f"/leaderboard/finish/?attempt={scenes.play(guest, puzzle, clock, seconds)}").text
    )


def test_a_daily_has_a_median_and_a_share_only_with_ten_others(clock):
    puzzle = cast.ring()
    for place in range(9):
        scenes.solve(f"player{place}", puzzle, 20 + place)
    few = told(puzzle, clock, 22)
    assert "3rd fastest of 10. Few have played" in few and "median" not in few
    scenes.solve("tenth", puzzle, 60)
    assert "Faster than 70% of 10 players. The median is 0:2" in told(puzzle, clock, 22)


def test_a_practice_puzzle_is_compared_with_ten_unaided_solves_or_not_at_all(clock):
    cast.ring()
    Puzzle.objects.update(kind="practice", date=None, slug="practice-1")
    puzzle = Puzzle.objects.get()
    for place in range(9):
        scenes.solve(f"player{place}", puzzle, 20 + place)
    scenes.solve("helped", puzzle, 5, hints=1)
    scenes.solve("shown", puzzle, 5, gave_up=True)
    assert "fast" not in told(puzzle, clock, 60).lower()
    assert "Faster than 70% of 10 players" in told(puzzle, clock, 22)
