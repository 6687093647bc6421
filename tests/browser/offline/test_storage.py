"""Local storage that is full or blocked."""

import pytest
from playwright.sync_api import expect

from puzzles_app.models import Attempt
from tests import cast

from ..pages import cut_off, reconnect

FILL = """() => {
    for (let size = 1 << 22, count = 0; size; ) {
        try { localStorage.setItem(`other-${count++}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""
BLOCK = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException(); }})"


def test_grids_that_the_server_has_make_room_for_a_solve(play, page):
    play.open(cast.publish("hard")).solve()
    play.open(cast.ring())
    cut_off(page)
    page.evaluate(FILL)
    play.click(*play.puzzle.wall)
    expect(page.locator("#finish")).to_contain_text("It is kept on this device")
    page.goto("/privacy/")
    with page.expect_response("**/api/attempts/*/"):
        reconnect(page)
    assert Attempt.objects.get(puzzle=play.puzzle).score


@pytest.mark.parametrize("is_blocked", [False, True])
def test_a_solve_that_cannot_be_kept_says_so_and_asks_before_leaving(play, page, is_blocked):
    if is_blocked:
        page.add_init_script(BLOCK)
    play.open(cast.ring())
    cut_off(page)
    if not is_blocked:
        page.evaluate("() => localStorage.clear()")
        page.evaluate(FILL)
    first, *rest = play.puzzle.wall
    play.click(first)
    expect(play.status).to_contain_text("cannot keep your marks")
    play.click(*rest)
    expect(page.locator("#finish")).to_contain_text("cannot keep your marks")
    expect(page.locator("#finish")).not_to_contain_text("is kept")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    asked.value.dismiss()
    reconnect(page)
    expect(play.score).to_be_visible()
    with page.expect_event("close"):
        page.close(run_before_unload=True)
