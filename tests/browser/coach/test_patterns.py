import json

from playwright.sync_api import expect

from puzzles_app.engine.hints.patterns import PATTERNS

from ..pages import axe_violations

PATTERN = next(pattern for pattern in PATTERNS.values() if pattern.rung == "medium")


def answer(page):
    return json.loads(page.locator("#drill-data").text_content())["hint"]


def tap(phone, *cells):
    for point in phone.centres(*cells):
        phone.page.touchscreen.tap(*point)


def test_drills_follow_one_another_on_a_phone(phone):
    page, panel = phone.page, phone.page.locator("#hint")
    page.goto("/patterns/")
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name=PATTERN.name, exact=True).tap()
    for number in (1, 2):
        expect(panel).to_contain_text(f"Drill {number}")
        expect(phone.grid).to_be_in_viewport(ratio=1)
        hint = answer(page)
        tap(phone, *hint["black"])
        # With the right button, as a slow second tap would count as a wrong mark.
        phone.click(*hint["white"], button="right")
        expect(panel).to_contain_text(hint["text"])
        assert axe_violations(page) == []
        if number == 2:
            expect(panel).to_contain_text("2 in a row")
        phone.button("Next drill").tap()


def test_marking_other_cells_too_ends_a_streak(play):
    page, panel = play.page, play.page.locator("#hint")
    page.goto(f"/patterns/{PATTERN.code}/?drill=1")
    for number in (1, 2):
        expect(panel).to_contain_text(f"Drill {number}")
        hint = answer(page)
        if number == 2:
            states = play.cells.evaluate_all("cells => cells.map(cell => cell.dataset.state)")
            grey = {cell for cell, state in enumerate(states) if state == "grey"}
            play.click(min(grey - {*hint["black"], *hint["white"]}), button="right")
        play.click(*hint["black"])
        play.click(*hint["white"], button="right")
        expect(panel).to_contain_text("Correct")
        expect(panel).not_to_contain_text("in a row")
        play.button("Next drill").click()


def test_a_drill_points_out_a_wrong_colour_shows_its_answer_and_outlasts_a_lost_network(play):
    page, panel = play.page, play.page.locator("#hint")
    page.goto(f"/patterns/{PATTERN.code}/?drill=1")
    expect(panel).to_contain_text("Drill 1")
    hint = answer(page)
    cell = (hint["black"] + hint["white"])[0]
    play.click(cell, button="right" if cell in hint["black"] else "left")
    expect(panel).to_contain_text("Not that colour")
    play.button("Show me").click()
    assert (play.having("to-black"), play.having("to-white")) == (hint["black"], hint["white"])

    page.context.set_offline(True)
    play.button("Next drill").click()
    expect(panel).to_contain_text("There is no connection")
    page.context.set_offline(False)
    play.button("Try again").click()
    expect(panel).to_contain_text("Drill 2")


def test_an_explained_drill_links_to_its_pattern(play):
    play.page.goto(f"/patterns/{PATTERN.code}/")
    play.button("Show me").click()
    expect(play.page.locator("#hint-title a")).to_have_attribute("href", f"/patterns/{PATTERN.code}/")
