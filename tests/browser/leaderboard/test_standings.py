"""The boards, times, replays and profiles, as a player meets them."""

import re

import pytest
from playwright.sync_api import expect

from leaderboard.boards import paging
from puzzles_app.models import Attempt, packed_logs
from tests.leaderboard.scenes import ring, solve

from ..pages import axe_violations, sign_in


@pytest.fixture
def puzzle(transactional_db):
    """Today's Easy, which bob solved in 10 s and cy in 50 s."""
    solve("bob", ring(), 10)
    solve("cy", ring(), 50, paused=True)
    return ring()


def finish(play, puzzle):
    """Solve by clicking, in a time between the others' however busy the machine is."""
    play.open(puzzle)
    Attempt.objects.filter(status="open").update(ms=20_000)
    play.solve()
    return play.page.locator("#finish")


def test_a_finish_brings_a_rank_a_streak_a_star_and_a_fresh_top_ten(play, puzzle):
    for days_ago in range(1, 5):
        solve("ada", ring(days_ago=days_ago), hints=9)
    page = play.page
    sign_in(page, "ada")
    panel = finish(play, puzzle)
    expect(panel).to_contain_text(re.compile(r"1st\s+in \w+, up 2"))
    expect(panel).to_contain_text("3 days Your streak")
    expect(panel).to_contain_text("A new star")
    expect(panel).to_contain_text("2nd fastest of 3. Few have played it so far.")
    expect(page.locator(".top-ten [aria-current]")).to_contain_text("1 ada")
    assert axe_violations(page) == []

    panel.get_by_role("link", name="3 days").click()
    expect(page.locator(".figures").first).to_contain_text("Current streak 3 days")
    expect(page.locator(".milestones .earned")).to_have_count(1)
    expect(page.locator(".year .shade-1")).to_have_count(5)


def test_a_guest_solves_and_then_watches_the_fastest(play, puzzle):
    fastest = Attempt.objects.get(player__user__username="bob")
    fastest.packed_log = packed_logs.pack(
        [
            ("mark", {"black": [0, 1, 2]}, 1000),
            ("mark", {"white": [3]}, 2000),
            ("undo", {"grey": [3]}, 8000),
            ("mark", {"black": [3, 5, 6, 7, 8]}, 10_000),
        ]
    )
    fastest.save()
    page = play.page
    page.goto(f"/replays/{fastest.pk}/")
    expect(page.get_by_role("heading", name="Solve it first")).to_be_visible()

    panel = finish(play, puzzle)
    expect(panel).to_contain_text(re.compile(r"2nd\s+in \w+, if you register"))
    panel.get_by_role("link", name="Times and replays").click()
    expect(page.locator("tbody tr")).to_have_text(
        [re.compile(r"bob\s+0:10"), re.compile(r"cy\s+paused\s+0:50")]
    )

    page.get_by_role("link", name="Watch bob’s replay").click()
    page.wait_for_load_state()
    position = page.get_by_role("slider")
    play.click(0)
    assert play.rows() == ["...", ".*.", "..."]
    play.button("Next move").click()
    assert play.rows() == ["###", ".*.", "..."]
    position.fill("9000")
    assert play.rows() == ["###", ".*.", "..."]
    position.press("ArrowLeft")
    assert play.rows() == ["###", "o*.", "..."]
    page.get_by_label("16×").check()
    play.button("Play").click()
    expect(page.locator("#stroke")).to_have_text("Move 4 of 4")
    expect(play.button("Play")).to_be_visible()
    assert play.rows() == ["###", "#*#", "###"]


def test_a_phone_finds_its_own_row_on_the_board(phone, puzzle, monkeypatch):
    monkeypatch.setattr(paging, "LINES", 1)
    name = "W" * 30
    solve(name, puzzle, 900)
    page = phone.page
    sign_in(page, name)
    page.goto("/leaderboard/")
    expect(page.locator("tbody th")).to_have_text(["bob", name])
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    assert axe_violations(page) == []
    page.get_by_role("link", name="Your page").tap()
    expect(page.get_by_text("Page 3 of 3")).to_be_visible()
    page.get_by_role("link", name="Hard").tap()
    expect(page.get_by_role("link", name="Play today’s Hard")).to_be_visible()
    assert axe_violations(page) == []
