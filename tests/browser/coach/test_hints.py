import re
from datetime import timedelta

from playwright.sync_api import expect

from benchmarks.rigs.stock import generated
from puzzles_app import days
from puzzles_app.coach.hints import standing_hint
from puzzles_app.engine import hints
from puzzles_app.engine.grid import Grid
from puzzles_app.models import Attempt, Puzzle
from tests import cast
from tests.cast import Visitor

from ..pages import READ_STATES, axe_violations, sign_in


def test_a_hint_states_its_cost_then_where_to_look_then_why(phone):
    panel = phone.open(cast.ring()).page.locator("#hint")
    phone.button("Hint").tap()
    expect(panel).to_contain_text("costs 4 points and the speed bonus")
    assert Attempt.objects.get().hints == 0

    phone.button("Take the hint").tap()
    expect(panel).to_contain_text("Look at the 8")
    assert (phone.having("look"), phone.having("to-black")) == ([4], [])
    phone.button("Hint").tap()
    expect(panel).to_contain_text("An 8 fills its whole ring")
    assert phone.having("to-black") == [0, 1, 2, 3, 5, 6, 7, 8]
    for part in (phone.grid, phone.button("Mark them")):
        expect(part).to_be_in_viewport(ratio=1)

    phone.button("Mark them").tap()
    expect(phone.score).to_have_attribute("data-score", "36")
    expect(phone.score).to_be_in_viewport(ratio=1)
    expect(panel).to_be_hidden()


def test_a_hint_survives_a_reload_for_free_and_goes_once_acted_on(play):
    panel = play.open(cast.publish("easy")).page.locator("#hint")
    play.take_hint()
    expect(panel).to_contain_text("Look at")
    text = panel.text_content()
    play.page.reload()
    expect(panel).to_have_text(text)
    play.button("Close the hint").click()
    play.button("Hint").click()
    play.button("Show why").click()
    assert Attempt.objects.get().hints == 1

    play.click(*play.having("to-black"))
    play.click(*play.having("to-white"), button="right")
    expect(panel).to_be_hidden()
    assert play.having("look") == []


def test_a_hint_points_at_a_mistake_and_rewinds_to_before_it(play):
    puzzle = cast.publish("easy")
    first, wrong, later = sorted(puzzle.wall)[:3]
    play.open(puzzle).click(first)
    correct = play.rows()
    play.click(wrong, button="right")
    play.click(later)
    play.take_hint()
    play.button("Show the mistake").click()
    assert play.having("look") == [wrong]
    play.button("Rewind to before it").click()
    assert play.rows() == correct


def explain_first(play, level, is_wanted):
    """Play a puzzle up to the first such hint, take it, and ask why."""
    for made in generated(level):
        black, white, grid = [], [], Grid.from_rows(made["grid"])
        for step in hints.solve_path(grid):
            if is_wanted(step):
                puzzle, alice = cast.store(made["grid"], made["solution"], level), Visitor("alice")
                alice.open(puzzle)
                alice.mark(black=black, white=white)
                marks = Attempt.objects.get().marks
                Attempt.objects.update(hints=1, hint=step.data | {"marks": marks})
                sign_in(play.page, "alice")
                play.open(puzzle).button("Show why").wait_for()
                play.button("Hint").click()
                expect(play.page.locator("#hint-title")).to_have_text(step.title)
                return step
            black += step.black
            white += step.white
    raise AssertionError(f"No {level} puzzle has such a hint.")


def test_a_pictured_hint_on_a_phone_groups_its_placements_and_links_to_its_pattern(phone):
    step = explain_first(
        phone,
        "medium",
        lambda step: step.rung == "medium" and len(step.pictures) > 2 and max(step.window[2:]) <= 6,
    )
    panel = phone.page.locator("#hint")
    expect(panel.locator("figcaption")).to_have_text(list(dict.fromkeys(each.text for each in step.pictures)))
    pictures = panel.get_by_role("img")
    expect(pictures).to_have_count(len(step.pictures))
    for place, picture in enumerate(step.pictures):
        top, left, _, width = picture.window
        expect(pictures.nth(place)).to_have_accessible_name(picture.spoken)
        states = pictures.nth(place).locator("[data-state]").evaluate_all(READ_STATES)
        for y, x in (divmod(cell, phone.puzzle.width) for cell in picture.black):
            assert states[(y - top) * width + x - left] == "black"
    expect(panel).to_contain_text(phone.puzzle.grid.place((step.black + step.white)[0]))
    assert phone.page.evaluate("() => document.documentElement.scrollWidth") == 360
    for shown in (pictures.first, panel, phone.grid):
        expect(shown).to_be_in_viewport(ratio=1)
    assert axe_violations(phone.page) == []

    panel.get_by_role("link", name=step.title).tap()
    expect(phone.page.get_by_role("heading", level=1)).to_have_text(step.title)


def test_a_what_if_is_shown_move_by_move(play):
    explain_first(play, "tough", lambda step: step.chain)
    puzzle = play.puzzle
    play.button("Step through").click()
    hint, supposed = standing_hint(Attempt.objects.get()), []
    for move in hint["chain"]:
        supposed += move["black"] + move["white"]
        expect(play.page.locator("#hint-text")).to_have_text(move["text"])
        assert sorted(play.having("to-black") + play.having("to-white")) == sorted(supposed)
        play.page.keyboard.press("Enter")
    play.page.get_by_role("button", name=re.compile("^Mark")).click()
    cell = (hint["black"] + hint["white"])[0]
    expect(play.cells.nth(cell)).to_have_attribute("data-state", "black" if cell in puzzle.wall else "white")


