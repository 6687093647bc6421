"""What becomes of a guest's play on registering or signing in."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from puzzles_app import days
from puzzles_app.models import Attempt
from tests import cast
from tests.tapa_site.accounts.member import register

from ..pages import axe_violations, cut_off, reconnect, sign_in
from .steps import enter, fill_in, follow


def points_on(page, board, name):
    page.goto(board)
    return page.get_by_role("row").filter(has_text=name).get_by_role("cell")


def test_a_guest_registers_with_their_points_and_finishes_an_archive_puzzle_on_another_device(play, phone):
    easy, medium = cast.ring("easy"), cast.ring("medium")
    long_ago = days.today().replace(day=1) - timedelta(days=3)
    old = cast.ring("hard", long_ago)
    laptop, points = play.page, 0
    for puzzle in (easy, medium):
        play.open(puzzle).solve()
        points += int(play.score.get_attribute("data-score"))

    enter(laptop, "Register", "Ann")
    expect(laptop).to_have_url(medium.get_absolute_url())
    expect(play.score).to_be_visible()
    for board in ("/leaderboard/", "/leaderboard/all-time/"):
        expect(points_on(laptop, board, "Ann")).to_contain_text([str(points)])

    follow(laptop, "Archive")
    laptop.get_by_role("link", name="Previous month").click()
    laptop.locator(f"a[href='{old.get_absolute_url()}']").click()
    play.saved().click(0, 1, 2)
    play.saved()
    follow(laptop, "Archive")

    phone.page.goto(f"/archive/{long_ago:%Y-%m}/")
    enter(phone.page, "Sign in", "ann")
    phone.page.get_by_role("button", name="1 begun").tap()
    phone.page.locator("#day-sheet").get_by_role("link", name="begun").tap()
    assert phone.saved().rows() == ["###", ".*.", "..."]
    phone.solve(old)
    points += int(phone.score.get_attribute("data-score"))

    expect(points_on(laptop, "/leaderboard/", "Ann")).to_contain_text([str(points)])
    expect(points_on(laptop, f"/leaderboard/{long_ago:%Y-%m}/", "Ann")).to_have_count(0)


def test_a_puzzle_goes_on_after_signing_in_from_another_tab(play):
    register("ann")
    play.open(cast.ring()).click(0, 1)
    play.saved()
    other = play.page.context.new_page()
    other.goto("/archive/")
    enter(other, "Sign in", "ann")

    play.page.bring_to_front()
    play.solve()
    attempt = Attempt.objects.get()
    assert (attempt.player.user.username, attempt.stroke_count) == ("ann", 8)
    expect(play.score).to_have_attribute("data-score", str(attempt.score))


def test_a_tab_that_asks_while_the_sign_in_is_on_its_way_does_not_undo_it(play):
    register("ann")
    play.open(cast.ring()).click(0, 1)
    context = play.saved().page.context
    guest = context.cookies()
    other = context.new_page()
    other.goto("/archive/")
    enter(other, "Sign in", "ann")

    signed_in = context.cookies()
    context.add_cookies(guest)
    play.click(2)
    expect(play.status).to_contain_text("Signing in")
    context.add_cookies(signed_in)
    play.solve()
    attempt = Attempt.objects.get()
    assert (attempt.player.user.username, attempt.stroke_count, attempt.is_first) == ("ann", 8, True)


def test_the_sign_in_page_leaves_a_waiting_solve_to_the_next_page(play):
    register("ann")
    page, puzzle = play.page, cast.ring()
    cut_off(page)
    page.goto(puzzle.get_absolute_url())
    play.click(*puzzle.wall)
    page.goto("about:blank")
    reconnect(page)

    page.goto("/accounts/login/?next=/today/", wait_until="networkidle")
    assert not Attempt.objects.exists()
    fill_in(page, "ann")
    page.keyboard.press("Enter")
    expect(page.locator(f"li[data-slug={puzzle.slug}]")).to_have_attribute("data-status", "solved")
    assert Attempt.objects.get(status="finished").player.user.username == "ann"


def test_a_guests_unsent_marks_are_offered_and_not_mixed_into_the_accounts_grid(play):
    register("ann")
    puzzle, laptop, page = cast.ring(), cast.Visitor("ann"), play.page
    laptop.open(puzzle)
    laptop.mark(black=[0, 1, 2])
    play.open(puzzle)
    cut_off(page, later_pages=False)
    play.click(8)
    enter(page, "Sign in", "ann")
    assert play.saved().rows() == ["###", ".*.", "..."]
    expect(page.locator("#two-grids")).to_be_visible()


@pytest.mark.parametrize(
    ("choice", "rows"),
    [("Add its marks", ["###", "#*.", "###"]), ("Use this one", ["o..", "#*.", "###"])],
)
def test_signing_in_with_two_grids_shows_both_and_each_choice_is_one_move(phone, choice, rows):
    register("ann")
    puzzle, laptop, page = cast.ring(), cast.Visitor("ann"), phone.page
    laptop.open(puzzle)
    laptop.mark(black=[0, 1, 2])
    phone.open(puzzle).click(0, 0, 3, 6, 7, 8)
    enter(phone.saved().page, "Sign in", "ann")
    assert phone.saved().rows() == ["###", ".*.", "..."]
    for figure, black in (("Signed in", 3), ("As a guest", 4)):
        expect(page.get_by_role("figure", name=figure).locator("[data-state=black]")).to_have_count(black)
    assert axe_violations(page) == []
    phone.button(choice).click()
    assert phone.rows() == rows
    phone.button("Undo").click()
    assert phone.saved().rows() == ["###", ".*.", "..."]
    page.reload()
    expect(phone.saved().page.locator("#two-grids")).to_be_hidden()


def test_a_grid_with_nothing_to_add_can_only_be_used_or_left(phone):
    puzzle, laptop, guest = cast.ring(), cast.Visitor("ann"), cast.Visitor()
    for visitor, cells in ((laptop, [0, 1]), (guest, [0])):
        visitor.open(puzzle)
        visitor.mark(black=cells)
    guest.sign_in("ann")
    sign_in(phone.page, "ann")
    expect(phone.open(puzzle).button("Use this one")).to_be_visible()
    assert phone.button("Add its marks").is_hidden()
    phone.button("Keep this one").click()
    expect(phone.page.locator("#two-grids")).to_be_hidden()
    assert phone.rows()[0] == "##."


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_a_form_names_its_origin_behind_a_proxy_that_forbids_referrers(page, served, path):
    def add_the_header(route):
        reply = route.fetch()
        route.fulfill(response=reply, headers=reply.headers | {"referrer-policy": "no-referrer"})

    register("ann", is_staff=True)
    page.route(f"**{path}", add_the_header, times=1)
    page.goto(path)
    page.get_by_label("Username").fill("ann")
    page.locator("[type=password]").fill(cast.PASSWORD)
    with page.expect_response(lambda reply: reply.request.method == "POST") as sent:
        page.keyboard.press("Enter")
    assert (sent.value.request.header_value("origin"), sent.value.status) == (served.url, 302)
    page.wait_for_load_state()
