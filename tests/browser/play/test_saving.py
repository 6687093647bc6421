import json

import pytest
from playwright.sync_api import expect

from puzzles_app.models import Attempt, Stroke
from puzzles_app.web import limits
from tests import cast

from .. import boards
from ..pages import PlayPage, cut_off, reconnect, sign_in

API = "**/api/attempts/**"


def unsent(page):
    """The keys that hold more than time."""
    stored = page.evaluate("() => Object.entries(localStorage)")
    return [key for key, value in stored if ":unsent:" in key and '"strokes":[]' not in value]


def test_marks_and_undo_history_survive_a_reload_sent_or_not(play):
    play.open(boards.roomy())
    play.drag(0, 2)
    cut_off(play.saved().page, later_pages=False)
    play.click(4, 5)
    play.button("Undo").click()
    expect(play.status).to_contain_text("Not saved yet")
    play.page.goto("about:blank")

    assert play.open(play.puzzle).rows()[0] == "###.#."
    play.button("Redo").click()
    assert play.rows()[0] == "###.##"
    for _ in range(3):
        play.button("Undo").click()
    assert play.saved().rows()[0] == "......"
    assert unsent(play.page) == []


def test_a_solve_on_a_page_that_never_reached_the_server_is_sent_from_another_page(play):
    cut_off(play.page)
    puzzle = cast.ring()
    play.page.goto(puzzle.get_absolute_url())
    play.click(*puzzle.wall)
    play.page.reload()
    expect(play.page.locator("#finish")).to_contain_text("Waiting for a connection")
    play.page.goto("/privacy/")
    reconnect(play.page)
    # Two at once, as from two tabs.
    play.page.evaluate(
        """async () => {
            const { sendWaiting } = await import("/static/js/play/waiting.js");
            await Promise.all([1, 2].map(() => sendWaiting("/api/attempts/")));
        }"""
    )
    assert Attempt.objects.get().score
    assert unsent(play.page) == []


def test_a_stale_tab_catches_up_and_overwrites_nothing(play):
    stale = PlayPage(play.open(boards.roomy()).page.context.new_page()).open(play.puzzle)
    cut_off(stale.page)
    play.click(1, 5, button="right")
    play.saved()
    stale.drag(0, 2)
    reconnect(stale.page)
    assert stale.saved().rows()[0] == "#o#..o"

    play.set_hidden(True)
    play.set_hidden(False)
    expect(play.cells.first).to_have_attribute("data-state", "black")
    assert play.rows() == stale.rows()


def test_signing_in_from_another_tab_does_not_stop_the_first(play):
    play.open(cast.ring())
    play.click(0, 1)
    cut_off(play.saved().page)
    play.click(2)

    user = cast.account("alice")
    user.set_password(cast.PASSWORD)
    user.save()
    token = play.page.evaluate("() => document.cookie")
    other = play.page.context.new_page()
    other.goto("/accounts/login/?next=/privacy/")
    other.locator("[name=login]").fill("alice")
    other.locator("[name=password]").fill(cast.PASSWORD)
    other.keyboard.press("Enter")
    other.wait_for_url("/privacy/")
    assert other.evaluate("() => document.cookie") != token

    reconnect(play.page)
    play.solve()
    assert Attempt.objects.get(status="finished").player.user == user


def test_switching_accounts_lets_no_marks_cross_over_and_keeps_the_first_ones_for_her(play):
    sign_in(play.page, "alice")
    play.open(boards.roomy()).click(0)
    cut_off(play.saved().page)
    play.click(1)
    assert len(unsent(play.page)) == 1

    sign_in(play.page, "bob")
    play.click(2)
    with play.page.expect_navigation():
        reconnect(play.page)
    assert play.saved().rows()[0] == "......"
    assert [stroke.attempt.player.user.username for stroke in Stroke.objects.all()] == ["alice"]

    play.page.goto("about:blank")
    play.page.context.clear_cookies()
    sign_in(play.page, "alice")
    assert play.open(play.puzzle).rows()[0] == "###..."


@pytest.mark.parametrize(
    "refusal",
    [
        {"status": 502, "body": "<h1>Bad Gateway</h1>"},
        {
            "status": 429,
            "json": {"error": "slow_down", "message": "Too many."},
            "headers": {"Retry-After": "4"},
        },
    ],
    ids=["server down", "too many"],
)
def test_a_refused_save_is_retried_by_itself(play, refusal):
    play.page.clock.install()
    play.open(boards.roomy())
    play.page.route(API, lambda route: route.fulfill(**refusal))
    play.click(0, 1)
    expect(play.status).to_contain_text("Not saved yet")
    play.page.unroute(API)
    play.page.clock.run_for(5000)
    play.saved()
    assert Attempt.objects.get().marks.startswith("##.")


def test_a_save_that_is_too_large_is_split_and_a_lost_csrf_cookie_replaced(play, monkeypatch):
    monkeypatch.setattr(limits, "STROKES_PER_SAVE", 2)
    cut_off(play.open(boards.roomy()).page)
    play.click(*range(6))
    play.page.context.clear_cookies(name="csrftoken")
    reconnect(play.page)
    play.saved()
    assert Attempt.objects.get().marks.startswith("######.")


def test_a_full_log_still_takes_the_finish(play, monkeypatch):
    monkeypatch.setattr(limits, "STROKES_PER_ATTEMPT", 2)
    play.open(cast.ring()).click(0, 1, 2, 3)
    expect(play.status).to_contain_text("will count once solved")
    play.solve()
    expect(play.score).to_be_visible()


def test_storage_that_is_damaged_or_from_a_later_release_is_left_alone(play):
    play.open(boards.roomy())
    left = {"version": 1, "player": "", "attempt": None, "base": 0}
    stroke = {"id": "a", "kind": "mark", "at": 0}
    items = {
        "torn": "{",
        "on-a-clue": json.dumps(left | {"strokes": [stroke | {"black": [14]}]}),
        "later": json.dumps(left | {"version": 2, "strokes": [stroke | {"black": [0]}]}),
        "sound": json.dumps(left | {"strokes": [stroke | {"black": [1]}]}),
    }
    stored = {f"tapa:guest:unsent:{play.puzzle.slug}:{name}": value for name, value in items.items()}
    play.page.evaluate("items => Object.assign(localStorage, items)", stored | {"tapa:settings": "null"})
    assert play.open(play.puzzle).rows()[0] == ".#...."
    assert len(unsent(play.page)) == 3


def test_play_needs_no_storage(play):
    play.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw Error('blocked') }})"
    )
    play.open(cast.ring()).solve()
    expect(play.score).to_be_visible()
