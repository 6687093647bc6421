"""Drafts across devices, dead lines, sign-ins and sign-outs."""

from playwright.sync_api import expect

from puzzles_app.models import SavedDraft
from puzzles_app.studio import drafts
from tests import cast

from ..accounts.steps import fill_in
from ..pages import cut_off, reconnect, sign_in
from .editor_page import Editor

HAS_COPY = """async () => {
    while (!await caches.match("/editor/", {ignoreVary: true})) await new Promise(requestAnimationFrame);
}"""
STORED = "() => Object.keys(localStorage).filter(key => key.includes('draft'))"


def on_server(**whose):
    kept = SavedDraft.objects.filter(content__isnull=False, **whose).order_by("pk")
    return ["".join(draft.content["cells"]) for draft in kept]


def sign_in_by_form(page, name):
    user = cast.account(name)
    user.set_password(cast.PASSWORD)
    user.save()
    page.goto("/accounts/login/?next=/privacy/")
    fill_in(page, name)
    page.get_by_role("button", name="Sign in", exact=True).click()
    page.wait_for_url("/privacy/")


def test_a_draft_begun_offline_as_a_guest_on_a_phone_is_finished_signed_in_on_a_laptop(device):
    phone = Editor(device(phone=True, service_workers="allow"))
    phone.page.goto("/privacy/")
    phone.page.evaluate(HAS_COPY)
    phone.page.context.set_offline(True)
    phone.page.goto("/editor/")
    for name in ("Width", "Height"):
        phone.page.get_by_label(name).select_option("3")
    phone.cells.nth(4).tap()
    phone.button("7").tap()
    expect(phone.page.locator("#unsaved")).to_contain_text("saved in this browser only")
    phone.page.context.set_offline(False)
    phone.saved().says("solutions")
    sign_in_by_form(phone.page, "ann")

    laptop = Editor(device())
    sign_in(laptop.page, "ann")
    laptop.page.goto("/editor/")
    expect(laptop.cells.nth(4)).to_have_text("7")
    laptop.type(4, "8")
    laptop.says("One solution")
    laptop.saved()
    phone.page.goto("/editor/")
    expect(phone.cells.nth(4)).to_have_text("8")
    assert on_server() == ["8"]

    phone.page.goto("/accounts/logout/")
    phone.page.locator("main [type=submit]").tap()
    phone.page.wait_for_url(lambda url: "logout" not in url)
    phone.open()
    assert (phone.page.evaluate(STORED), on_server()) == ([], ["8"])


def test_a_draft_goes_with_a_sign_in_though_the_reply_that_made_its_guest_was_lost(page):
    editor = Editor(page).open()
    page.route("**/api/drafts/save/", lambda route: route.fetch() and route.abort())
    editor.type(0, "2")
    expect(page.locator("#unsaved")).to_be_visible()
    page.goto("/accounts/login/")
    page.context.clear_cookies()
    page.unroute_all(behavior="wait")
    sign_in_by_form(page, "ann")
    assert on_server(player__user__username="ann") == ["2_"]


def test_the_editor_goes_on_without_the_csrf_cookie_as_when_it_was_opened_offline(page):
    editor = Editor(page).open(3).saved()
    editor.says("An empty grid")
    page.context.clear_cookies(name="csrftoken")
    editor.type(4, "8")
    editor.says("One solution")
    editor.saved()
    assert on_server() == ["8"]


def test_two_devices_keep_each_others_work_and_a_deletion_reaches_both(device):
    one, other = Editor(device()), Editor(device())
    for editor in one, other:
        sign_in(editor.page, "ann")
    one.open(3).type(4, "1")
    one.saved()
    other.page.goto("/editor/")
    expect(other.cells.nth(4)).to_have_text("1")
    cut_off(other.page)
    other.type(4, "2")
    one.type(4, "3")
    one.saved()
    reconnect(other.page)
    expect(other.page.get_by_text("changed on another device too")).to_be_visible()
    other.saved()
    assert (one.clues(), other.clues(), on_server()) == ({4: "3"}, {4: "2"}, ["3", "2"])

    one.page.goto("/editor/mine/")
    expect(one.page.locator("#drafts li")).to_have_count(2)
    with one.page.expect_response("**/api/drafts/save/"):
        one.page.locator("#drafts li").filter(has=one.page.locator("b", has_text="3")).get_by_text(
            "Delete"
        ).click()
    other.page.goto("/editor/mine/")
    expect(other.page.locator("#drafts .grid")).to_have_text(["2"])


def test_a_lost_reply_makes_no_second_draft_and_a_server_that_lost_a_draft_gets_it_back(page):
    sign_in(page, "ann")
    editor = Editor(page).open(3).saved()
    page.route("**/api/drafts/save/", lambda route: route.fetch() and route.abort(), times=1)
    editor.type(4, "1")
    expect(page.locator("#unsaved")).to_be_visible()
    editor.type(4, "2")
    editor.saved()
    assert on_server() == ["2"]
    SavedDraft.objects.all().delete()
    page.reload()
    editor.saved()
    assert on_server() == ["2"]


def test_signing_out_warns_of_a_draft_that_the_server_does_not_take(page, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 0)
    sign_in(page, "ann")
    Editor(page).open(3)
    expect(page.locator("#unsaved")).to_contain_text("Delete some to save this one.")
    page.goto("/accounts/logout/")
    page.locator("main [type=submit]").click()
    expect(page.get_by_role("alert")).to_contain_text("changes to a draft could not be saved")


def test_typing_a_size_and_shrinking_lose_no_clue_even_after_a_reload(page):
    editor = Editor(page).open(20)
    page.get_by_label("Symmetry").select_option("none")
    editor.type(5, "13")
    editor.type(18, "2")
    page.get_by_label("Width").focus()
    page.keyboard.type("15")
    expect(editor.cells).to_have_count(300)
    assert editor.clues() == {5: "13"}
    page.reload()
    expect(page.locator("#outside")).to_contain_text("1 clue lies outside the grid")
    page.get_by_label("Width").select_option("20")
    assert editor.clues() == {5: "13", 18: "2"}
