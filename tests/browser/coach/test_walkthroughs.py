from playwright.sync_api import expect

from puzzles_app.engine.hints import solve_path
from puzzles_app.models import Puzzle
from tests import cast
from tests.puzzles_app.coach.solves import solve_slowly

from ..pages import axe_violations, sign_in


def black_cells(grid):
    states = grid.locator("[data-state]").evaluate_all("cells => cells.map(cell => cell.dataset.state)")
    return {cell for cell, state in enumerate(states) if state == "black"}


def test_a_walkthrough_on_a_phone_has_its_moments_the_players_grid_and_every_step(phone):
    puzzle, page = cast.publish("hard"), phone.page
    ann = cast.Visitor("ann")
    ann.open(puzzle)
    last = [step.black for step in solve_path(puzzle.grid) if step.black][-1][0]
    ann.mark(black=[last])
    steps = solve_slowly(ann, puzzle, {})
    sign_in(page, "ann")
    phone.open(puzzle)
    page.get_by_role("link", name="Walkthrough").tap()
    expect(page.locator("#hint")).to_contain_text("Step 1 of")
    moments = page.locator(".moment")
    expect(moments.first).to_contain_text("You began elsewhere")
    for moment in moments.all():
        expect(moment.locator("figure > .board .look").first).to_be_visible()
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    assert axe_violations(page) == []

    second, picture = moments.nth(1), moments.nth(1).locator("figure > .board")
    place = int(second.get_attribute("data-step"))
    before = {cell for step in steps[:place] for cell in step.black}
    assert black_cells(picture) == before
    second.get_by_label("Your grid then").tap()
    assert last in black_cells(picture) - before

    second.get_by_role("link", name="Step on from here").tap()
    expect(phone.grid).to_be_in_viewport(ratio=1)
    phone.button("Next step").tap()
    assert black_cells(phone.grid) == before | set(steps[place].black)
    page.get_by_role("slider").press("End")
    expect(page.locator("#hint")).to_contain_text("The wall is complete")
    assert black_cells(phone.grid) == puzzle.wall


def test_a_practice_puzzle_is_given_up_and_finished_afterwards(play):
    daily, page = cast.publish("easy"), play.page
    give_up = page.get_by_role("link", name="Give up")
    play.open(daily)
    expect(give_up).to_have_count(0)
    puzzle = cast.publish("medium")
    Puzzle.objects.filter(pk=puzzle.pk).update(kind="practice", date=None, slug="practice-1")
    puzzle.refresh_from_db()
    play.open(puzzle).click(min(puzzle.wall))
    give_up.click()
    play.button("Show the walkthrough").click()
    expect(page.locator(".moment").first).to_contain_text("The way in")
    page.get_by_role("link", name="Back to the puzzle").click()
    assert black_cells(play.saved().grid) == {min(puzzle.wall)}
    play.solve()
    expect(page.locator("#finish")).to_contain_text("After the walkthrough")