def walk(play, pictures, supposed):
    """Go through the moves of each case, and likewise the cases of those. Returns the greatest depth."""
    text, depth = play.page.locator("#hint-text"), 0
    for place, picture in enumerate(pictures):
        play.page.locator(".case").nth(place).click()
        marks = [*supposed, *picture.black, *picture.white]
        for move in picture.chain:
            play.page.locator("#hint-actions .primary").click()
            expect(text).to_have_text(move.text)
            depth = max(depth, walk(play, move.pictures, marks))
            marks += move.black + move.white
            assert sorted(play.having("to-black") + play.having("to-white")) == sorted(marks)
            for shown in (play.page.locator("#hint"), play.grid):
                expect(shown).to_be_in_viewport(ratio=1)
        play.button("Done").click()
    return depth + bool(pictures)


def test_on_a_phone_every_case_is_stepped_through_on_the_grid_and_so_are_the_cases_within_it(phone):
    step = explain_first(
        phone, "tough", lambda step: any(move.pictures for picture in step.pictures for move in picture.chain)
    )
    assert walk(phone, step.pictures, []) == 2
    expect(phone.page.locator("#hint-title")).to_have_text(step.title)


def test_free_dots_show_faintly_have_their_reasons_and_are_marked_with_the_step(phone):
    puzzle, alice = cast.publish("medium"), Visitor("alice")
    alice.open(puzzle)
    while not (hint := alice.ask_for_hint().json()["hint"])["dots"]:
        alice.mark(black=hint["black"], white=[] if hint["rung"] == "easy" else hint["white"])
    dots = sorted(cell for move in hint["dots"] for cell in move["white"])
    sign_in(phone.page, "alice")
    expect(phone.open(puzzle).page.locator("#hint")).to_contain_text("They are free")
    assert phone.having("faint-dot") == dots
    phone.button("Show why").tap()
    phone.button("Why the dots?").tap()
    expect(phone.page.locator("#hint-text")).to_have_text(hint["dots"][0]["text"])
    phone.button("Done").tap()
    phone.page.get_by_role("button", name=re.compile("^Mark")).tap()
    assert all("".join(phone.rows())[cell] == "o" for cell in dots)


def test_a_hint_that_cannot_be_had_says_why_and_costs_nothing(play):
    play.open(cast.ring()).button("Hint").click()
    expect(play.button("Take the hint")).to_be_visible()
    play.page.context.set_offline(True)
    play.button("Take the hint").click()
    expect(play.page.locator("#hint")).to_contain_text("There is no connection")
    assert Attempt.objects.get().hints == 0


def test_a_held_enter_key_does_not_buy_a_hint(play):
    play.open(cast.ring()).button("Hint").focus()
    play.page.keyboard.down("Enter")
    expect(play.button("Take the hint")).to_be_focused()
    for _ in range(3):
        play.page.keyboard.down("Enter")
    play.click(0)
    play.saved()
    expect(play.button("Take the hint")).to_be_visible()
    assert Attempt.objects.get().hints == 0


def test_a_mistake_made_after_a_hint_is_found_at_a_stated_cost(play):
    puzzle = cast.publish("easy")
    play.open(puzzle).take_hint()
    play.button("Show why").click()
    wrong = min(puzzle.wall - set(play.having("to-black")))
    play.click(wrong, button="right")
    play.button("Hint").click()
    expect(play.page.locator("#hint")).to_contain_text(re.compile(r"still holds.*costs \d+ points"))
    play.button("Take the hint").click()
    play.button("Show the mistake").click()
    assert play.having("look") == [wrong]


def test_a_hinted_cell_in_the_wrong_colour_is_shown_as_the_mistake(play):
    play.open(cast.ring()).take_hint()
    expect(play.button("Show why")).to_be_visible()
    play.click(0, button="right")
    play.button("Hint").click()
    play.button("Show the mistake").click()
    assert play.having("look") == [0]
    assert Attempt.objects.get().hints == 1


def test_a_hint_during_a_trial_says_that_it_ignores_the_trial(play):
    play.open(cast.ring()).button("Trial").click()
    play.click(0, button="right")
    play.take_hint()
    play.button("Show why").click()
    expect(play.page.locator("#hint")).to_contain_text("ignores your trial marks")
    play.button("Drop the trial").click()
    play.button("Mark them").click()
    expect(play.score).to_have_attribute("data-score", "36")


def test_a_slow_hint_says_so_and_a_lost_one_is_had_again_for_free(play):
    panel, held = play.open(cast.ring()).page.locator("#hint"), []
    play.page.route("**/hint/", lambda route: held.append(route), times=1)
    with play.page.expect_request("**/hint/"):
        play.take_hint()
    expect(panel).to_contain_text("Waiting for the server")
    held[0].fetch()
    held[0].abort()
    expect(panel).to_contain_text("will not charge you twice")
    expect(panel).not_to_contain_text("No hint")
    play.button("Try again").click()
    expect(panel).to_contain_text("Look at the 8")
    assert Attempt.objects.get().hints == 1


def test_a_hint_that_costs_nothing_is_given_at_once(play):
    puzzle, alice = cast.publish("medium"), Visitor("alice")
    alice.open(puzzle)
    alice.take_hints(9)
    sign_in(play.page, "alice")
    play.open(puzzle).button("Hint").click()
    expect(play.page.locator("#hint")).to_contain_text("Free: you always keep a tenth")


def test_a_specials_first_hint_warns_that_the_time_will_not_be_listed(play):
    monday = days.today() - timedelta(days=days.today().weekday())
    grid = Grid.from_rows([". . .", ". 8 .", ". . ."])
    special = Puzzle.of(grid, set(range(9)) - {4}, special="giant", week=monday, rung="easy")
    special.save()
    play.open(special).button("Hint").click()
    expect(play.page.locator("#hint")).to_contain_text("will not be listed")
    assert Attempt.objects.get().hints == 0
