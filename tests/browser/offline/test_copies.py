"""A copy of a page, which the service worker serves when the server fails, shows who is playing now."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from puzzles_app import days
from puzzles_app.models import Attempt, Puzzle
from tapa_site.offline import copies
from tests import cast
from tests.tapa_site.accounts.member import register

from ..accounts.steps import fill_in
from ..pages import PlayPage, cut_off, sign_in
from .copies import CACHED, fetched_ahead, has_copy, wait_until


@pytest.fixture
def app(device, traffic, monkeypatch):
    """Ann's browser, after she has solved the Medium. Its next form is the server's last reply."""
    register("bob")
    cast.Visitor("ann").solve(cast.ring("medium"))
    page = device(service_workers="allow")
    sign_in(page, "ann")
    page.goto("/")
    fetched_ahead(page)
    page.goto("/today/")
    expect(page.locator("#progress")).to_have_text("1 of 5 solved")
    application = traffic.application

    def failing_after_a_form(environ, start_response):
        if environ["REQUEST_METHOD"] == "POST" and environ["PATH_INFO"].startswith("/accounts/"):
            traffic.is_open = False
        return application(environ, start_response)

    monkeypatch.setattr(traffic, "application", failing_after_a_form)
    return page


def test_after_a_sign_out_and_a_sign_in_the_copies_show_nothing_of_the_player_before(app, traffic):
    play, name = PlayPage(app), app.locator("nav > .account")
    app.goto("/accounts/logout/")
    app.get_by_role("button", name="Sign out").click()
    app.wait_for_url("/")
    expect(app.locator("#play")).to_have_attribute("data-known", "")
    expect(name).to_have_text("Sign in")
    assert play.rows() == ["...", ".*.", "..."] and not app.locator(".levels [data-status]").count()
    app.goto("/today/")
    expect(app.locator("li[data-slug]")).to_have_attribute("data-status", "unplayed")
    expect(app.locator(".streak")).to_contain_text("Start a streak")
    assert "account-" not in app.evaluate("() => JSON.stringify(localStorage)")

    app.goto("/")
    play.click(*Puzzle.objects.get().wall)
    expect(app.get_by_text("Waiting for a connection")).to_be_visible()
    app.goto("about:blank")
    traffic.is_open = True
    app.goto("/accounts/login/")
    fill_in(app, "bob")
    app.keyboard.press("Enter")
    app.wait_for_url("/today/")
    expect(name).to_have_text("bob")
    assert not traffic.is_open
    assert sorted(str(attempt.player) for attempt in Attempt.objects.exclude(score=None)) == ["ann", "bob"]


def test_a_sign_out_removes_the_copies_that_tell_what_was_opened(app):
    url = cast.publish("easy", days.today() - timedelta(3)).get_absolute_url()
    app.goto(url)
    wait_until(app, has_copy(url))
    app.goto("/accounts/logout/")
    app.get_by_role("button", name="Sign out").click()
    app.wait_for_url("/")
    wait_until(app, f"!({has_copy(url)})")


def test_after_a_switch_of_language_neither_a_copy_nor_a_stored_result_has_the_old_one(app):
    # A page without scripts, which cannot have asked for new copies.
    app.goto("/language/?next=/robots.txt")
    app.get_by_role("button", name="Deutsch").click()
    app.wait_for_url("/robots.txt")
    assert list(app.evaluate(CACHED)) == ["/offline/notes"]
    cut_off(app)
    app.goto("/")
    expect(app.locator("#finish [data-part=next]")).to_have_text("Heute: Schwer →")


def test_the_copies_outlast_a_switch_of_language_that_fails_or_changes_nothing(app, traffic):
    for language, is_open in (("English", True), ("Deutsch", False)):
        app.goto("/language/?next=/robots.txt")
        traffic.is_open = is_open
        with app.expect_event("framenavigated"):
            app.get_by_role("button", name=language).click()
    app.goto("/today/")
    expect(app.locator("#progress")).to_have_text("1 of 5 solved")


def test_a_new_worker_deletes_the_copies_that_held_a_name_before_it_has_any_of_its_own(device, monkeypatch):
    monkeypatch.setattr(copies, "to_fetch_ahead", lambda player: {})
    page = device(service_workers="allow")
    page.goto("/robots.txt")
    page.evaluate("async () => { await caches.open('account-1 en 0123456789ab'); }")
    page.goto("/privacy/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    assert "account-1 en 0123456789ab" not in page.evaluate("() => caches.keys()")


def test_a_members_page_is_not_shown_until_it_has_their_name(page):
    held = []
    sign_in(page, "ann")
    page.add_init_script("window.setTimeout = () => 0")
    page.route("**/bundle.*.js", lambda route: held.append(route))
    with page.expect_request("**/bundle.*.js"):
        page.goto("/how-to-play/", wait_until="commit")
    name = page.locator("nav > .account")
    expect(name).to_have_text("Sign in")
    expect(name).to_be_hidden()
    held[0].continue_()
    expect(name.filter(visible=True)).to_have_text("ann")


def test_a_page_whose_script_never_comes_does_not_stay_blank(page):
    sign_in(page, "ann")
    page.clock.install()
    page.route("**/bundle.*.js", lambda route: None)
    page.goto("/how-to-play/", wait_until="commit")
    expect(page.locator("html")).to_have_attribute("data-name", "ann")
    page.clock.fast_forward(3000)
    expect(page.locator("h1")).to_be_visible()
