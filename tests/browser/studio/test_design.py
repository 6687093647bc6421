from playwright.sync_api import expect

from puzzles_app.engine import exact, logic
from puzzles_app.engine.levels import Level
from puzzles_app.models import Puzzle
from puzzles_app.studio import api

from ..pages import axe_violations
from .editor_page import Editor

LETTER = {*range(23, 28), *range(33, 83, 10), *range(54, 57), *range(83, 88)}


def test_a_wall_drawn_as_a_letter_becomes_a_unique_hard(page, monkeypatch):
    monkeypatch.setattr(api, "FINISH_SECONDS", 40)
    page.add_init_script("Math.random = () => 0")
    editor = Editor(page).open()
    editor.button("Lock cells black").click()
    editor.drag(27, 23, 83, 87)
    editor.drag(54, 56)
    assert {cell for cell, text in enumerate("".join(editor.rows())) if text == "#"} == LETTER
    editor.click(34, 35, 44, 45)
    editor.says("The cells in red cannot all stay")
    for _ in range(4):
        editor.button("Undo").click()
    page.get_by_label("Level").select_option("hard")
    expect(page.locator("#reach")).to_contain_text("decides 0 cells of 100")
    editor.button("Finish it for me").click()
    editor.button("Keep").click(timeout=50_000)
    editor.says("Its level is Hard")
    expect(page.locator("#reach")).to_have_text("Logic of this level decides every cell.")
    page.get_by_label("Level").select_option("medium")
    expect(page.locator("#reach")).to_contain_text("A harder step would go on")
    assert editor.having("look")
    editor.button("Share").click()
    page.wait_for_url("**/puzzles/**")
    grid = Puzzle.objects.exclude(setter=None).get().grid
    found = exact.solve(grid)
    assert (found.solutions, found.solution >= LETTER, logic.grade(grid).rung) == (1, True, Level.HARD)


def test_suggestions_follow_the_chosen_cell_its_locks_and_the_clues_to_choose_from(page):
    editor = Editor(page).open(3)
    editor.cells.nth(4).click()
    page.get_by_text("Suggest clues").click()
    suggested = page.locator("#suggestions:not([inert]) b")
    expect(suggested.first).to_have_text("8")
    editor.type(0, "w")
    editor.cells.nth(4).click()
    page.get_by_text("Clues to choose from").click()
    for clue in "7", "8":
        page.locator("#choices").get_by_label(clue, exact=True).check()
    expect(suggested).to_have_text(["7"])
    assert axe_violations(page) == []
    suggested.click()
    editor.says("A solver sees no locks")
    assert editor.clues() == {4: "7"}


def test_digits_come_from_a_numeric_keypad_and_an_input_method(page):
    editor = Editor(page).open(5)
    page.get_by_label("Symmetry").select_option("none")
    editor.cells.nth(6).click()
    editor.press("Numpad1", "Numpad2")
    editor.cells.nth(8).click()
    for key, code in ("Process", "Digit1"), ("３", ""), ("Process", "Numpad1"):
        editor.cells.nth(8).dispatch_event("keydown", {"key": key, "code": code})
    editor.cells.nth(16).click()
    page.get_by_label("Chosen cell", exact=True).focus()
    page.keyboard.insert_text("２　２")
    assert editor.clues() == {6: "12", 8: "113", 16: "22"}


def test_a_phone_zooms_in_on_a_large_grid_and_locks_a_cell_there(device):
    editor = Editor(device(phone=True)).open(17)
    editor.button("Zoom").tap()
    assert editor.cells.first.bounding_box()["width"] >= 44
    expect(editor.button("Undo")).to_be_in_viewport(ratio=1)
    editor.button("Lock cells black").tap()
    editor.cells.last.tap()
    expect(editor.cells.last).to_have_accessible_name("locked black, row 17, column 17")
