"""The account's own pages and forms."""

import json
import re

from playwright.sync_api import expect

from tapa_site.accounts.models import User
from tests import cast
from tests.tapa_site.accounts.member import register

from ..pages import PlayPage, axe_violations, shown, sign_in


def test_a_password_can_be_checked_and_a_double_click_registers_once(page):
    cast.ring("medium")
    page.goto("/accounts/signup/")
    password, held = page.get_by_label("Password", exact=True), []
    page.get_by_label("Username").fill("ann")
    password.fill(cast.PASSWORD)
    page.get_by_role("button", name="Show").click()
    expect(password).to_have_attribute("type", "text")

    # A reply without content leaves the page in place, as a slow one does.
    page.route("**/signup/", lambda route: held.append(route.fulfill(status=204)))
    with page.expect_response("**/signup/"):
        page.get_by_role("button", name="Register").click()
    is_sent_again = "form => form.dispatchEvent(new SubmitEvent('submit', {cancelable: true}))"
    assert not page.locator("main form").evaluate(is_sent_again)
    assert len(held) == 1
    expect(password).to_have_attribute("type", "password")


def test_a_player_downloads_their_data_and_deletes_their_account(device):
    register("ann")
    cast.Visitor("ann").solve(cast.ring("medium"))
    page = device(phone=True)
    sign_in(page, "ann")
    page.goto("/accounts/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download your data").tap()
    assert len(json.loads(download.value.path().read_text())["attempts"]) == 1

    page.get_by_role("link", name="Delete your account").tap()
    page.get_by_label("Your password").fill(cast.PASSWORD)
    page.get_by_role("button", name="Delete my account").tap()
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
    assert PlayPage(page).saved().rows() == ["...", ".*.", "..."]
    assert not User.objects.exists()
    page.reload()
    expect(shown(page).get_by_text("Your account is deleted.")).to_have_count(0)


def test_a_forms_errors_a_reset_and_a_long_address_fit_a_phone_and_pass_axe(device, settings, mailoutbox):
    settings.TAPA_HAS_MAIL = True
    name = "W" * 30
    register(name, f"{'w' * 50}@example.com")
    page, found = device(phone=True), []

    def check(*paths):
        for path in paths:
            if path:
                page.goto(path)
            found.extend(f"{page.url} {violation}" for violation in axe_violations(page))
            assert page.evaluate("() => document.documentElement.scrollWidth") == 360, page.url

    check("/accounts/inactive/")
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill("1234")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Username")).to_have_accessible_description(re.compile("That name is taken"))
    check(None, "/accounts/password/reset/")
    page.get_by_label("E-mail").fill(User.objects.get().email)
    page.keyboard.press("Enter")
    page.wait_for_url("**/done/")
    check(None, next(word for word in mailoutbox[0].body.split() if word.startswith("http")))
    sign_in(page, name)
    check("/accounts/", "/accounts/email/")
    assert found == []
