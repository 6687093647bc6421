import re
from datetime import date

import pytest
from playwright.sync_api import expect

from puzzles_app.models import Puzzle
from tests import cast

from ..pages import PlayPage, axe_violations, sign_in

DAY = date(2025, 2, 27)


@pytest.fixture
def archive(device, settings):
    """Opens a month of two days for a player who has solved an Easy and begun a Medium."""
    settings.TAPA_ARCHIVE_START = DAY
    ann = cast.Visitor("ann")
    ann.solve(cast.ring("easy", DAY))
    ann.open(cast.ring("medium", DAY))
    ann.mark(black=[0])

    def open_on(**options):
        page = device(**options)
        sign_in(page, "ann")
        page.goto("/archive/2025-02/")
        return page

    return open_on


def test_a_thumb_opens_a_day_and_picks_a_puzzle(archive):
    page = archive(phone=True)
    day, sheet = page.get_by_role("button", name="27 February: 1 solved, 1 begun"), page.locator("#day-sheet")
    assert min(day.bounding_box()[side] for side in ("width", "height")) >= 44
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    solved, begun, unplayed, *_ = page.locator(".day .thumb").all()
    expect(solved.locator(".wall")).to_be_visible()
    expect(begun).to_have_css("background-image", re.compile("gradient"))
    expect(unplayed).to_have_css("background-image", "none")
    assert axe_violations(page) == []

    day.tap()
    expect(sheet).to_be_in_viewport(ratio=1)
    assert [link.bounding_box()["height"] >= 44 for link in sheet.get_by_role("link").all()] == [True] * 5
    assert axe_violations(page) == []

    # Beside the sheet, on the dimmed link to the play page.
    page.touchscreen.tap(30, 22)
    expect(sheet).to_be_hidden()
    day.tap()
    sheet.get_by_role("link", name="begun").tap()
    expect(page).to_have_url("/play/medium/2025-02-27/")


def test_on_a_laptop_every_puzzle_is_one_click_away_and_going_back_shows_it_solved(archive):
    page = archive()
    calendar = page.get_by_role("table")
    expect(calendar.get_by_role("link")).to_have_count(10)
    expect(calendar.get_by_role("button")).to_have_count(0)
    calendar.get_by_role("link", name="begun").click()
    PlayPage(page).saved().solve(Puzzle.objects.get(level="medium"))
    page.go_back()
    expect(calendar.get_by_role("link", name="solved")).to_have_count(2)
