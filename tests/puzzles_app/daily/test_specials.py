from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils.html import escape

from puzzles_app.daily.specials.examples import EXAMPLES
from puzzles_app.engine.rules import is_solved
from puzzles_app.engine.variations import VARIATIONS
from puzzles_app.models import Puzzle
from puzzles_app.publishing import practice_stock, weeks, worker
from tests import cast

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

MONDAY = date(2026, 3, 9)
each_variation = pytest.mark.parametrize("rules", VARIATIONS, ids=lambda rules: rules.code)


def special(rules, week=MONDAY, kind="variation", **fields):
    example = EXAMPLES[rules].puzzle
    puzzle = Puzzle.of(example.grid, example.wall, special=kind, week=week, rung="hard", **fields)
    puzzle.save()
    return puzzle


@each_variation
def test_a_worked_example_keeps_its_rules(rules):
    assert is_solved(EXAMPLES[rules].grid, EXAMPLES[rules].puzzle.wall)


@each_variation
def test_the_rule_and_its_picture_stand_beside_the_grid_and_on_paper(client, rules):
    puzzle = special(rules)
    for path in (puzzle.get_absolute_url(), puzzle.print_url):
        page = client.get(path).text
        assert escape(rules.sentence) in page and escape(EXAMPLES[rules].caption) in page
        assert ("the black runs" in page) == (rules.code != "pata")


def test_the_variations_come_in_turn():
    turn = [weeks.variation_of(MONDAY + timedelta(weeks=count)) for count in range(8)]
    start = turn.index(VARIATIONS[0])
    assert tuple(turn[start : start + 4]) == VARIATIONS


def test_next_weeks_are_made_ahead_and_listed_only_from_monday(client, clock, generator):
    def listed():
        context = client.get("/specials/").context
        return [puzzle.slug for puzzle in (context["specials"]["giant"], *context["earlier"])]

    while weeks.make_next(lambda: None):
        pass
    assert Puzzle.objects.count() == 7
    assert Puzzle.objects.get(slug="variation-2026-03-16").grid.rules == weeks.variation_of(date(2026, 3, 16))
    clock.move_to(datetime(2026, 3, 15, 23, 59, tzinfo=UTC))
    assert listed() == ["giant-2026-03-09"]
    clock.shift(60)
    assert listed() == ["giant-2026-03-16", "expert-2026-03-09", "giant-2026-03-09", "variation-2026-03-09"]


def test_the_monthly_comes_on_the_first_monday_and_stays_until_the_next(client, clock, generator):
    def monthly():
        while weeks.make_next(lambda: None):
            pass
        context = client.get("/specials/").context
        return [
            each.slug
            for each in (context["specials"]["monthly"], *context["earlier"])
            if each.special == "monthly"
        ]

    assert monthly() == ["monthly-2026-03-02"]
    clock.move_to(datetime(2026, 4, 5, 23, 59, tzinfo=UTC))
    assert monthly() == ["monthly-2026-03-02"]
    clock.shift(60)
    assert monthly() == ["monthly-2026-04-06", "monthly-2026-03-02"]
    assert weeks.sort_of("monthly", MONDAY).size == (25, 25)


def test_a_new_site_fills_every_card_before_it_makes_next_weeks_specials(generator):
    work = worker.WorkQueue()
    while not Puzzle.objects.filter(week__gt=MONDAY).exists():
        work.do_one_thing()
    assert Puzzle.objects.filter(kind="special").count() == 5
    assert {puzzle.sort for puzzle in Puzzle.objects.practice()} == set(practice_stock.OFFERED)


def test_a_giant_is_set_aside_to_refill_the_stock(generator, monkeypatch):
    def empty_the_stock(level, seed, tick):
        generator.before = None
        Puzzle.objects.filter(kind="stock", level="hard").delete()
        tick()

    monkeypatch.setattr("puzzles_app.publishing.generating.every_half_second", lambda action: action)
    work = worker.WorkQueue()
    while not Puzzle.objects.filter(special="variation").exists():
        work.do_one_thing()
    generator.before = empty_the_stock
    work.do_one_thing()
    latest = Puzzle.objects.order_by("-pk").values_list("special", "kind")[:2]
    assert list(latest) == [("giant", "special"), ("", "stock")]


def test_a_new_site_has_its_specials_before_its_whole_stock(generator):
    work = worker.WorkQueue()
    while Puzzle.objects.filter(kind="special").count() < 4:
        work.do_one_thing()
    assert Puzzle.objects.filter(kind="stock").count() == 5


@pytest.mark.parametrize(
    ("kind", "week"), [("variation", MONDAY), ("expert", MONDAY), ("monthly", date(2026, 3, 2))]
)
def test_a_solved_special_has_a_time_and_a_replay_but_no_points_or_streak(clock, kind, week):
    puzzle, ann = special(VARIATIONS[0], week, kind), cast.Visitor("ann")
    ann.open(puzzle)
    clock.shift(15)
    ann.finish(puzzle)
    times = ann.client.get(puzzle.times_url).text
    assert "0:15" in times and f"/replays/{ann.state['attempt']}/" in times
    assert ann.client.get(f"/replays/{ann.state['attempt']}/").status_code == 200
    today = ann.client.get("/api/today/").json()
    assert (today["cards"][puzzle.slug]["seconds"], today["streak"]["length"]) == (15, 0)
    for board in ("/leaderboard/", "/leaderboard/all-time/"):
        assert ">ann<" not in cast.Visitor().client.get(board).text
