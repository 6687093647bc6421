import re

import pytest
from playwright.sync_api import expect

from tests import cast
from tests.tapa_site.accounts.member import register

from .. import boards
from ..accounts.steps import enter
from ..fingers import Fingers
from ..pages import PlayPage, axe_violations, cut_off, reconnect, sign_in
from .test_sight import lightness, style

EMPTY = ["......", "......", "..*...", "......"]
ALL_KINDS = [
    ("Not both black", (0, 1)),
    ("At least one black", (8, 2)),
    ("Same colour", (3, 10)),
    ("Different colours", (9, 4)),
    ("Yellow circle", (18, 19)),
    ("Green triangle", (21, 21)),
    ("Pink diamond", (23, 23)),
]
WRITTEN = {"0-1": "not-both", "2-8": "at-least-one", "3-10": "same", "4-9": "different"}
WRITTEN |= {"18": "colour-1", "19": "colour-1", "21": "colour-2", "23": "colour-3"}


def choose(play, name):
    play.page.get_by_role("radio", name=name).click()


def write(play, *cells):
    """Links two cells as "not both", and switches back to marks."""
    play.press("n")
    play.drag(*cells)
    play.press("n")


def pen_drag(play, *cells):
    session, points = play.page.context.new_cdp_session(play.page), play.centres(*cells)
    for kind, (x, y) in zip(("Pressed", "Moved", "Released"), [*points, points[-1]], strict=True):
        pen = {"pointerType": "pen", "button": "left", "buttons": int(kind != "Released"), "clickCount": 1}
        session.send("Input.dispatchMouseEvent", {"type": f"mouse{kind}", "x": x, "y": y} | pen)


def finger_drag(play, *cells):
    Fingers(play.page).drag(*play.centres(*cells))


@pytest.mark.parametrize("drag", [PlayPage.drag, pen_drag, finger_drag], ids=["mouse", "pen", "touch"])
def test_every_note_is_written_by_a_drag_and_taken_away_by_the_same(device, drag):
    play = PlayPage(device(phone=drag is not PlayPage.drag)).open(boards.roomy("tough"))
    play.button("Notes").click()
    for name, cells in ALL_KINDS:
        choose(play, name)
        drag(play, *cells)
    assert (play.notes(), play.rows()) == (WRITTEN, EMPTY)
    assert axe_violations(play.page) == []
    for name, cells in ALL_KINDS[1:]:
        choose(play, name)
        drag(play, *cells)
    play.button("Notes").click()
    drag(play, 0, 1)
    assert (play.notes(), play.rows()[0], play.having("error")) == ({"0-1": "not-both"}, "##....", [])


def test_two_taps_link_cells_that_touch_and_a_far_one_begins_anew(phone):
    phone.open(boards.roomy("tough")).button("Notes").tap()
    Fingers(phone.page).tap(*phone.centres(0, 4, 11, 14, 20, 20, 21))
    assert phone.notes() == {"4-11": "not-both"}


def test_the_keyboard_writes_every_note_and_a_screen_reader_hears_them(play):
    play.open(boards.roomy()).cells.first.focus()
    spoken = play.page.locator("[aria-live]")
    play.press("n")
    expect(spoken).to_have_text("Not both black: choose two cells.")
    play.press("Shift+ArrowRight", "2", "Space", "ArrowDown", "ArrowRight", "Space")
    expect(spoken).to_have_text("At least one black: row 1, column 2; row 2, column 3.")
    play.press(
        "3", "Shift+ArrowRight", "4", "Shift+ArrowRight", "5", "Space", "6", "Shift+ArrowDown", "7", "Space"
    )
    links = {"0-1": "not-both", "1-8": "at-least-one", "8-9": "same", "9-10": "different"}
    assert (play.notes(), play.rows()) == (links | {"10": "colour-2", "16": "colour-3"}, EMPTY)
    expect(play.cells.nth(10)).to_have_accessible_name(
        "grey, row 2, column 5. Green triangle. Different colours with row 2, column 4"
    )
    play.press("ArrowUp", "Delete", "n", "1")
    assert (play.notes().keys(), play.rows()[1]) == ({"0-1", "1-8", "8-9", "16"}, "....#.")
    expect(play.cells.nth(10)).to_have_accessible_name("black, row 2, column 5")


