from datetime import timedelta
from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db.models import F

from leaderboard import export
from leaderboard.models import Rating, RatingProgress
from leaderboard.ratings import update
from puzzles_app.models import Attempt, Puzzle
from puzzles_app.signals import upkeep_due
from tapa_site.accounts import changes
from tests import cast
from tests.cast import Visitor

from ..scenes import browser, player, ring, rows, solve, take_off_the_boards, words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
DAY = timedelta(days=1)
RATINGS = "/leaderboard/ratings/"


def next_morning(clock, days=1):
    clock.shift(days * DAY)
    update.catch_up()
    return {str(rating.player): rating.value for rating in Rating.objects.filter(is_listed=True)}


def everything():
    return list(
        Rating.objects.order_by("player", "day").values_list("player", "day", "mu", "sigma", "is_listed")
    )


def begin(name, puzzle):
    visitor = Visitor(name)
    visitor.open(puzzle)
    visitor.mark(black=[0])
    return visitor


def test_a_hint_or_giving_up_is_worse_than_the_slowest_time(clock):
    solve("quick", ring(), 10)
    solve("slow", ring(), 3000)
    solve("helped", ring(), 5, hints=1)
    solve("helped", ring(), 2)
    begin("quitter", ring())
    ratings = next_morning(clock)
    assert ratings["quick"] > ratings["slow"] > ratings["helped"] > ratings["quitter"]


def test_a_grid_that_was_only_showing_is_not_rated_even_if_it_is_solved_later(clock):
    puzzle, starer = ring(), Visitor("starer")
    for name in ("ada", "bob"):
        solve(name, puzzle)
    starer.open(puzzle)
    for _ in range(2):
        clock.shift(50)
        starer.report()
    assert next_morning(clock, days=5) == {"ada": 1500, "bob": 1500}
    starer.finish(puzzle)
    update.rebuild()
    assert next_morning(clock) == {"ada": 1500, "bob": 1500}


@pytest.mark.parametrize(("first_mark_ms", "is_rated"), [(5000, True), (100_000, False)])
def test_nor_is_a_stored_look_that_was_solved_a_week_later(clock, first_mark_ms, is_rated):
    puzzle, late = ring(), Visitor("late")
    for name in ("ada", "bob"):
        solve(name, puzzle)
    Attempt.objects.filter(pk=late.open(puzzle)["attempt"]).update(begun_at=F("opened_at"))
    clock.shift(7 * DAY)
    late.mark(black=sorted(puzzle.wall), at=first_mark_ms)
    import_module("puzzles_app.migrations.0008_rated_from_the_first_mark").undate_looks(apps, None)
    import_module("puzzles_app.migrations.0012_own_dates").date_attempts(apps, None)
    assert ("late" in next_morning(clock)) == is_rated


def test_a_look_a_guest_paper_and_an_old_puzzle_are_not_rated(clock):
    for name in ("ada", "bob"):
        solve(name, ring())
        solve(name, ring(days_ago=3))
    Visitor("looker").open(ring())
    solve(player(), ring())
    solve("inked", ring(), 100, on_paper=True)
    solve("robot", ring(), 0)
    solve("alone", ring("hard"))
    assert next_morning(clock) == {"ada": 1500, "bob": 1500}
    assert [rating.puzzles for rating in Rating.objects.all()] == [1, 1]


def test_a_setter_who_leaves_their_own_puzzle_unfinished_is_not_rated(clock):
    Puzzle.objects.filter(pk=ring().pk).update(setter=player("setter"))
    solve("ada", ring())
    solve("bob", ring())
    begin("setter", ring())
    assert next_morning(clock) == {"ada": 1500, "bob": 1500}


def test_the_paper_key_is_no_way_out_of_a_slow_solve(clock):
    solve("ada", ring(), 3000)
    begin("bob", ring())
    solve("bob", ring(), 600, on_paper=True)
    assert next_morning(clock)["bob"] < 1500


