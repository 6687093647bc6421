import re
from datetime import UTC, date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from puzzles_app.daily.archive import Day
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.models import Order, Player
from puzzles_app.play.progress import PuzzleStatus
from tests import cast

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def statuses(response):
    """Each puzzle that the calendar links to, and what it says of it."""
    return dict(re.findall(r'href="/play/([\w/-]+)/" title="[^"]*: (\w+)"', response.content.decode()))


def month_links(response):
    return dict(re.findall(r'rel="(prev|next)"\s+href="/archive/([\d-]+)/"', response.content.decode()))


def test_the_archive_opens_on_this_month_and_ends_today(client):
    response = client.get("/archive/")
    assert statuses(response) == {
        f"{level}/2026-03-{day:02}": "unplayed" for day in range(1, 15) for level in DAILY_LEVELS
    }
    assert month_links(response) == {"prev": "2026-02"}
    assert "Pick any day" in response.content.decode()


def test_looking_makes_no_player_and_orders_no_puzzle(client):
    assert client.get("/archive/2025-06/").status_code == 200
    assert not Player.objects.exists()
    assert not Order.objects.exists()


def test_days_stand_under_their_weekdays(client):
    weeks = client.get("/archive/2026-02/").context["weeks"]
    assert [day and day.date.day for day in weeks[0]] == [None] * 6 + [1]
    assert [day and day.date.day for day in weeks[-1]] == [23, 24, 25, 26, 27, 28, None]


def test_each_puzzle_is_unplayed_begun_or_solved_for_this_player_alone():
    ann, day = cast.Visitor("ann"), date(2026, 3, 2)
    solved, begun, opened = (cast.ring(level, day) for level in ("easy", "medium", "hard"))
    ann.solve(solved)
    ann.open(solved, again=True)
    ann.mark(black=[0])
    ann.open(begun)
    ann.mark(black=[0])
    ann.open(opened)

    response = ann.client.get("/archive/")
    assert {name: status for name, status in statuses(response).items() if status != "unplayed"} == {
        "easy/2026-03-02": "solved",
        "medium/2026-03-02": "begun",
    }
    assert "2 March: 1 solved, 1 begun" in response.content.decode()
    assert "1 of 70 solved" in response.content.decode()
    assert "private" in response["Cache-Control"]
    assert set(statuses(cast.Visitor("bob").client.get("/archive/")).values()) == {"unplayed"}


def test_puzzles_left_unfinished_in_any_month_are_offered_last_played_first(clock):
    guest = cast.Visitor()
    puzzles = [cast.ring(day=date(2025, month, 1)) for month in (4, 3, 2, 1)]
    for puzzle in puzzles:
        clock.shift(5)
        guest.open(puzzle)
        guest.mark(black=[0])
    assert [card.puzzle for card in guest.client.get("/archive/").context["unfinished"]] == puzzles[:0:-1]


def test_the_first_month_begins_with_the_archive_and_can_be_completed(settings):
    settings.TAPA_ARCHIVE_START = date(2025, 12, 31)
    guest = cast.Visitor()
    for level in DAILY_LEVELS:
        guest.solve(cast.ring(level, date(2025, 12, 31)))
    response = guest.client.get("/archive/2025-12/")
    assert statuses(response) == {f"{level}/2025-12-31": "solved" for level in DAILY_LEVELS}
    assert month_links(response) == {"next": "2026-01"}
    assert "All 5 solved" in response.content.decode()


def test_the_month_turns_in_the_sites_time_zone(client, clock, settings):
    settings.TIME_ZONE = settings.TAPA_TIME_ZONE = "Pacific/Auckland"
    clock.move_to(datetime(2026, 3, 31, 11, 0, 1, tzinfo=UTC))
    assert set(statuses(client.get("/archive/"))) == {f"{level}/2026-04-01" for level in DAILY_LEVELS}


@pytest.mark.parametrize(
    ("month", "cause"),
    [
        ("2026-04", "has not begun"),
        ("2024-12", "begins on 1 January 2025"),
        ("2026-13", "no such month"),
        ("0000-01", "no such month"),
        ("2026-3", "no such month"),
        ("٢٠٢٦-٠٣", "no such month"),
    ],
)
def test_a_month_outside_the_archive_is_a_404_that_says_why(client, month, cause):
    response = client.get(f"/archive/{month}/")
    assert response.status_code == 404
    assert cause in response.content.decode()


def test_the_number_of_queries_does_not_grow_with_play():
    ann = cast.Visitor("ann")

    def queries_after_playing(*days):
        for day in days:
            ann.solve(cast.ring("easy", date(2026, 3, day)))
            ann.open(cast.ring("hard", date(2026, 3, day)))
            ann.mark(black=[0])
        with CaptureQueriesContext(connection) as queries:
            ann.client.get("/archive/")
        return len(queries)

    assert queries_after_playing(1) == queries_after_playing(2, 3, 4) <= 5


def test_a_wall_is_drawn_only_for_the_player_who_has_solved_it():
    ann, bob, puzzle = cast.Visitor("ann"), cast.Visitor("bob"), cast.ring("easy", date(2026, 3, 2))
    ring = 'd="M0 0h3v1H0M0 1h1v1H0M2 1h1v1H2M0 2h3v1H0"'
    bob.open(puzzle)
    bob.mark(black=[0])
    ann.solve(puzzle)
    assert [ring in each.client.get("/archive/").text for each in (ann, bob, cast.Visitor())] == [
        True,
        False,
        False,
    ]


def test_a_day_is_drawn_again_for_another_language():
    day = Day(date(2026, 3, 2), (PuzzleStatus.UNPLAYED,) * 5, is_today=False)
    assert "2 March" in day.html
    with translation.override("de"):
        assert "2. März" in day.html
