"""Real touches, sent through the DevTools protocol, so that the browser's own gestures take part."""

import time

import pytest
from playwright.sync_api import expect

from puzzles_app.models import Stroke

from .. import boards
from ..fingers import Fingers, stop_timers
from ..pages import PlayPage


def test_two_quick_taps_and_a_long_hold_bring_no_zoom_selection_or_menu(phone):
    phone.open(boards.roomy())
    phone.page.evaluate(
        "() => addEventListener('contextmenu', event => { window.menu = !event.defaultPrevented })"
    )
    fingers = Fingers(phone.page)
    cell, clue = phone.centres(0, 14)
    fingers.tap(cell, cell)
    fingers.send("Start", clue)
    phone.page.wait_for_timeout(1100)
    fingers.send("End")
    phone.click(5, button="right")
    assert phone.rows()[0] == "o....o"
    assert phone.page.evaluate("() => [visualViewport.scale, `${getSelection()}`, window.menu]") == [
        1,
        "",
        False,
    ]


def test_a_second_finger_cancels_the_stroke_and_zooms_the_page_which_one_finger_then_pans(phone):
    stop_timers(phone.page)
    phone.open(boards.largest())
    fingers, empty = Fingers(phone.page), phone.rows()
    fingers.pinch_open(*phone.centres(112)[0])
    phone.page.wait_for_function("() => visualViewport.scale > 1.5 && document.querySelector('.pans')")
    view = "() => [visualViewport.offsetLeft, visualViewport.width, visualViewport.height]"
    left, width, height = phone.page.evaluate(view)
    # Touches are placed within what is in view, which the grid now fills.
    fingers.drag((0.8 * width, height / 2), (0.2 * width, height / 2))
    phone.page.wait_for_function("left => visualViewport.offsetLeft > left + 10", arg=left)
    assert phone.rows() == empty
    expect(phone.button("Undo")).to_be_disabled()
    assert not Stroke.objects.exists()


def test_on_a_tablet_a_drag_paints_on_the_grid_and_scrolls_beside_it(device):
    play = PlayPage(device(phone=True, viewport={"width": 768, "height": 700})).open(boards.roomy())
    fingers = Fingers(play.page)
    bottom, top = play.centres(18, 0)
    fingers.drag(bottom, top)
    assert play.rows() == ["#.....", "#.....", "#.*...", "#....."]
    assert play.page.evaluate("() => scrollY") == 0

    fingers.drag((bottom[0] - 60, bottom[1]), (top[0] - 60, top[1]))
    play.page.wait_for_function("() => scrollY > 0")
    assert play.rows() == ["#.....", "#.....", "#.*...", "#....."]


def test_the_switch_makes_taps_black_or_white_and_is_remembered(phone):
    phone.open(boards.roomy())
    fingers = Fingers(phone.page)
    phone.page.get_by_role("radio", name="Black").tap()
    fingers.tap(*phone.centres(0, 1, 1))
    phone.page.get_by_role("radio", name="White").tap()
    phone.saved().page.reload()
    fingers.tap(*phone.saved().centres(2, 3, 3))
    assert phone.rows()[0] == "#.o..."


def test_a_15x15_fits_a_small_phone_and_zoomed_is_panned_with_one_finger(phone):
    stop_timers(phone.page)
    phone.open(boards.largest())
    expect(phone.grid).to_be_in_viewport(ratio=1)
    fingers, empty = Fingers(phone.page), phone.rows()
    phone.button("Zoom").tap()
    assert phone.cells.first.bounding_box()["width"] >= 44

    fingers.tap(*phone.centres(0))
    start, end = phone.centres(30, 33)
    fingers.send("Start", start)
    phone.page.clock.run_for(400)
    fingers.slide(start, end)
    fingers.send("End")
    marked = phone.rows()
    assert marked == ["#" + empty[0][1:], empty[1], "##*#" + empty[2][4:], *empty[3:]]

    fingers.drag((300, 400), (100, 200))
    phone.page.wait_for_function("() => document.querySelector('.board').scrollLeft > 100")
    assert phone.rows() == marked


def test_zooming_keeps_the_last_cell_touched_in_view(phone):
    phone.open(boards.largest()).cells.nth(222).tap()
    phone.button("Zoom").tap()
    expect(phone.cells.nth(222)).to_be_in_viewport(ratio=1)
    expect(phone.cells.first).not_to_be_in_viewport()


@pytest.mark.parametrize("is_zoomed", [False, True], ids=["page", "zoomed grid"])
def test_a_touch_that_stops_a_flick_marks_nothing_and_the_next_does(phone, is_zoomed):
    stop_timers(phone.page)
    phone.open(boards.largest())
    fingers, empty = Fingers(phone.page), phone.rows()
    if is_zoomed:
        phone.button("Zoom").tap()
    start = (200, 330) if is_zoomed else (180, 620)
    phone.page.evaluate("() => { document.body.style.minHeight = '5000px' }")
    phone.page.evaluate("() => addEventListener('scroll', () => { window.hasScrolled = true }, true)")
    now = time.time()
    # Stamped, so that the gesture is as quick however slowly a busy machine sends it.
    for step, kind in enumerate(["Start", "Move", "Move", "Move", "Move"]):
        fingers.send(kind, (start[0], start[1] - 12 * step), timestamp=now + step / 100)
    fingers.send("End", timestamp=now + 0.045)
    phone.page.wait_for_function("() => window.hasScrolled")
    fingers.send("Start", (180, 200), timestamp=now + 0.1)
    fingers.send("End", timestamp=now + 0.15)
    assert phone.rows() == empty
    phone.page.wait_for_timeout(400)
    phone.page.clock.run_for(400)
    phone.page.evaluate(
        "() => { for (const part of [window, document.querySelector('.board')]) part.scrollTo(0, 0) }"
    )
    fingers.tap(*phone.centres(0))
    assert "".join(phone.rows()).count("#") == 1


def test_a_touch_that_closes_the_menu_marks_nothing(phone):
    phone.open(boards.largest())
    empty, link = phone.rows(), phone.page.get_by_role("link", name="Practice")
    phone.page.get_by_label("More pages").tap()
    expect(link).to_be_visible()
    menu, (corner,) = phone.page.locator(".menu").bounding_box(), phone.centres(210)
    assert corner[1] > menu["y"] + menu["height"]
    Fingers(phone.page).tap(corner)
    expect(link).to_be_hidden()
    assert phone.rows() == empty


def test_a_slow_pan_of_a_zoomed_grid_paints_nothing(phone):
    stop_timers(phone.page)
    phone.open(boards.largest())
    fingers, empty = Fingers(phone.page), phone.rows()
    phone.button("Zoom").tap()
    ((x, y),) = phone.centres(33)
    fingers.send("Start", (x, y))
    for tenth in range(1, 21):
        phone.page.clock.run_for(100)
        fingers.send("Move", (x - 3.5 * tenth, y))
    fingers.send("End")
    assert phone.rows() == empty
    phone.page.wait_for_function("() => document.querySelector('.board').scrollLeft > 20")
