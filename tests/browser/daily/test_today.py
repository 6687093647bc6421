from datetime import timedelta

from playwright.sync_api import expect

from benchmarks.page import WATCH_SHIFTS
from puzzles_app import days
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.models import Puzzle
from tests import cast

from ..pages import PlayPage, axe_violations, cut_off, reconnect, sign_in

SHIFT = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(shift))))"
# However busy the machine is, the player's data then comes before the page stops waiting for it.
ENDLESS_PATIENCE = "window.setTimeout = () => 0"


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


def test_each_card_and_the_shared_text_have_the_players_results(page, clock):
    ann, (easy, medium, hard, *_) = cast.Visitor("ann"), [cast.ring(level) for level in DAILY_LEVELS]
    yesterday = days.today() - timedelta(1)
    ann.solve(cast.ring("easy", yesterday))
    for puzzle in (cast.ring("hard", yesterday), medium):
        ann.open(puzzle)
        ann.mark(black=[0, 1])
    ann.open(easy)
    clock.shift(12)
    ann.finish(easy)
    ann.open(hard)
    ann.ask_for_hint()
    ann.finish(hard)
    sign_in(page, "ann")
    page.add_init_script(WATCH_SHIFTS)
    page.add_init_script(ENDLESS_PATIENCE)
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto("/today/")
    expect(page.locator(".upright li")).to_contain_text(
        ["Easy 51 points Solved 0:12", "so far Continue", "Solved 0:00", "Tough 3×3 Play"]
    )
    expect(page.locator(".streak")).to_contain_text("2-day streak Today counts for your streak.")
    expect(page.locator(".week .tick")).to_have_count(2)
    expect(page.locator("#unfinished li")).to_have_text("Hard 13 Mar 2026 · 25% marked")
    assert page.evaluate(SHIFT) == 0
    page.get_by_role("button", name="Share").click()
    field = page.get_by_label("Your day, to copy")
    expect(field).to_be_visible()
    assert field.input_value().splitlines() == [
        "Tapa · 14 March 2026",
        *("🟩 Easy 0:12", "⬜ Medium", "🟧 Hard 0:00 · 1 hint", "⬜ Tough", "⬜ Mixed", "🔥 2-day streak"),
        page.url,
    ]


def test_without_the_server_today_shows_what_was_saved_since_its_last_visit(play, page):
    easy, medium = cast.ring("easy"), cast.ring("medium")
    with page.expect_response("**/api/today/"):
        page.goto("/today/")
    play.open(easy).solve()
    play.open(medium).click(0)
    cut_off(play.saved().page)
    page.goto("/today/")
    expect(page.locator("#progress")).to_have_text("1 of 5 solved")
    expect(page.locator(f"li[data-slug={medium.slug}]")).to_contain_text("Continue")


def test_what_today_says_of_another_devices_play_opens_so_without_the_server(play, page):
    ann, easy, medium = cast.Visitor("ann"), cast.ring("easy"), cast.ring("medium")
    ann.solve(easy)
    ann.open(medium)
    ann.mark(black=[0, 1])
    sign_in(page, "ann")
    page.goto("/today/")
    page.wait_for_function(
        "() => Object.keys(localStorage).filter(key => key.includes(':grid:')).length == 2"
    )
    cut_off(page)
    page.goto(medium.get_absolute_url())
    assert play.rows()[0] == "##."
    page.goto(easy.get_absolute_url())
    expect(play.score).to_be_visible()


def test_yesterdays_puzzle_from_another_device_is_offered_without_moving_the_grid(phone):
    ann, page = cast.Visitor("ann"), phone.page
    ann.open(cast.ring("medium", days.today() - timedelta(1)))
    ann.mark(black=[0])
    ann.solve(cast.ring("easy"))
    cast.ring("medium")
    sign_in(page, "ann")
    page.add_init_script(WATCH_SHIFTS)
    page.add_init_script(ENDLESS_PATIENCE)
    page.goto("/")
    expect(page.get_by_text("You left yesterday’s puzzle unfinished.")).to_be_visible()
    expect(page.locator(".levels [data-status=solved]")).to_have_text("Easy")
    expect(page.locator(".top-ten [aria-current]")).to_contain_text("ann")
    assert page.evaluate(SHIFT) == 0


def test_a_finish_shows_as_waiting_while_the_first_request_hangs(play, page):
    easy = cast.ring()
    page.add_init_script("window.fetch = () => new Promise(() => {})")
    page.goto(easy.get_absolute_url())
    play.click(*easy.wall)
    expect(page.get_by_text("Waiting for a connection")).to_be_visible()


def test_a_page_left_open_overnight_loads_the_new_day(page, clock):
    tomorrows = cast.ring(day=days.today() + timedelta(1))
    cast.Visitor("ann").solve(cast.ring())
    sign_in(page, "ann")
    page.clock.install()
    page.goto("/today/")
    expect(page.locator("#progress")).to_have_text("1 of 5 solved")
    clock.shift(timedelta(hours=12, seconds=10))
    page.clock.fast_forward("12:00:10")
    expect(page.locator("h1")).to_have_text("15 March")
    expect(page.locator(f"li[data-slug={tomorrows.slug}]")).to_have_attribute("data-status", "unplayed")
    expect(page.locator("#progress")).to_have_text("Five new puzzles")


def test_today_asks_again_when_the_server_was_busy(page):
    cast.Visitor("ann").solve(cast.ring())
    sign_in(page, "ann")
    page.clock.install()
    page.route("**/api/today/", lambda route: route.fulfill(status=503), times=1)
    with page.expect_response("**/api/today/"):
        page.goto("/today/")
    page.clock.fast_forward(5000)
    expect(page.locator("#progress")).to_have_text("1 of 5 solved")


def test_a_slow_answer_is_drawn_although_today_has_asked_again(page):
    held = []
    cast.Visitor("ann").solve(cast.ring())
    sign_in(page, "ann")
    page.route("**/api/today/", lambda route: held.append(route))
    with page.expect_request("**/api/today/"):
        page.goto("/today/")
    with page.expect_request("**/api/today/"):
        page.evaluate("() => dispatchEvent(new Event('online'))")
    held[0].continue_()
    expect(page.locator("#progress")).to_have_text("1 of 5 solved")


def test_back_after_finishing_yesterdays_puzzle_does_not_call_it_unfinished(play, page):
    yesterdays = cast.ring("medium", days.today() - timedelta(1))
    cast.ring("medium")
    play.open(yesterdays).click(0)
    play.saved().page.goto("/")
    page.get_by_role("link", name="Carry on").click()
    play.saved().solve(yesterdays)
    cut_off(page)
    page.go_back()
    expect(page.locator("#play")).to_have_attribute("data-known", "")
    expect(page.locator("#unfinished")).to_be_hidden()
