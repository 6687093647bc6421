import base64
import re

import pytest
from playwright.sync_api import expect

from tests import cast

from .. import boards
from ..pages import PlayPage, axe_violations

WATCH_SHIFTS = """window.shifts = [];
new PerformanceObserver(list => shifts.push(...list.getEntries())).observe({type: "layout-shift"})"""


def shifted(page):
    page.evaluate("() => new Promise(done => requestAnimationFrame(() => setTimeout(done, 50)))")
    return page.evaluate(
        """() => shifts.flatMap(shift => shift.sources).map(({node, previousRect: from, currentRect: to}) =>
            `${node?.outerHTML ?? node?.textContent} from ${from.x},${from.y} to ${to.x},${to.y}`)"""
    )


def style(cell, name, layer=None):
    return cell.evaluate("(cell, [name, layer]) => getComputedStyle(cell, layer)[name]", [name, layer])


def lightness(cell):
    return sum(map(int, re.findall(r"\d+", style(cell, "backgroundColor"))[:3]))


def test_broken_rules_show_as_you_go_with_a_shape_as_well_as_a_colour(play):
    play.open(boards.roomy())
    play.click(4, 5, 10, 11)
    assert play.having("error") == [4, 5, 10, 11]
    assert "polygon" in style(play.cells.nth(4), "clipPath", "::after")

    play.click(0)
    play.click(1, 6, button="right")
    assert play.having("error") == [0, 4, 5, 10, 11]

    play.button("Clear").click()
    play.click(7, 8, 9)
    assert (play.having("met"), play.having("error")) == ([14], [])
    play.saved().click(15)
    assert (play.having("met"), play.having("error")) == ([], [14])
    expect(play.cells.nth(14)).to_have_css("box-shadow", re.compile("inset"))


def test_in_the_dark_black_is_still_the_darkest_and_white_has_its_dot(device):
    play = PlayPage(device(color_scheme="dark")).open(boards.roomy())
    play.click(0, 2, 2)
    black, grey, white = (play.cells.nth(cell) for cell in range(3))
    assert lightness(black) < lightness(play.page.locator("body")) < lightness(grey) < lightness(white)
    assert [style(cell, "content", "::after") for cell in (grey, white)] == ["none", '""']


def test_a_screen_reader_hears_cells_changes_errors_and_rings(play):
    play.open(boards.roomy())
    spoken = play.page.locator("[aria-live]")
    play.click(0)
    expect(spoken).to_have_text("black at row 1, column 1.")
    play.click(1, 6, 7)
    expect(spoken).to_contain_text("The 2x2 square at row 1, column 1 is all black.")
    expect(play.cells.nth(7)).to_have_accessible_name("black, error, row 2, column 2")
    expect(play.cells.nth(14)).to_have_accessible_name("clue 3, row 3, column 3")
    play.cells.nth(14).press("r")
    expect(spoken).to_contain_text("Around clue 3: top left black, top grey, top right grey, right grey,")


def test_hovering_or_focusing_a_clue_outlines_its_ring(play):
    clue = play.open(boards.roomy()).cells.nth(14)
    ring = play.page.locator(".ring i")
    for act, rings in [(clue.hover, 1), (play.cells.first.hover, 0), (clue.focus, 1)]:
        act()
        expect(ring).to_have_count(rings)
    corner = play.cells.nth(7).bounding_box()
    assert ring.bounding_box() == pytest.approx(
        corner | dict.fromkeys(["width", "height"], 3 * corner["width"]), abs=2
    )


def test_settings_take_effect_and_are_remembered(play):
    play.open(boards.roomy())
    play.click(23, 7, 8, 9, 2, 3)
    assert (play.having("met"), play.having("error")) == ([14], [2, 3, 8, 9])
    light = lightness(play.page.locator("body"))
    play.button("Settings").click()
    for label in ("Dark", "Show broken rules", "Fade clues", "Tint separate", "Show the timer"):
        play.page.get_by_label(label).click()

    play.saved().page.reload()
    assert (play.saved().having("met"), play.having("error")) == ([], [])
    assert lightness(play.cells.nth(23)) != lightness(play.cells.nth(7)) == lightness(play.cells.nth(2))
    expect(play.page.locator("#timer")).to_be_hidden()
    # The theme must not wait for the modules, or the other one would flash.
    play.page.route("**/play.*.js", lambda route: route.fulfill(content_type="text/javascript"))
    play.page.reload()
    assert lightness(play.page.locator("body")) < light


def test_a_first_visit_is_offered_the_lessons_and_nothing_shifts(phone):
    phone.page.add_init_script(WATCH_SHIFTS)
    phone.open(cast.publish("medium"))
    offer = phone.page.get_by_role("link", name="Learn in three minutes")
    expect(offer).to_be_in_viewport(ratio=1)
    assert shifted(phone.page) == []
    phone.button("No thanks").tap()
    phone.page.reload()
    expect(offer).to_be_hidden()