@pytest.mark.parametrize(("days_later", "wins"), [(2, True), (3, False)])
def test_a_puzzle_can_be_finished_until_its_grace_ends(clock, days_later, wins):
    puzzle = ring()
    solve("ada", puzzle, 3000)
    bob = begin("bob", puzzle)
    bob.report("away")
    for _ in range(days_later):
        assert next_morning(clock)["bob"] < 1500
    bob.open(puzzle)
    clock.shift(5)
    bob.finish(puzzle)
    assert (next_morning(clock)["bob"] > 1500) == wins


def test_a_rating_is_provisional_at_first(clock, client):
    solve("a", ring("hard"), 10)
    solve("b", ring("hard"), 20)
    next_morning(clock)
    assert rows(client.get(RATINGS)) == ["1 a 1 1,525?", "2 b 1 1,475?"]
    assert "1,525 +25 Provisional" in words(client.get("/profile/@a/").text)


@pytest.mark.parametrize("field", ["ab", "abcde"])
def test_ten_recent_puzzles_establish_a_rating_and_the_winners_first(clock, client, field):
    def play(*levels):
        for level in levels:
            for place, name in enumerate(field):
                solve(name, ring(level), 10 + place)
        next_morning(clock)

    def established():
        return "".join(row.split()[1] for row in rows(client.get(RATINGS, {"show": "established"})))

    play("easy")
    clock.shift(10 * DAY)
    for _ in range(2):
        play("easy", "medium", "hard", "tough")
    assert established() == ""
    play("easy")
    assert established() == field
    assert "?" not in "".join(rows(client.get(RATINGS)))
    assert "1st 10 puzzles" in words(browser("a").get("/profile/").text)
    clock.shift(75 * DAY)
    assert established() == field
    clock.shift(DAY)  # the first puzzle is 90 days old
    assert established() == ""
    assert len(rows(client.get(RATINGS, {"show": "provisional"}))) == len(field)
    play("easy")
    assert established() == field
    clock.shift(200 * DAY)
    play("easy")
    assert established() == ""


def test_a_rebuild_gives_what_the_mornings_gave_even_in_parts(clock):
    looker = Visitor("looker")
    looker.open(first := ring())
    for day in range(6):
        for place, name in enumerate("abc"):
            solve(name, ring(), 10 + (place + day) % 3)
        solve("late", ring(days_ago=day % 4), 30)
        next_morning(clock)
    solve("looker", first)
    daily = everything()
    Rating.objects.filter(player=player("a")).delete()
    Rating.objects.update(mu=0)
    Rating.objects.create(
        player=player("x"), day=first.date, mu=1, sigma=1, value=1, puzzles=1, provisional_from=first.date
    )
    call_command("ratings", "--rebuild", stdout=StringIO())
    assert everything() == daily

    Rating.objects.all().delete()
    RatingProgress.objects.all().delete()
    assert [update.catch_up(seconds=0) for _ in range(5)] == [1, 1, 1, 3, 0]
    assert everything() == daily


def test_upkeep_rates_once_a_day_and_survives_a_clock_that_was_ahead(clock, django_assert_num_queries):
    clock.shift(700 * DAY)
    update.catch_up()
    clock.shift(-700 * DAY)
    solve("ada", ring(), 10)
    solve("bob", ring(), 20)
    clock.shift(DAY)
    upkeep_due.send(None)
    assert Rating.objects.count() == 2
    with django_assert_num_queries(1):
        update.catch_up()


def test_deletion_export_and_off_the_boards_cover_ratings(clock, client):
    for place, name in enumerate(["ada", "bob", "cy"]):
        solve(name, ring(), 10 + place)
    assert [day["value"] for day in export.of(player("ada"))["ratings"]] == []
    ratings = next_morning(clock)
    assert [day["value"] for day in export.of(player("ada"))["ratings"]] == [ratings["ada"]]
    take_off_the_boards("ada")
    assert [row.split()[1] for row in rows(client.get(RATINGS))] == ["bob", "cy"]
    assert next_morning(clock) == {"bob": 1525, "cy": 1475}
    take_off_the_boards("ada", off=False)
    assert next_morning(clock) == ratings
    changes.delete(cast.account("cy"))
    assert [row.split()[1] for row in rows(client.get(RATINGS))] == ["ada", "bob"]
