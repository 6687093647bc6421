from playwright.sync_api import expect

from puzzles_app import days
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.models import Puzzle
from tests import cast

from ..pages import PlayPage, axe_violations, cut_off, reconnect, sign_in


def test_on_a_phone_a_card_leads_to_its_puzzle_and_one_tap_shares_the_day(device):
    easy, *_ = [cast.ring(level) for level in DAILY_LEVELS]
    Puzzle.of(easy.grid, easy.wall, special="giant", week=days.this_week(), rung="easy").save()
    page = device(phone=True, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/today/")
    expect(page.get_by_role("link", name="Mixed")).to_be_in_viewport(ratio=0.5)
    expect(page.get_by_role("button", name="Share")).to_have_count(0)

    page.get_by_role("link", name="Easy").tap()
    PlayPage(page).saved().solve(easy)
    page.go_back()
    expect(page.get_by_role("link", name="Easy")).to_contain_text("Solved")
    assert axe_violations(page) == []
    page.get_by_role("button", name="Share").tap()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    shared = page.evaluate("() => navigator.clipboard.readText()")
    assert "🟩 Easy 0:0" in shared and shared.endswith("/today/")


def test_a_solve_that_could_not_be_sent_shows_as_waiting_until_it_is(play, page):
    easy = cast.ring()
    play.open(easy)
    cut_off(page)
    play.click(*easy.wall)
    expect(page.get_by_text("Waiting for a connection")).to_be_visible()
    page.goto("/today/")
    card = page.locator(f"li[data-slug={easy.slug}]")
    expect(card).to_contain_text("Waiting")
    reconnect(page)
    expect(card).to_have_attribute("data-status", "solved")


def test_waiting_solves_count_on_the_tabs_and_on_today(play, page):
    five = [cast.ring(level) for level in DAILY_LEVELS]
    cut_off(page)
    page.goto(five[0].get_absolute_url())
    for solved, puzzle in enumerate(five):
        expect(page.locator("h1")).to_have_text(puzzle.title)
        expect(page.locator(".levels [data-status=solved]")).to_have_count(solved)
        play.click(*puzzle.wall)
        page.locator("#finish .primary").click()
    expect(page.locator("#progress")).to_contain_text("All five solved")
    expect(page.locator(".segments .solved")).to_have_count(5)
    expect(page.locator(f"li[data-slug={five[0].slug}]")).to_contain_text("0:0")


def test_an_older_copy_of_today_shows_what_was_saved_since(play, page):
    easy, medium = cast.ring("easy"), cast.ring("medium")
    copy = page.request.get("/today/").text()
    play.open(easy).solve()
    play.open(medium).click(0)
    play.saved()
    page.route("/today/", lambda route: route.fulfill(body=copy, content_type="text/html"))
    page.goto("/today/")
    expect(page.locator("#progress")).to_have_text("1 of 5 solved")
    expect(page.locator(f"li[data-slug={medium.slug}]")).to_contain_text("Continue")


def test_a_finish_shows_as_waiting_while_the_first_request_hangs(play, page):
    easy = cast.ring()
    page.add_init_script("window.fetch = () => new Promise(() => {})")
    page.goto(easy.get_absolute_url())
    play.click(*easy.wall)
    expect(page.get_by_text("Waiting for a connection")).to_be_visible()


def test_without_a_clipboard_the_day_is_shown_to_copy(page):
    cast.Visitor("ann").solve(cast.ring())
    sign_in(page, "ann")
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto("/today/")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_label("Your day, to copy")).to_be_visible()


def test_a_page_left_open_overnight_loads_the_new_day(page):
    page.clock.install()
    page.goto("/today/")
    with page.expect_navigation():
        page.clock.fast_forward("24:00:10")
