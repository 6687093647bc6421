"""Players in several time zones, through the site's own routes."""

import re
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command
from django.utils import timezone

from leaderboard.challenges import contests
from leaderboard.models import ALL_TIME, DayTotal, Rating, Total
from leaderboard.ratings import update
from puzzles_app.models import Attempt, Puzzle
from puzzles_app.publishing import queue, weeks
from tests import cast
from tests.leaderboard import scenes

pytestmark = pytest.mark.django_db

EAST, WEST, LONDON = "Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/London"
DAY, HOUR = timedelta(days=1), timedelta(hours=1)
MARCH, APRIL = date(2026, 3, 1), date(2026, 4, 1)


def own_day(visitor):
    return visitor.client.get("/api/today/").json()


def dates_led_to(visitor, *paths):
    pages = [visitor.client.get(path, follow=True) for path in paths]
    assert [page.status_code for page in pages] == [200] * len(paths)
    links = re.findall(r'href="[^"]*?(20\d\d-\d\d)(-\d\d)?/', "".join(page.text for page in pages))
    return {date.fromisoformat(month + (day or "-01")) for month, day in links}


def solve(clock, visitor, day):
    scenes.play(visitor, Puzzle.objects.get(date=day), clock)
    return visitor.state["result"]


def test_three_players_and_a_flyer_across_summer_time_and_a_months_end(clock):
    """Summer time begins in London on 29 March. Each plays at every visit, which is every eight hours."""
    for number in range(14):
        cast.ring("medium", date(2026, 3, 24) + number * DAY)
    zones = {"east": EAST, "utc": "UTC", "west": WEST, "london": LONDON, "flyer": EAST}
    flights = {3: WEST, 8: "UTC", 12: WEST, 15: EAST, 19: WEST}
    visitors = {name: cast.Visitor(name) for name in zones}
    club = scenes.club_of(*zones)
    pages = [
        "/",
        "/today/",
        "/archive/",
        "/leaderboard/",
        "/leaderboard/today/",
        "/profile/",
        f"/clubs/{club.pk}/",
    ]
    solved, points = {name: set() for name in zones}, Counter()

    for turn in range(22):
        clock.move_to(datetime(2026, 3, 27, 2, 30, tzinfo=UTC) + turn * 8 * HOUR)
        zones["flyer"] = flights.get(turn, zones["flyer"])
        out = timezone.localdate(timezone=ZoneInfo(EAST))
        for name, visitor in visitors.items():
            today, done = timezone.localdate(timezone=ZoneInfo(zones[name])), solved[name]
            assert own_day(visitor.move_to(zones[name]))["today"] == today.isoformat()
            # Flying east over the date line skips a date, which the days of grace leave open.
            skipped = [today - DAY] if done and min(done) < today and today - DAY not in done else []
            assert not skipped or (
                name == "flyer" and "bring your streak back" in own_day(visitor)["html"]["gap"]
            )
            for day in [*skipped, today]:
                result = solve(clock, visitor, day)
                assert bool(result["credit"]) == (day not in done), "paid twice, or not at all"
                points[name, today.replace(day=1)] += result["credit"]
                done.add(day)
            assert own_day(visitor)["streak"]["length"] == len(done) == (max(done) - min(done)).days + 1
            if name == "flyer" or turn in (6, 13, 14, 15):
                assert max(dates_led_to(visitor, *pages, f"/times/medium/{today}/")) == today
                assert visitor.client.get(f"/play/medium/{out}/").status_code == 200
                assert visitor.client.get(f"/play/medium/{out + DAY}/").status_code == 404
        update.catch_up()
        rated = max(Rating.objects.values_list("day", flat=True), default=date.min)
        assert rated < timezone.localdate(timezone=ZoneInfo(WEST))

    months = Total.objects.filter(level="").exclude(month=ALL_TIME)
    assert {(total.name, total.month): total.points for total in months} == points
    assert {month for _, month in points} == {MARCH, APRIL}
    assert not DayTotal.objects.filter(points=0).exists()
    call_command("totals")
    ratings = list(Rating.objects.order_by("day", "player").values_list("day", "player", "value"))
    update.rebuild()
    assert ratings == list(Rating.objects.order_by("day", "player").values_list("day", "player", "value"))
    assert len({player for _, player, _ in ratings}) == 5


