import re

from playwright.sync_api import expect

from puzzles_app.models import Puzzle
from puzzles_app.practice import making

from ..pages import axe_violations

MAKE = "**/api/practice/make/"
PUZZLE = re.compile("/puzzles/practice-")


def test_a_dry_pool_is_waited_for_and_the_puzzle_is_followed_by_another(play, page):
    page.goto("/practice/")
    page.get_by_role("link", name="Easy 6×6").click()
    page.wait_for_url(PUZZLE)
    first = Puzzle.objects.get()
    play.saved().solve(first)
    expect(play.score).to_have_count(0)
    assert axe_violations(page) == []
    page.get_by_role("link", name="Another like this").click()
    page.wait_for_url(lambda url: PUZZLE.search(url) and first.slug not in url)


def test_the_choices_fit_each_other_and_are_remembered_and_back_leads_to_them(page):
    page.goto("/practice/")
    technique = page.get_by_label("Technique that it needs")
    technique.select_option("three-clues")
    page.get_by_label("Level", exact=True).select_option("easy")
    expect(technique.locator("option")).to_have_text(["Any", "One clue", "No 2x2", "One way out", "Pocket"])
    expect(technique).to_have_value("")
    technique.select_option("no-2x2")
    page.get_by_label("Width").select_option("7")
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("gridcell")).to_have_count(70, timeout=30_000)
    expect(page.get_by_text("Needs: No 2x2")).to_be_visible()
    page.go_back()
    page.reload()
    expect(technique).to_have_value("no-2x2")
    expect(page.get_by_label("Width")).to_have_value("7")


def test_a_search_shows_its_progress_and_goes_on_after_a_dead_line_and_a_reload(page, monkeypatch):
    monkeypatch.setattr(making, "SECONDS_A_PIECE", 0)
    monkeypatch.setattr(making.secrets, "token_hex", lambda size: "0" * 2 * size)
    sent = []

    def lose_all_but_two(route):
        sent.append(route.request.post_data)
        route.continue_() if len(sent) <= 2 else route.abort()

    page.route(MAKE, lose_all_but_two)
    page.goto("/practice/hard/?size=8x9")
    expect(page.locator(".to-order [role=status]")).to_have_text("There is no connection.")
    expect(page.locator(".to-order .count")).to_contain_text("changes tried")
    assert axe_violations(page) == []
    monkeypatch.setattr(making, "SECONDS_A_PIECE", 1)
    page.unroute(MAKE)
    with page.expect_request(MAKE) as again:
        page.reload()
    assert again.value.post_data == sent[-1] != sent[0]
    expect(page.get_by_role("gridcell")).to_have_count(72, timeout=60_000)


def test_a_refusal_leads_to_the_nearest_puzzle(page):
    page.goto("/practice/easy/?size=5x6")
    expect(page.get_by_text("A side has 6 to 25 cells.")).to_be_visible()
    assert axe_violations(page) == []
    page.get_by_role("link", name="Easy · 6×6").click()
    expect(page.get_by_role("gridcell")).to_have_count(36, timeout=30_000)