def test_a_right_click_erases_and_clear_takes_only_the_notes_while_they_are_on(play):
    play.open(boards.roomy("tough")).click(5)
    write(play, 0, 1)
    write(play, 2, 3)
    play.button("Notes").click()
    play.click(1, button="right")
    assert play.notes() == {"2-3": "not-both"}
    play.button("Clear").click()
    assert (play.notes(), play.rows()[0]) == ({}, ".....#")
    play.button("Undo").click()
    assert play.notes() == {"2-3": "not-both"}


def test_the_three_colours_differ_in_shape_and_in_lightness(play):
    play.open(boards.roomy()).cells.first.focus()
    play.press("n", "5", "Space", "ArrowRight", "6", "Space", "ArrowRight", "7", "Space")
    assert len({style(note, "clipPath", "::after") for note in play.grid.locator("[data-note]").all()}) == 3
    assert len({lightness(play.cells.nth(cell)) // 20 for cell in range(4)}) == 4


def test_notes_written_without_a_line_survive_a_reload_and_join_another_devices(play, phone):
    puzzle = boards.roomy("tough")
    for each in (play, phone):
        sign_in(each.page, "ann")
        each.open(puzzle)
    cut_off(phone.page)
    write(phone, 0, 1)
    write(phone, 2, 3)
    phone.page.reload()
    expect(phone.grid.locator("[data-note]")).to_have_count(2)
    play.press("n", "3")
    play.drag(2, 3)
    play.drag(4, 5)
    play.saved()
    reconnect(phone.page)
    both = {"0-1": "not-both", "2-3": "same", "4-5": "same"}
    assert phone.saved().notes() == play.open(puzzle).notes() == both


def test_at_a_sign_in_the_guests_notes_are_shown_and_added(play):
    puzzle = boards.roomy("tough")
    register("ann")
    ann = cast.Visitor("ann")
    ann.open(puzzle)
    ann.mark(black=[5], notes={"0-1": "same"})
    play.open(puzzle)
    write(play, 0, 1)
    write(play, 2, 3)
    enter(play.saved().page, "Sign in", "ann")
    expect(play.page.locator("#other-grid [data-note]")).to_have_count(2)
    play.button("Add its marks").click()
    assert play.saved().open(puzzle).notes() == {"0-1": "same", "2-3": "not-both"}


def test_an_untrue_note_stops_no_finish_and_the_replay_shows_it(play):
    play.open(cast.ring("tough"))
    write(play, 0, 1)
    play.solve()
    assert play.notes() == {}
    expect(play.button("Notes")).to_be_disabled()
    play.page.goto(
        play.page.get_by_role("link", name="Review").get_attribute("href").replace("reviews", "replays")
    )
    play.button("Next move").click()
    assert play.notes() == {"0-1": "not-both"}


@pytest.mark.parametrize("path", ["/how-to-play/", "/patterns/not-both/"])
def test_lessons_and_training_take_notes_too(phone, path):
    phone.page.goto(path)
    free = phone.grid.locator("[data-state=grey]:has(+ [data-state=grey])").first
    expect(phone.grid).to_have_attribute("aria-readonly", "false")
    free.focus()
    phone.press("n", "Shift+ArrowRight")
    assert list(phone.notes().values()) == ["not-both"]
    expect(phone.button("Notes")).to_have_attribute("aria-pressed", "true")
    palette = phone.page.get_by_role("radiogroup", name="Notes").bounding_box()
    assert palette["x"] + palette["width"] <= 348
    expect(phone.page.locator("[aria-live]:has(p)")).to_have_text(re.compile("Not both black: row"))