@pytest.mark.parametrize(("zone", "is_in_time"), [(WEST, True), ("UTC", False), (EAST, False)])
def test_the_days_of_grace_and_ratings_go_by_the_players_date(clock, zone, is_in_time):
    puzzle = cast.ring()
    scenes.solve("early", puzzle)
    clock.move_to(datetime(2026, 3, 17, 10, 30, tzinfo=UTC))
    solve(clock, cast.Visitor("ann").move_to(zone), puzzle.date)
    assert bool(DayTotal.objects.get(player__user__username="ann").points) == is_in_time
    clock.shift(2 * DAY)
    update.catch_up()
    assert Rating.objects.filter(player__user__username="ann").exists() == is_in_time


def test_a_months_board_says_that_it_can_change_until_it_has_ended_everywhere(clock, client):
    for hour, is_open in ((11, True), (12, False)):
        clock.move_to(datetime(2026, 4, 1, hour, tzinfo=UTC))
        assert ("can still change" in client.get("/leaderboard/2026-03/").text) == is_open


def test_a_challenge_from_tomorrow_opens_by_its_link_and_is_listed_from_its_day(clock):
    puzzle, ann = cast.ring(day=date(2026, 3, 15)), cast.Visitor("ann")
    challenge = contests.create(scenes.solve("bob", puzzle).player, puzzle)
    contests.accept(challenge, scenes.player("ann"))
    assert ann.client.get(f"/challenges/{challenge.token}/").status_code == 200
    assert challenge.token not in ann.client.get("/clubs/").text
    assert challenge.token in ann.move_to(EAST).client.get("/clubs/").text


def test_a_streak_looks_the_same_from_another_time_zone(clock):
    clock.move_to(datetime(2026, 3, 14, 10, 30, tzinfo=UTC))
    ann, viewer = cast.Visitor("ann").move_to(WEST), cast.Visitor().move_to(EAST)
    for day in (11, 12):
        solve(clock, ann, cast.ring(day=date(2026, 3, day)).date)
    for visitor in (ann, viewer):
        assert "Current streak 2 days" in scenes.words(visitor.client.get("/profile/@ann/").text)


def test_the_specials_and_the_countdown_turn_at_the_players_midnight(clock):
    clock.move_to(datetime(2026, 3, 15, 16, tzinfo=UTC))
    ring = cast.ring()
    giants = [
        Puzzle.of(ring.grid, ring.wall, special="giant", week=date(2026, 3, day), rung="easy")
        for day in (9, 16)
    ]
    Puzzle.objects.bulk_create(giants)
    for zone, week, hours in (("Asia/Tokyo", 16, 23), ("America/Los_Angeles", 9, 15)):
        visitor = cast.Visitor().move_to(zone)
        assert max(dates_led_to(visitor, "/specials/")) == date(2026, 3, week)
        assert own_day(visitor)["next_day_in"] == hours * 3600
        assert visitor.client.get(giants[1].get_absolute_url()).status_code == 200


@pytest.mark.parametrize("zone", ["", "Mars/Olympus", "../../etc/passwd", "America", "\0", "x" * 3000])
def test_without_a_zone_that_exists_it_is_the_date_in_utc(clock, zone):
    assert own_day(cast.Visitor().move_to(zone))["next_day_in"] == 12 * 3600


def test_one_players_zone_or_cached_page_never_reaches_the_next(clock, page_cache):
    for zone, day in ((EAST, "15 March"), ("", "14 March"), (EAST, "15 March")):
        assert f"<h1>{day}</h1>" in cast.Visitor().move_to(zone).client.get("/today/").text


def test_a_hosts_time_zone_gives_one_day_for_all(clock, settings):
    settings.TIME_ZONE = settings.TAPA_TIME_ZONE = "UTC"
    clock.move_to(datetime(2026, 3, 31, 23, tzinfo=UTC))
    today, tomorrow = cast.ring(), cast.ring(day=APRIL)
    ann = cast.Visitor("ann").move_to(EAST)
    assert own_day(ann)["today"] == "2026-03-31"
    assert ann.client.get(tomorrow.get_absolute_url()).status_code == 404
    assert list(ann.client.get("/offline/list/").json()["days"]) == ["2026-03-31"]
    ann.solve(today)
    assert Attempt.objects.get().month == MARCH


def test_a_new_site_first_makes_what_is_anybodys_today(clock, settings):
    clock.move_to(datetime(2026, 3, 16, 11, tzinfo=UTC))
    settings.TAPA_ARCHIVE_START = date(2026, 3, 16)
    assert {slot.date.day for slot in queue.pressing()} == {15, 16, 17}
    assert {week.day for special, week in weeks.due() if special != "monthly"} == {9, 16}
