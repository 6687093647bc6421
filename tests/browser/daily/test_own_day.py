"""The day that a browser shows, by its own time zone and across its midnight."""

from datetime import UTC, date, datetime, timedelta

import pytest
from playwright.sync_api import expect

from puzzles_app.models import Attempt
from tests import cast

from ..offline.copies import fetched_ahead
from ..pages import PlayPage

# Wednesday evening in California.
NOW = datetime(2026, 3, 12, 3, tzinfo=UTC)


@pytest.fixture
def visit(device, clock):
    """Makes a browser whose clock is far from the server's, unless it is given one."""
    clock.move_to(NOW)
    for day in (11, 12, 13):
        cast.ring("medium", date(2026, 3, day))

    def make(zone, time=None, **options):
        page = device(timezone_id=zone, **options)
        page.clock.install(time=time)
        return page

    return make


@pytest.mark.parametrize(
    ("zone", "day", "left"),
    [
        ("America/Los_Angeles", "Wednesday 11", ("4:00", "3:59")),
        ("Asia/Calcutta", "Thursday 12", ("15:30", "15:29")),
    ],
)
def test_a_first_visit_shows_and_opens_only_the_players_own_day(visit, zone, day, left):
    page = visit(zone, NOW)
    page.goto("/")
    expect(page.locator(".days .long")).to_have_text(f"{day} March 2026")
    PlayPage(page).saved()
    page.get_by_role("heading", name="More").click()
    assert page.locator("#countdown").inner_text().startswith(left)
    expect(page.get_by_role("link", name="Next day")).to_have_count(0)
    assert [attempt.puzzle.date.day for attempt in Attempt.objects.all()] == [int(day[-2:])]


def test_under_a_hosts_time_zone_the_browser_reports_none(visit, settings):
    settings.TAPA_TIME_ZONE = "UTC"
    page = visit("America/Los_Angeles")
    page.goto("/today/")
    expect(page.locator("h1")).to_have_text("12 March")
    assert "tapa_zone" not in page.evaluate("() => document.cookie")


def test_offline_today_turns_at_midnight_and_later_catches_up_on_reconnecting(visit, traffic, clock):
    def pass_time(**span):
        clock.shift(timedelta(**span))
        page.clock.fast_forward(int(timedelta(**span).total_seconds() * 1000))

    page = visit("America/Los_Angeles", service_workers="allow")
    page.goto("/today/")
    fetched_ahead(page)
    traffic.is_open = False
    pass_time(hours=4, seconds=10)
    expect(page.locator("h1")).to_have_text("12 March")
    expect(page.locator("#offline")).to_be_visible()

    # Nothing was fetched for the day after.
    page.evaluate("() => { window.isOld = true }")
    pass_time(days=1)
    page.wait_for_function("() => !window.isOld && document.querySelector('h1')")
    page.goto("/")
    expect(page.locator(".days .long")).to_have_text("Thursday 12 March 2026")
    page.get_by_role("heading", name="More").click()
    expect(page.locator("#tomorrow")).to_be_hidden()
    page.goto("/today/")
    expect(page.locator("#offline")).to_be_visible()
    traffic.is_open = True
    page.clock.fast_forward(5000)
    expect(page.locator("h1")).to_have_text("13 March")
    expect(page.locator("#offline")).to_be_hidden()
