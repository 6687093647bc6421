"""Signing out, by choice or by a lost session."""

import re
from contextlib import closing

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from benchmarks.rigs.chromium import launch_options
from puzzles_app.models import Attempt
from tapa_site.accounts.models import User
from tests import cast
from tests.tapa_site.accounts.member import register

from ..pages import PlayPage, axe_violations, cut_off, reconnect, sign_in
from .steps import enter, fill_in, follow


def test_nothing_crosses_over_when_accounts_are_switched(play):
    register("ann")
    register("bob")
    page, puzzle = play.page, cast.ring("medium")
    page.goto("/")
    enter(page, "Sign in", "ann")
    play.saved().click(0)
    play.saved()
    cut_off(page, later_pages=False)
    play.click(1)
    assert "account-" in page.evaluate("() => JSON.stringify(localStorage)")

    follow(page, "ann")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("/")
    assert play.saved().rows() == ["...", ".*.", "..."]
    assert "account-" not in page.evaluate("() => JSON.stringify([localStorage, sessionStorage])")

    enter(page, "Sign in", "bob")
    assert play.saved().rows() == ["...", ".*.", "..."]
    play.solve(puzzle)
    anns = Attempt.objects.get(player__user__username="ann")
    assert (anns.marks, anns.score) == ("##.......", None)


def test_signing_out_warns_of_what_cannot_be_sent_and_signs_other_tabs_out(play):
    sign_in(play.page, "ann")
    play.open(cast.ring())
    play.page.context.route("**/api/attempts/**", lambda route: route.abort())
    play.click(*play.puzzle.wall)
    page = play.page.context.new_page()
    page.goto("/accounts/")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("alert")).to_contain_text("could not be saved")
    expect(page.locator("html")).to_have_attribute("data-account", re.compile("account-"))

    page.get_by_role("button", name="Sign out anyway").click()
    expect(play.page.locator("html")).to_have_attribute("data-account", "")
    expect(play.page.locator("#signed-out")).to_be_hidden()
    assert play.rows() == ["...", ".*.", "..."]
    assert "account-" not in play.page.evaluate("() => JSON.stringify(localStorage)")


def test_the_menu_signs_out_even_if_the_form_never_arrives(phone):
    page = phone.page
    sign_in(page, "ann")
    phone.open(cast.ring("medium"))
    follow(page, "Sign out")
    page.route("**/accounts/logout/", lambda route: route.abort())
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("/")
    phone.saved().solve()
    assert Attempt.objects.get(score__gt=0).player.user is None
    assert not any("_auth_user_id" in session.get_decoded() for session in Session.objects.all())
    page.get_by_label("More pages").click()
    expect(page.get_by_role("link", name="Sign out")).to_be_hidden()


def test_signing_out_waits_for_marks_that_are_on_their_way(play):
    page, held = play.page, []
    sign_in(page, "ann")
    play.open(cast.ring()).click(0)
    play.saved()
    cut_off(page, later_pages=False)
    play.click(1)
    page.route("**/api/attempts/**", lambda route: held.append(route))
    with page.expect_request("**/api/attempts/"):
        page.goto("/accounts/")
    page.get_by_role("button", name="Sign out").click()
    # If the page and the button both sent, this order would leave the button done and the marks still unsent.
    for place in (-1, 0, 0, 0):
        page.wait_for_timeout(300)
        if held:
            held.pop(place).continue_()
    page.unroute_all()
    for route in held:
        route.continue_()
    expect(page.locator("html")).to_have_attribute("data-account", "")
    assert Attempt.objects.get(player__user__username="ann").marks == "##......."


def test_a_change_of_password_elsewhere_says_so_and_loses_no_mark(phone):
    register("ann")
    page = phone.page
    sign_in(page, "ann")
    phone.open(cast.ring()).click(0)
    phone.saved()
    user = User.objects.get()
    user.set_password(cast.PASSWORD)
    user.save()
    place = phone.grid.bounding_box()
    phone.click(1)
    notice = page.locator("#signed-out")
    expect(notice).to_contain_text("You were signed out; sign in to carry on")
    expect(notice).to_be_in_viewport()
    assert (phone.rows()[0], phone.grid.bounding_box()) == ("##.", place)

    page.reload()
    phone.saved()
    notice.get_by_role("link", name="Sign in").click()
    fill_in(page, "ann")
    page.get_by_role("button", name="Sign in").click()
    assert phone.saved().rows()[0] == "##."
    expect(notice).to_be_hidden()


def test_after_a_lost_session_a_waiting_solve_stays_unseen_until_its_owner_is_back(phone):
    page = phone.page
    for name in ("ann", "bob"):
        register(name)
    sign_in(page, "ann")
    phone.open(cast.ring())
    cut_off(page)
    phone.click(*phone.puzzle.wall)
    expect(page.get_by_text("Waiting for a connection")).to_be_visible()
    page.goto("about:blank")
    page.context.clear_cookies(name="tapa_session")
    reconnect(page)
    page.goto("/today/")
    notice, card = page.locator("#signed-out"), page.locator("li[data-slug]")
    expect(notice).to_be_visible()
    assert axe_violations(page) == []
    with page.expect_navigation():
        notice.get_by_role("button", name="Play as a guest").click()
    expect(card).to_have_attribute("data-status", "unplayed")
    expect(notice).to_be_hidden()

    enter(page, "Sign in", "bob")
    expect(card).to_have_attribute("data-status", "unplayed")
    assert phone.open(phone.puzzle).rows() == ["...", ".*.", "..."]
    follow(page, "Sign out")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("/")
    page.goto("/today/")
    enter(page, "Sign in", "ann")
    expect(card).to_have_attribute("data-status", "solved")
    assert str(Attempt.objects.get(score__gt=0).player) == "ann"


def test_going_back_after_signing_out_shows_nothing_of_the_account(browser_type, served):
    cast.ring("medium")
    # Playwright turns off the cache that keeps whole pages, and cannot follow a page out of it.
    options = launch_options() | {"ignore_default_args": ["--disable-back-forward-cache"]}
    with closing(browser_type.launch(**options)) as browser:
        page = browser.new_context(base_url=served.url).new_page()
        sign_in(page, "ann")
        page.goto("/privacy/")
        follow(page, "ann")
        page.get_by_role("button", name="Sign out").click()
        PlayPage(page).saved()
        with page.expect_request("**/privacy/", timeout=15_000):
            page.evaluate("() => history.back()")
        expect(page.get_by_role("heading", level=1)).to_have_text("Privacy")
        expect(page.locator("html")).to_have_attribute("data-account", "")
