import re
import time
from datetime import UTC, date, datetime

import pytest
from playwright.sync_api import expect

from puzzles_app.models import Attempt
from tests import cast

from ..pages import PlayPage, cut_off


def heard(play, clock):
    """Wait for the reply to a report of `running`, `paused` or `away`."""
    return play.page.expect_response(lambda reply: f'"clock":"{clock}"' in (reply.request.post_data or ""))


def test_a_finish_after_midnight_counts_for_the_puzzle_that_was_opened(play, clock):
    clock.move_to(datetime(2026, 3, 14, 23, 59, 30, tzinfo=UTC))
    opened, new = cast.ring("medium"), cast.ring("medium", date(2026, 3, 15))
    play.page.goto("/")
    play.saved()
    clock.shift(45)
    play.solve(opened)
    assert Attempt.objects.get(status="finished").puzzle == opened

    play.page.get_by_role("link", name="A new day’s puzzles are ready").click()
    expect(play.page.locator("time").first).to_have_attribute("datetime", str(new.date))
    assert play.saved().rows() == ["...", ".*.", "..."]
    expect(play.score).to_have_count(0)


@pytest.mark.parametrize("is_sent", [True, False])
def test_yesterdays_unfinished_puzzle_is_one_tap_from_the_new_one(play, clock, is_sent):
    clock.move_to(datetime(2026, 3, 14, 23, 59, 30, tzinfo=UTC))
    cast.ring("medium"), cast.ring("medium", date(2026, 3, 15))
    play.page.goto("/")
    expect(play.saved().page.locator("#unfinished")).to_be_hidden()
    if not is_sent:
        cut_off(play.page, later_pages=False)
    play.click(0)
    if is_sent:
        play.saved()
    clock.shift(45)
    play.page.reload()
    play.page.get_by_role("link", name="Carry on").click()
    assert play.saved().rows()[0] == "#.."


def test_setting_the_devices_clock_changes_nothing(device, clock):
    play = PlayPage(device(timezone_id="Pacific/Honolulu"))
    play.stop_time(clock).open(cast.ring())
    for year, shown in ((2020, "0:05"), (2040, "0:10")):
        play.page.clock.set_system_time(datetime(year, 1, 1, tzinfo=UTC))
        # The page notices, and asks the server for the time.
        with heard(play, "running"):
            play.wait(0.25)
        play.page.wait_for_function("""() => Object.values(localStorage).join().includes('"unplaced":[]')""")
        play.wait(5)
        expect(play.page.locator("#timer")).to_have_text(re.compile(shown))
        expect(play.page.locator("#countdown")).to_have_text(re.compile(r"^21:59:\d\d$"))
    expect(play.page.locator("time").first).to_contain_text("14 March 2026")
    play.solve()
    assert 9 <= Attempt.objects.get().seconds <= 11
    assert Attempt.objects.get().time_known


def test_switching_apps_pauses_and_a_finished_time_never_changes(play, clock):
    play.stop_time(clock).open(cast.ring()).wait(8)
    with heard(play, "away"):
        play.set_hidden(True)
    clock.shift(3600)
    play.page.clock.fast_forward("01:00:00")
    expect(play.page.locator("#timer")).to_have_text("0:08")
    with heard(play, "running"):
        play.set_hidden(False)
    play.wait(7).solve()
    expect(play.wait(40).page.locator("#timer")).to_have_text("0:15")
    play.page.reload()
    expect(play.page.locator("#finish")).to_contain_text("in 0:15")


def test_pause_covers_the_grid_in_every_window_and_after_a_reload(play, clock):
    play.stop_time(clock).open(cast.ring()).click(0)
    other = PlayPage(play.saved().page.context.new_page()).open(play.puzzle)
    with heard(play, "paused"):
        play.button("Pause").click()
    expect(play.cells.first).to_be_hidden()
    play.page.keyboard.press("Control+z")
    play.wait(4)
    expect(other.cells.first).to_be_hidden()
    other.page.close()
    play.page.reload()
    with heard(play, "running"):
        play.saved().wait(5).button("Resume").click()
    assert play.rows()[0] == "#.."
    play.solve()
    attempt = Attempt.objects.get()
    assert (attempt.seconds, attempt.paused) == (0, True)


def test_leaving_the_page_delivers_the_pause(play):
    play.open(cast.ring())
    assert Attempt.objects.get().timeline["windows"]
    play.page.goto("/no-such-page/")
    deadline = time.monotonic() + 15
    while Attempt.objects.get().timeline["windows"] and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not Attempt.objects.get().timeline["windows"]


def test_a_solve_offline_keeps_its_time_however_late_it_is_sent(play, clock):
    play.stop_time(clock).open(cast.ring())
    play.page.context.set_offline(True)
    play.wait(14).click(*play.puzzle.wall)
    expect(play.page.locator("#finish")).to_contain_text(
        re.compile("in 0:14.*Waiting for a connection", re.S)
    )
    expect(play.score).to_have_count(0)
    play.wait(90).page.context.set_offline(False)
    expect(play.score).to_be_visible()
    expect(play.status).to_be_empty()
    attempt = Attempt.objects.get()
    assert (attempt.seconds, attempt.was_offline) == (14, True)
