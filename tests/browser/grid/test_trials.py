import pytest
from playwright.sync_api import expect

from .. import boards
from ..fingers import Fingers
from ..pages import PlayPage, axe_violations
from .test_sight import style

KEYS = {"Trial": "t", "Keep": "k", "Drop": "d", "It fails": "x"}


def by_mouse(play, move):
    play.button(move).click() if move in KEYS else play.click(move)


def by_touch(play, move):
    play.button(move).tap() if move in KEYS else Fingers(play.page).tap(*play.centres(move))


def by_keys(play, move):
    play.cells.nth(0 if move in KEYS else move).focus()
    play.press(KEYS.get(move, "Space"))


@pytest.mark.parametrize("make", [by_mouse, by_touch, by_keys])
def test_four_trials_are_flagged_and_then_fail_or_are_kept_or_dropped_in_turn(device, make):
    play = PlayPage(device(phone=make is by_touch)).open(boards.roomy())
    for move in ("Trial", 0, 18, "Trial", 2, "Trial", 4, "Trial", 5, 5, 23):
        make(play, move)
    play.saved().page.reload()
    assert play.saved().having("supposed") == [0, 2, 4, 5]
    expect(play.grid.locator(".flag")).to_have_text(["1", "2", "3", "4"])
    expect(play.cells.nth(2)).to_have_accessible_name("black, trial 2, supposed, row 1, column 3")
    assert len({style(play.cells.nth(cell), "backgroundImage") for cell in (0, 2, 4, 23)}) == 4
    expect(play.button("Trial")).to_be_disabled()
    expect(play.button("It fails")).to_be_in_viewport(ratio=1)
    assert axe_violations(play.page) == []

    seen = []
    for move in ("It fails", "Keep", "Drop", "It fails"):
        make(play, move)
        seen.append((play.rows()[0], play.rows()[3]))
    assert seen == [("#.#.##", "#....."), ("#.#.##", "#....."), ("#.....", "#....."), ("o.....", "......")]
    assert play.having("trial") == []
    expect(play.button("It fails")).to_be_hidden()
    play.button("Undo").click()
    assert (play.having("trial"), play.having("supposed")) == ([0, 18], [0])