def test_nothing_shifts_on_returning_to_a_solved_puzzle(phone):
    phone.open(cast.ring()).solve()
    phone.page.set_viewport_size({"width": 360, "height": 560})
    phone.page.add_init_script(WATCH_SHIFTS)
    phone.page.goto("about:blank")
    phone.open(phone.puzzle)
    assert shifted(phone.page) == []


def test_the_grid_and_its_controls_are_whole_above_the_fold(phone, play):
    screens = [(phone, 360, 640), (phone, 640, 360), (phone, 768, 1024), (play, 1366, 640), (play, 1440, 900)]
    for puzzle in (cast.publish("easy"), boards.largest()):
        phone.open(puzzle)
        play.open(puzzle)
        for screen, width, height in screens:
            screen.page.set_viewport_size({"width": width, "height": height})
            for part in (screen.grid, screen.page.locator("#tools"), screen.page.locator(".levels")):
                expect(part).to_be_in_viewport(ratio=1)
            assert screen.page.evaluate("() => document.documentElement.scrollWidth") <= width
            cut_off = "menus => menus.filter(menu => menu.scrollWidth > menu.clientWidth).length"
            assert screen.page.locator(".levels, .modes").evaluate_all(cut_off) == 0


def test_axe_finds_nothing_during_play(phone):
    phone.open(cast.publish("easy"))
    phone.click(*sorted(phone.puzzle.wall)[:-3])
    phone.click(*range(24, 36))
    phone.button("Trial").click()
    phone.click(*range(18, 24))
    assert phone.having("error") and phone.having("met")
    phone.take_hint()
    phone.button("Show the mistake").click()
    assert axe_violations(phone.page) == []
    phone.button("Settings").click()
    assert axe_violations(phone.page) == []


def test_axe_finds_nothing_when_paused_or_finished_or_waiting(play):
    play.open(cast.ring())
    play.button("Pause").click()
    assert axe_violations(play.page) == []
    play.button("Resume").click()
    play.solve()
    assert axe_violations(play.page) == []
    play.page.keyboard.press("?")
    assert axe_violations(play.page) == []

    def hold_still(route):
        response = route.fetch()
        route.fulfill(response=response, headers={"content-type": response.headers["content-type"]})

    play.page.route("**/play/hard/", hold_still)
    play.page.goto("/play/hard/")
    assert axe_violations(play.page) == []


def painted_lightness(cell, x=12, y=12):
    """As it is on the screen, where a forced dark look works: the styles do not show it."""
    picture = base64.b64encode(cell.screenshot()).decode()
    return cell.evaluate(
        """async (_, [picture, x, y]) => {
            const bytes = Uint8Array.from(atob(picture), letter => letter.charCodeAt(0));
            const canvas = new OffscreenCanvas(x + 1, y + 1).getContext("2d");
            canvas.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0);
            const [red, green, blue] = canvas.getImageData(x, y, 1, 1).data;
            return red + green + blue;
        }""",
        [picture, x, y],
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_wall_stays_darkest_when_the_browser_forces_a_dark_look(device, scheme):
    play = PlayPage(device(color_scheme=scheme)).open(boards.roomy())
    play.page.context.new_cdp_session(play.page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    play.click(0, 2, 2)
    for theme in ("system", "light", "dark"):
        play.page.evaluate("theme => { document.documentElement.dataset.theme = theme }", theme)
        black, grey, white = (painted_lightness(play.cells.nth(cell)) for cell in range(3))
        assert black + 200 < grey < white - 80, theme


def test_the_switchs_colours_stay_apart_when_the_browser_forces_a_dark_look(phone):
    page = phone.open(boards.roomy()).page
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    page.locator(".swatch").evaluate_all("all => all.forEach(one => { one.style.padding = '1rem' })")
    black, white = (
        painted_lightness(page.locator(each)) for each in (".swatch:not(.white, .cycle)", ".swatch.white")
    )
    assert black + 400 < white


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_forced_dark_look_keeps_the_lines_between_grey_cells_and_a_hints_pictures(device, scheme):
    page = device(color_scheme=scheme)
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    play = PlayPage(page).open(boards.roomy())
    cell = play.cells.first
    side = round(cell.bounding_box()["width"])
    assert painted_lightness(cell) - 60 > min(painted_lightness(cell, x) for x in (side - 1, side))

    page.goto("/patterns/squares-around/?drill=a")
    play.button("Show where").click()
    play.button("Show the answer").click()
    pictures = page.locator(".placements")
    black, white = (
        painted_lightness(pictures.locator(each).first, 4, 4)
        for each in ("[data-state=black]", "[data-state=clue]")
    )
    assert black + 200 < white


def test_with_forced_colours_the_chosen_mode_and_note_have_an_outline(device):
    play = PlayPage(device(phone=True, forced_colors="active")).open(boards.roomy("tough"))
    outlines = "labels => labels.map(label => getComputedStyle(label).outlineStyle)"
    assert play.page.locator(".modes label").evaluate_all(outlines) == ["solid", "none", "none"]
    play.button("Notes").tap()
    assert play.page.locator(".palette label").evaluate_all(outlines) == ["solid"] + ["none"] * 6
