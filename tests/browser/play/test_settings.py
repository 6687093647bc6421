import pytest
from playwright.sync_api import expect

from puzzles_app.models import Player
from tests.tapa_site.accounts.member import register
from tests.waiting import wait_for

from .. import boards
from ..accounts.steps import enter
from ..fingers import Fingers
from ..pages import PlayPage, cut_off, reconnect, sign_in

DOTS = "Dot the rest"


def change(play, label, value=None):
    play.button("Settings").click()
    control = play.page.get_by_label(label)
    control.select_option(value) if value else control.click()
    play.press("Escape")


def stored(name="ann"):
    return Player.objects.get(user__username=name).settings


@pytest.mark.parametrize(
    ("mouse", "clicked", "dragged"),
    [
        ("cycle", "#oo.o.", "#oo#o#"),
        ("puzzlink", "#.o.o.", "######"),
        ("swapped", "o.#.#.", "oooooo"),
        ("penpa", "#oo.o.", "######"),
    ],
)
def test_each_mouse_preset_has_its_own_clicks_and_drags(play, mouse, clicked, dragged):
    change(play.open(boards.roomy()), "Mouse", mouse)
    play.click(0, 1, 1, 4)
    play.click(2, 3, 3, 4, button="right")
    assert play.rows()[0] == clicked
    play.drag(5, 0)
    assert play.rows()[0] == dragged


def test_a_mouse_preset_leaves_fingers_and_keys_alone(device):
    play = PlayPage(device(has_touch=True))
    play.page.add_init_script("""localStorage.setItem("tapa:settings", '{"mouse": "swapped"}')""")
    play.open(boards.roomy())
    Fingers(play.page).tap(*play.centres(0))
    play.cells.nth(1).focus()
    play.press("Space")
    play.click(2)
    assert play.rows()[0] == "##o..."


@pytest.mark.parametrize("how", ["mouse", "touch", "keys"])
def test_a_met_clue_has_its_ring_dotted_in_the_same_move_and_undotted_when_it_was_met_in_passing(device, how):
    play = PlayPage(device(phone=how == "touch")).open(boards.roomy())
    change(play, DOTS)

    def cycle(cell):
        if how == "keys":
            play.cells.nth(cell).press("Space")
        else:
            play.cells.nth(cell).tap() if how == "touch" else play.click(cell)

    for cell in (5, 7, 8, 9):
        cycle(cell)
    assert play.rows()[1:] == [".###..", ".o*o..", ".ooo.."]
    cycle(9)
    assert play.rows()[1:] == [".##o..", "..*...", "......"]
    for _ in range(2):
        play.button("Undo").click()
    assert play.rows()[1:] == [".##...", "..*...", "......"]


def test_a_guests_settings_become_the_accounts_and_follow_it_to_another_device(play, phone):
    puzzle = boards.roomy()
    register("ann")
    change(play.open(puzzle), DOTS)
    enter(play.page, "Sign in", "ann")
    wait_for(lambda: stored() == {"dots": True})

    sign_in(phone.page, "ann")
    expect(phone.open(puzzle).page.get_by_label(DOTS)).to_be_checked()
    cut_off(phone.page)
    change(phone, DOTS)
    change(phone, "Dark")
    phone.page.reload()
    reconnect(phone.page)
    wait_for(lambda: stored() == {"dots": False, "theme": "dark"})

    expect(play.open(puzzle).page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(play.page.get_by_label(DOTS)).not_to_be_checked()


def test_one_accounts_settings_do_not_become_the_next_ones(play):
    puzzle = boards.roomy()
    for name in ("ann", "bob"):
        register(name)
    enter(play.open(puzzle).page, "Sign in", "ann")
    change(play.saved(), DOTS)
    wait_for(lambda: stored() == {"dots": True})
    sign_in(play.page, "bob")
    play.page.context.clear_cookies(name="tapa_player")
    expect(play.open(puzzle).page.get_by_label(DOTS)).not_to_be_checked()
    change(play, "Dark")
    assert wait_for(lambda: stored("bob")) == {"theme": "dark"}


def test_a_change_is_the_accounts_after_another_tab_has_signed_in(play):
    register("ann")
    other = play.open(boards.roomy()).page.context.new_page()
    other.goto("/archive/")
    enter(other, "Sign in", "ann")
    play.click(0)
    change(play.saved(), DOTS)
    wait_for(lambda: stored() == {"dots": True})


def test_training_follows_the_mouse_preset(play):
    change(play.open(boards.roomy()), "Mouse", "swapped")
    play.page.goto("/patterns/only-one-way/?drill=a")
    expect(play.button("Check")).to_be_visible()
    cell = "".join(play.rows()).index(".")
    play.click(cell, button="right")
    expect(play.cells.nth(cell)).to_have_attribute("data-state", "black")
