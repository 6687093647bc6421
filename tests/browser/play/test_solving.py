import re

from playwright.sync_api import expect

from puzzles_app.models import Attempt
from tests import cast

from ..pages import PlayPage


def test_a_puzzle_is_solved_by_clicking_with_no_score_until_the_last_cell(play):
    puzzle = cast.publish("medium")
    play.page.goto("/")
    *wall, last = sorted(puzzle.wall)
    play.click(*wall)
    play.saved()
    expect(play.score).to_have_count(0)

    play.click(last)
    expect(play.score).to_be_in_viewport(ratio=1)
    score = Attempt.objects.get().score
    expect(play.score).to_have_attribute("data-score", str(score))
    base, bonus, total = (int(text) for text in play.page.locator("#finish dd").all_text_contents())
    assert base + bonus == total == score
    note = play.page.get_by_text("Times cannot be verified")
    expect(note).to_be_hidden()
    play.page.get_by_text("How the points add up").click()
    expect(note).to_be_visible()
    expect(play.page.get_by_role("link", name="Today’s Hard")).to_have_attribute("href", re.compile("/hard/"))
    expect(play.page.get_by_role("link", name="Medium", exact=True)).to_have_attribute(
        "data-status", "solved"
    )


def test_a_puzzle_is_solved_by_keyboard_alone(play):
    puzzle = cast.publish("easy")
    play.open(puzzle)
    keys = play.page.keyboard
    for _ in range(30):
        keys.press("Tab")
        if play.page.locator("[role=gridcell]:focus").count():
            break
    for cell in range(max(puzzle.wall) + 1):
        if cell in puzzle.wall:
            keys.press("Space")
        for key in ["ArrowRight"] if (cell + 1) % puzzle.width else ["ArrowDown", "Home"]:
            keys.press(key)
    expect(play.score).to_be_visible()
    expect(play.page.get_by_role("heading", name="Solved")).to_be_focused()


def test_a_finish_stays_after_a_reload_until_play_again(play):
    play.open(cast.ring()).solve()
    score = play.score.get_attribute("data-score")
    play.page.reload()
    expect(play.score).to_have_attribute("data-score", score)
    play.click(0)
    assert play.rows() == ["###", "#*#", "###"]

    play.button("Play again").click()
    expect(play.score).to_have_count(0)
    assert play.rows() == ["...", ".*.", "..."]
    play.solve()
    expect(play.score).to_have_attribute("data-score", "40")
    expect(play.page.locator("#finish")).to_contain_text("No bonus after the first try")


def test_play_again_brings_the_whole_grid_back_into_view(phone):
    phone.open(cast.ring()).solve()
    phone.page.evaluate(
        "() => scrollBy(0, document.querySelector('#stage').getBoundingClientRect().top + 90)"
    )
    expect(phone.cells.first).not_to_be_in_viewport(ratio=1)
    phone.button("Play again").tap()
    expect(phone.grid).to_be_in_viewport(ratio=1)


def test_a_full_but_wrong_grid_is_told_why(play):
    play.open(cast.ring())
    play.click(0, 1, 2, 3, 5, 6, 7)
    play.click(8, button="right")
    expect(play.status).to_have_text("Not solved yet. The 8 at row 2, column 2 is not met.")
    expect(play.score).to_have_count(0)


def test_share_copies_the_result_and_the_link_and_tells_a_replay_apart(device, served, clock):
    play = PlayPage(device(permissions=["clipboard-read", "clipboard-write"]))
    play.stop_time(clock).open(cast.ring())

    def shared():
        play.wait(16).solve()
        play.button("Share").click()
        expect(play.button("Copied")).to_be_visible()
        return play.page.evaluate("() => navigator.clipboard.readText()").splitlines()

    assert shared() == [
        "Tapa · Easy · 14 March 2026",
        "Solved in 0:16 · Without hints · 50 points",
        f"{served.url}/play/easy/2026-03-14/",
    ]
    play.button("Play again").click()
    play.saved()
    assert shared()[0] == "Tapa · Easy · 14 March 2026 · Played again"
    expect(play.page.locator("#finish")).to_contain_text("Your best here is still 50 points.")


def test_play_again_hides_no_result(play):
    play.open(cast.ring()).solve()
    score = play.score.get_attribute("data-score")
    play.button("Play again").click()
    play.saved().page.reload()
    expect(play.score).to_have_attribute("data-score", score)

    play.button("Play again").click()
    play.click(0)
    play.saved().page.reload()
    assert play.saved().rows()[0] == "#.."
    expect(play.page.locator("#earlier")).to_contain_text(f"{score} points")


def test_the_rules_fold_away_after_three_solves(play):
    rule = play.page.get_by_text("No 2×2 square is all black.")
    for level in ("easy", "medium", "hard"):
        play.open(cast.ring(level))
        expect(rule).to_be_visible()
        play.solve()
    play.open(cast.ring("tough"))
    expect(rule).to_be_hidden()
    play.page.get_by_role("heading", name="The rules").click()
    expect(rule).to_be_visible()


def test_share_shows_the_text_where_there_is_no_clipboard(play):
    play.page.add_init_script("delete Navigator.prototype.clipboard")
    play.open(cast.ring()).solve()
    play.button("Share").click()
    expect(play.page.get_by_label("Your result, to copy")).to_have_value(re.compile("Solved in"))


def test_the_celebration_respects_reduced_motion(play):
    play.page.add_init_script("window.moved = 0; Element.prototype.animate = () => window.moved++")
    play.open(cast.ring()).solve()
    assert play.page.evaluate("() => window.moved") == 0
    play.page.emulate_media(reduced_motion="no-preference")
    play.button("Play again").click()
    play.solve()
    assert play.page.evaluate("() => window.moved") == 8


def test_a_puzzle_that_is_being_made_appears_by_itself(play):
    play.page.goto("/play/easy/")
    expect(play.page.get_by_role("heading", name="This puzzle is being made")).to_be_visible()
    cast.ring()
    expect(play.cells).to_have_count(9)
