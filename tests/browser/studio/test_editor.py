from datetime import timedelta

import time_machine
from django.utils import timezone
from playwright.sync_api import expect

from puzzles_app import days
from puzzles_app.engine.formats import read_entry
from puzzles_app.engine.grid import Grid
from puzzles_app.models import Puzzle
from puzzles_app.studio import api, offers
from tapa_site.accounts.models import User
from tests import cast
from tests.puzzles_app.web.busy_queue import runner_taken

from ..pages import PlayPage, axe_violations, sign_in
from .editor_page import Editor

EASY = Grid.from_rows(cast.generated("easy")[0]["grid"])
TITLE = "<i>Lantern</i> & co"


def test_from_an_empty_grid_to_a_scheduled_daily_with_its_byline(page, device, monkeypatch):
    monkeypatch.setattr(api, "LONG_SECONDS", 8)
    sign_in(page, "ann")
    editor = Editor(page).open(EASY.width)
    editor.type_grid(EASY)
    editor.says("Its level is Easy")
    expect(page.locator("#checks [data-met=false]")).to_have_text(["No: Each side is 8 or more"])
    editor.button("Show the solve").click()
    expect(page.locator("#steps")).to_contain_text("Step 1 of")
    assert "#" not in "".join(editor.rows())
    editor.button("Next step").click()
    expect(page.locator("#steps")).to_contain_text("Step 2 of")
    assert axe_violations(page) == []
    page.get_by_label("Title").fill(TITLE)
    page.get_by_label("Your name").fill("Ann A.")
    with monkeypatch.context() as changed:
        changed.setattr(offers, "MOST_WAITING", 0)
        editor.button("Offer it as a daily").click()
        editor.button("Send the offer").click()
        expect(page.locator("#offering")).to_contain_text("as many offers waiting")
    editor.button("Cancel").click()
    editor.button("Offer it as a daily").click()
    expect(page.locator("#offer-problem")).to_be_empty()
    editor.button("Send the offer").click()
    expect(page.get_by_text("Waiting for an answer.")).to_be_visible()

    staff, day = device(), days.today() + timedelta(2)
    sign_in(staff, "boss")
    User.objects.filter(username="boss").update(is_staff=True, is_superuser=True)
    staff.goto("/admin/")
    staff.get_by_role("link", name="Offers").click()
    staff.get_by_role("link", name=TITLE).click()
    staff.get_by_label("Date").fill(day.isoformat())
    staff.get_by_role("button", name="Accept").click()
    expect(staff.get_by_text("Scheduled as Easy")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Accepted for")).to_be_visible()
    assert axe_violations(page) == []

    with time_machine.travel(timezone.now() + timedelta(2)):
        player = PlayPage(device()).open(Puzzle.objects.get(date=day))
        assert player.puzzle.grid == EASY
        expect(player.page.get_by_text("Set by Ann A.")).to_be_visible()
        expect(player.page.get_by_text(TITLE).first).to_be_visible()
        player.page.get_by_role("link", name="Ann A.").click()
        expect(player.page.get_by_role("link", name=TITLE)).to_be_visible()


def test_a_guest_makes_and_shares_a_puzzle_on_a_phone(device, monkeypatch):
    monkeypatch.setattr(api, "FINISH_SECONDS", 3)
    page = device(phone=True)
    editor = Editor(page).open()
    keypad = page.locator("#keypad").bounding_box()
    assert keypad["y"] + keypad["height"] <= 640
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    for name in ("Width", "Height"):
        page.get_by_label(name).select_option("5")
    editor.cells.nth(6).tap()
    for key in "31":
        editor.button(key).tap()
    editor.says("Several solutions")
    assert editor.clues() == {6: "13", 18: "_"}
    editor.cells.nth(0).tap()
    editor.button("8").tap()
    editor.says("1 clue cannot be met")
    assert editor.having("error") == [0]
    assert axe_violations(page) == []
    editor.button("Undo").tap()
    editor.says("Several solutions")
    with runner_taken(), runner_taken():
        editor.button("Finish it for me").tap()
        expect(page.locator("#finishing")).to_contain_text("You are number 1 in the queue.")
    editor.button("Keep").tap()
    editor.says("One solution")
    assert editor.clues()[6] == "13"
    page.get_by_label("Title").fill("W" * 80)
    page.get_by_label("Your name").fill("A guest")
    editor.button("Share").tap()
    expect(page.get_by_text("by A guest")).to_be_visible()
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    PlayPage(page).saved()


def test_the_keyboard_alone_places_erases_and_undoes(page):
    editor = Editor(page).open(5)
    page.get_by_label("Symmetry").focus()
    for key in ["Tab", "1", "1", "ArrowDown", "ArrowRight", "2", "?", "ArrowRight", "Space"]:
        page.keyboard.press(key)
    assert editor.clues() == {0: "11", 6: "2?", 7: "_", 17: "_", 18: "_", 24: "_"}
    for key in ["Delete", "ArrowLeft", "Delete", "Control+z"]:
        page.keyboard.press(key)
    assert editor.clues() == {0: "11", 6: "2?", 18: "_", 24: "_"}
    editor.says("They differ in 16 cells")
    assert editor.rows() == ["*##..", "#*...", "#.#..", "...*.", "....*"]
    expect(editor.cells.nth(18)).to_have_accessible_name("place for a clue, row 4, column 4")


def test_a_draft_is_safe_offline_past_the_budget_and_in_a_second_tab(page, monkeypatch):
    editor = Editor(page).open(5)
    page.context.set_offline(True)
    editor.type(0, "2")
    editor.says("There is no connection")
    monkeypatch.setattr(api, "ANALYSIS_SECONDS", 0)
    page.context.set_offline(False)
    editor.says("The time for checking ran out")
    monkeypatch.undo()
    editor.button("Try again").click()
    editor.says("Several solutions")

    second = Editor(page.context.new_page())
    second.page.goto("/editor/")
    second.type(12, "7")
    expect(editor.cells.nth(12)).to_have_text("7")
    page.get_by_role("link", name="New", exact=True).click()
    editor.says("An empty grid")
    page.get_by_role("link", name="Your puzzles").last.click()
    page.get_by_role("link", name="Edit", exact=True).click()
    editor.says("solution")
    assert editor.clues() == {0: "2", 12: "7", 24: "_"}


def test_an_older_draft_opens_from_the_list_and_again_after_signing_in(page):
    Editor(page).open()
    for title in ("First", "Second"):
        page.get_by_role("link", name="New", exact=True).click()
        page.wait_for_url(lambda url: not url.endswith("#new"))
        expect(page.get_by_label("Title")).to_be_empty()
        Editor(page).says("An empty grid")
        page.get_by_label("Title").fill(title)
    page.goto("/editor/mine/")
    page.get_by_role("listitem").filter(has_text="First").get_by_role("link", name="Edit").click()
    expect(page.get_by_label("Title")).to_have_value("First")
    page.get_by_role("link", name="Sign in to offer").click()
    page.wait_for_url("**/login/**")
    page.goto("/editor/")
    expect(page.get_by_label("Title")).to_have_value("First")


def test_a_known_grid_takes_the_title_that_it_is_pasted_with_and_loses_none(page):
    for title in "", "Lantern", "Other":
        page.goto("/import/")
        page.get_by_label("Link or grid").fill("\n".join([f"Title: {title}", *EASY.rows()]))
        page.get_by_role("button", name="Open in the editor").click()
        Editor(page).says("One solution")
        expect(page.get_by_label("Title")).to_have_value(title)
    page.goto("/editor/mine/")
    expect(page.locator("#drafts h3")).to_have_text(["Other", "Lantern"])


def test_a_giants_grid_and_the_keypad_fit_a_phone_and_a_laptop(page):
    Editor(page).open(17)
    for width, height in (360, 640), (1280, 720):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("() => scrollTo(0, 0)")
        for part in (page.get_by_role("grid"), page.locator("#undo")):
            expect(part).to_be_in_viewport(ratio=1)


def test_a_pasted_puzzle_is_edited_and_every_export_reads_back(page):
    page.goto("/import/")
    page.get_by_label("Link or grid").fill("\n".join(EASY.rows()))
    page.get_by_role("button", name="Open in the editor").click()
    editor = Editor(page)
    editor.says("One solution")
    page.get_by_label("Title").fill("タパ & <b>")
    page.reload()
    editor.says("One solution")
    editor.button("Export").click()
    expect(page.locator("#exports")).to_be_visible()
    page.evaluate("() => delete Navigator.prototype.clipboard")  # as over plain HTTP
    page.locator("[data-copies=text]").click()
    expect(page.locator("[data-copies=text]")).to_have_text("Copied")
    exports = [page.locator(f"#export-{kind}").input_value() for kind in ("puzzlink", "penpa", "text")]
    for kind in "SVG", "PNG":
        with page.expect_download() as download:
            page.get_by_role("link", name=f"Save as {kind}").click()
        exports.append(download.value.path().read_bytes())
    assert [read_entry(export).grid for export in exports] == [EASY] * 5
    assert [read_entry(export).title for export in exports[2:]] == ["タパ & <b>"] * 3
    draw = "bytes => createImageBitmap(new Blob([new Uint8Array(bytes)])).then(image => image.width)"
    assert page.evaluate(draw, list(exports[-1])) > 500
    assert axe_violations(page) == []
