"""Every page in a made-up language that has no Latin letter, and in each real one on a small phone."""

import re
import shutil

import polib
import pytest
from django.conf import settings
from django.core.management import call_command
from django.test import override_settings
from playwright.sync_api import expect

from puzzles_app import days
from puzzles_app.models import Puzzle

from . import tour
from .pages import PlayPage, shown, sign_in

# Greek stands in for it, so that Django's own months and messages have no Latin letter either.
PSEUDO = "el"
LETTERS = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϙρστθωςχυζ")
NOT_WORDS = r"(%\(\w+\)\w|%\w|\{\w*\}|<[^>]*>|&\w+;)"
SAME_IN_ANY_LANGUAGE = r"Tapa|puzz\.link|Penpa\+|https?://\S+|\b[A-Za-z]\b"
TEXTS = """() => {
    const found = [document.title];
    const read = root => {
        for (const element of root.querySelectorAll("*")) {
            if (element.content instanceof DocumentFragment) read(element.content);
            const names = ["aria-label", "title", "placeholder", "alt"];
            found.push(...names.map(name => element.getAttribute(name)));
            if (element.closest("script, noscript, style, code, kbd, pre, [translate=no]")) continue;
            for (const node of element.childNodes) if (node instanceof Text) found.push(node.data);
        }
    };
    read(document.body);
    return found.filter(Boolean);
}"""
# Whatever reaches past the screen, or past a box that cuts it off without an ellipsis.
OVERFLOWING = """() => [...document.querySelectorAll("html, body *")].filter(element => {
    const {overflowX, textOverflow} = getComputedStyle(element);
    if (element.closest(".unseen, .board, svg") || textOverflow === "ellipsis") return false;
    const cuts = ["hidden", "clip"].includes(overflowX);
    const holdsText = cuts || element.matches("html, .button, .tabs, .tabs > *");
    return holdsText && element.scrollWidth > (element.matches("html") ? 360 : element.clientWidth + 1);
}).map(element => element.outerHTML.slice(0, 120))"""


def disguised(sentence):
    pieces = re.split(NOT_WORDS, sentence)
    return "".join(
        piece if place % 2 else piece.lower().translate(LETTERS) for place, piece in enumerate(pieces)
    )


@pytest.fixture
def pseudo_language(tmp_path):
    """Made from the source as a real catalogue is, so a sentence that cannot be extracted stays English."""
    if not shutil.which("xgettext"):
        pytest.skip("needs GNU gettext")
    with override_settings(LOCALE_PATHS=[tmp_path]):
        call_command("translations", PSEUDO)
    for path in tmp_path.rglob("*.po"):
        catalogue = polib.pofile(path)
        for entry in catalogue:
            if entry.msgid_plural:
                entry.msgstr_plural = {0: disguised(entry.msgid), 1: disguised(entry.msgid_plural)}
            else:
                entry.msgstr = disguised(entry.msgid)
        catalogue.save_as_mofile(path.with_suffix(".mo"))
    with override_settings(LOCALE_PATHS=[tmp_path], LANGUAGES=[("en", "en"), (PSEUDO, PSEUDO)]):
        yield PSEUDO


def english(page):
    texts = (" ".join(text.split()) for text in page.evaluate(TEXTS))
    return sorted({text for text in texts if re.search("[A-Za-z]", re.sub(SAME_IN_ANY_LANGUAGE, "", text))})


def check_every_page(page, site, look):
    """Fails if `look` finds anything on any page of a site, or for a busy one in any state of play."""
    found = []

    def note(where):
        found.extend(f"{where}: {fault}" for fault in look(page))

    paths = site()
    if site is tour.busy_site:
        sign_in(page, tour.LONG_NAME)
    for path in [*paths, "/nothing/"]:
        page.goto(path)
        shown(page)
        if page.locator("div#play").count():
            PlayPage(page).saved()
        note(path)
    if site is tour.busy_site:
        five = Puzzle.objects.filter(date=days.today())
        PlayPage(page).open(five.get(level="tough"))
        page.locator("#ask").click()
        onward = page.locator("#hint-actions .primary")
        for step in ("a hint's cost", "where to look", "a hint's reason"):
            expect(onward).to_be_visible()
            note(step)
            label = onward.inner_text()
            onward.click()
            expect(onward.filter(has_text=label, visible=True)).to_have_count(0)
        play = PlayPage(page).saved().open(five.get(level="medium"))
        play.solve()
        expect(page.locator("#finish [data-fragment] *").first).to_be_attached()
        note("the finish")
    assert not found, "\n".join(found)


@pytest.mark.parametrize("site", [tour.new_site, tour.busy_site])
def test_no_string_is_left_untranslated(device, pseudo_language, site):
    check_every_page(device(locale=pseudo_language), site, english)


def test_an_untranslated_string_would_be_noticed(page):
    page.goto("/privacy/")
    assert "What is stored" in english(page)


@pytest.mark.parametrize("site", [tour.new_site, tour.busy_site])
@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES[1:]])
def test_nothing_overflows_a_small_phone(device, language, site):
    check_every_page(device(phone=True, locale=language), site, lambda page: page.evaluate(OVERFLOWING))


def test_the_language_follows_the_browser_until_the_player_chooses(device):
    page = device(locale="de-AT")
    page.goto("/privacy/")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    page.locator("footer a[href^='/language/']").click()
    page.get_by_role("button", name="日本語").click()
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    assert page.url.endswith("/privacy/")
