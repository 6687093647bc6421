from datetime import timedelta

from playwright.sync_api import expect

from puzzles_app import days
from puzzles_app.engine.formats import puzzlink_url
from puzzles_app.engine.grid import Grid
from puzzles_app.models import Puzzle
from tests import cast

from ..pages import PlayPage, axe_violations, sign_in


def test_a_pasted_link_is_judged_shared_and_solved(page, device):
    link = puzzlink_url(Grid.from_rows(cast.generated("medium")[0]["grid"]))
    page.goto("/import/")
    page.get_by_label("Link or grid").fill(link.replace("?tapa", "?nurikabe"))
    page.get_by_role("button", name="Check and play").click()
    expect(page.locator(".errorlist")).to_contain_text("nurikabe")
    assert axe_violations(page) == []
    page.get_by_label("Link or grid").fill(f" <{link}>\n")
    page.get_by_role("button", name="Check and play").click()
    expect(page.locator(".verdict")).to_have_text("One solution · Medium")
    page.get_by_role("heading", name="More").click()
    expect(page.get_by_role("link", name="puzz.link")).to_have_attribute("href", link)

    friend = PlayPage(device())
    friend.page.goto(page.url)
    friend.saved().solve(Puzzle.objects.get())
    expect(friend.score).to_have_count(0)


def test_a_lone_question_mark_is_explained_and_needs_a_run(play, page):
    page.goto("/import/")
    page.get_by_label("Link or grid").fill("? . .\n. . .")
    page.get_by_role("button", name="Check and play").click()
    expect(page.get_by_text("A ? stands for one run of 1 to 8 cells")).to_be_visible()
    play.saved().click(1, 3, 4, button="right")
    assert 0 in play.having("error")
    play.button("Undo").click()
    play.click(4)
    expect(page.locator("#finish")).to_be_visible()


def test_staff_schedule_a_setters_puzzle(page, admin_user):
    sign_in(page, admin_user.username)
    page.goto("/admin/puzzles_app/puzzle/")
    page.locator(".object-tools .addlink").click()
    page.get_by_label("Link or grid").fill(". . .\n. 8 .\n. . .")
    page.get_by_label("Author").fill("A setter")
    page.get_by_label("Date").fill(str(days.today() + timedelta(2)))
    page.get_by_role("button", name="Schedule").click()
    expect(page.get_by_text("A side of 3 is under 8.")).to_be_visible()
    assert Puzzle.objects.get().author == "A setter"
