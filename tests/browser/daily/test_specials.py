from playwright.sync_api import expect

from puzzles_app import days
from puzzles_app.engine.generator import generate
from puzzles_app.engine.levels import Level
from puzzles_app.engine.variations import RULES
from puzzles_app.models import Puzzle


def test_a_variation_is_found_checked_by_its_own_rule_hinted_and_solved(phone):
    made, page = generate(Level.EASY, "special", rules=RULES["line"]), phone.page
    puzzle = Puzzle.of(made.grid, made.solution, special="variation", week=days.this_week(), rung=made.rung)
    puzzle.save()
    page.goto("/specials/")
    page.get_by_role("link", name="Tapa [Line]").tap()
    phone.saved()
    expect(page.get_by_text("No four black cells").filter(visible=True)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("grid")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("img", name="A solved example")).to_be_visible()

    lines = (
        range(start, start + 4) for start in range(made.grid.size) if start % puzzle.width <= puzzle.width - 4
    )
    line = next(cells for cells in lines if not any(made.grid.clues[cell] for cell in cells))
    phone.saved().click(*line)
    assert set(line) <= set(phone.having("error"))
    for _ in line:
        phone.button("Undo").click()
    phone.take_hint()
    expect(page.locator("#hint-title")).to_have_text("Hint · Where to look")
    phone.button("Close the hint").click()
    page.evaluate("() => scrollTo(0, 0)")
    phone.solve(puzzle)
    expect(phone.score).to_have_count(0)
    page.goto("/specials/")
    expect(page.get_by_role("link", name="Tapa [Line]")).to_contain_text("Solved")
