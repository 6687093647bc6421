"""What the play page shows around the grid, and when."""

import json

import pytest
from playwright.sync_api import expect

from puzzles_app.models import Puzzle
from tests import cast
from tests.leaderboard import scenes

from .. import boards
from ..pages import PlayPage, axe_violations, sign_in

CONTROLS = """() => [...document.querySelectorAll("main :is(a[href], button, input, select, summary)")]
    .filter(control => control.checkVisibility())
    .map(control => control.ariaLabel ?? (control.labels?.[0] ?? control).innerText.trim())"""


@pytest.mark.parametrize("is_phone", [False, True], ids=["laptop", "phone"])
def test_a_beginner_sees_no_extra_tool_until_the_third_solve(device, is_phone):
    play = PlayPage(device(phone=is_phone)).open(cast.publish("medium"))
    first = play.page.evaluate(CONTROLS)
    assert not {"Notes", "Focus", "It fails", "Not both black", "Print"} & set(first)
    assert len(first) <= (21 if is_phone else 19), first
    for ago in (1, 2, 3):
        expect(play.open(scenes.ring(days_ago=ago)).button("Notes")).to_be_hidden()
        play.solve()
    expect(play.open(Puzzle.objects.get(level="medium")).button("Notes")).to_be_visible()


def test_the_top_ten_the_countdown_and_the_links_wait_for_the_finish(play):
    play.open(cast.ring())
    parts = [play.page.locator(each) for each in (".top-ten", "#countdown", ".chips")]
    assert [part.is_visible() for part in parts] == [False] * 3
    play.solve()
    assert [part.is_visible() for part in parts] == [True] * 3


def test_a_laptops_masthead_needs_no_menu_for_the_main_sections(play):
    play.open(cast.ring())
    for name in ("Practice", "Learn", "Make"):
        expect(play.page.get_by_role("banner").get_by_role("link", name=name, exact=True)).to_be_in_viewport(
            ratio=1
        )


@pytest.mark.parametrize("how", ["mouse", "touch", "keys"])
def test_the_focus_view_gives_a_25x25_the_window(device, how):
    play = PlayPage(device(has_touch=how == "touch", viewport={"width": 1366, "height": 700}))
    play.open(boards.largest(25, "tough"))
    button = play.button("Focus")
    switch = {"mouse": button.click, "touch": button.tap, "keys": lambda: play.cells.first.press("f")}[how]
    usual = play.grid.bounding_box()
    switch()
    assert play.cells.first.bounding_box()["width"] >= 27
    for part in (play.grid, play.button("Pause"), play.button("Hint"), button):
        expect(part).to_be_in_viewport(ratio=1)
    expect(play.page.get_by_role("banner")).to_be_hidden()
    play.click(624)
    assert play.rows()[24][24] == "#"
    switch()
    assert play.grid.bounding_box() == usual


def test_escape_and_the_finish_end_the_focus_view(play):
    masthead = play.open(cast.ring("tough")).page.get_by_role("banner")
    play.button("Focus").click()
    assert axe_violations(play.page) == []
    play.press("Escape")
    expect(masthead).to_be_visible()
    play.button("Focus").click()
    play.solve()
    expect(masthead).to_be_visible()


def test_rows_and_columns_are_numbered_while_a_hint_shows_and_the_grid_stays_put(phone):
    numbers = phone.open(cast.publish("easy")).grid.locator(".numbers i")
    before = phone.grid.bounding_box()["x"], phone.grid.bounding_box()["width"]
    expect(numbers).to_have_count(0)
    phone.take_hint()
    expect(numbers).to_have_text([*"123456"] * 2)
    assert (phone.grid.bounding_box()["x"], phone.grid.bounding_box()["width"]) == before
    expect(numbers.last).to_be_in_viewport(ratio=1)
    phone.press("Escape")
    expect(numbers).to_have_count(0)


@pytest.mark.parametrize("title", ["W" * 60, "A very long title " * 3])
def test_a_long_title_leaves_the_clock_on_a_phones_screen(phone, title):
    cast.ring()
    Puzzle.objects.update(theme=title)
    puzzles = [Puzzle.objects.get()]
    cast.ring("hard")
    Puzzle.objects.filter(level="hard").update(kind="pasted", date=None, level="", slug="a" * 20, theme=title)
    for puzzle in (*puzzles, Puzzle.objects.get(kind="pasted")):
        expect(phone.open(puzzle).page.locator(".play-title")).to_contain_text(title.strip())
        expect(phone.button("Pause")).to_be_in_viewport(ratio=1)
        assert phone.page.evaluate("() => document.documentElement.scrollWidth") == 360


def test_the_keyboards_focus_follows_a_pause_in_another_window(play):
    other = PlayPage(play.open(boards.roomy()).page.context.new_page()).open(play.puzzle)
    play.cells.nth(3).focus()
    other.button("Pause").click()
    expect(play.button("Resume")).to_be_focused()
    other.button("Resume").click()
    expect(play.cells.nth(3)).to_be_focused()


def test_the_finish_leads_with_the_time_against_the_players_own_pace(play, clock):
    puzzles = [scenes.ring(days_ago=ago) for ago in range(4)]
    Puzzle.objects.update(work=10, theme="Lantern")
    for puzzle, seconds in zip(puzzles[1:], (40, 50, 20), strict=True):
        scenes.solve("ann", puzzle, seconds)
    sign_in(play.page, "ann")
    play.stop_time(clock).open(puzzles[0]).wait(30).solve()
    panel = play.page.locator("#finish")
    expect(panel.get_by_role("heading")).to_have_text("Solved in 0:30")
    expect(panel).to_contain_text("25% faster than usual")
    expect(panel).to_contain_text("you would take 0:40")
    assert play.page.locator("main").inner_text().count("Lantern") == 1


def test_a_mark_restyles_a_few_elements_and_not_the_whole_grid(play, browser):
    play.open(boards.largest(25, "tough")).click(0)
    browser.start_tracing(page=play.saved().page, categories=["devtools.timeline"])
    play.click(1, 2, 3)
    play.saved()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [
        event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree"
    ]
    assert 0 < max(restyled) < 100


def test_a_finish_elsewhere_ends_the_focus_view_for_good(play):
    other = PlayPage(play.open(cast.ring("tough")).page.context.new_page()).open(play.puzzle)
    play.button("Focus").click()
    other.solve()
    expect(play.page.locator("#finish")).to_be_visible()
    play.cells.first.press("f")
    expect(play.page.locator("#finish")).to_be_visible()
