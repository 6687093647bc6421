"""Every page, with and without anything on it: it fits a small phone, passes axe, and is translated."""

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
from tests import cast

from . import tour
from .pages import PlayPage, axe_violations, shown, sign_in

# A made-up language with no Latin letter. As Greek, Django's own months and messages have none either.
PSEUDO = "el"
LETTERS = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϙρστθωςχυζ")
NOT_WORDS = r"(%\(\w+\)\w|%\w|\{\w*\}|<[^>]*>|&\w+;)"
SAME_IN_ANY_LANGUAGE = r"Tapa|puzz\.link|Penpa\+|A4|https?://\S+|\b[A-Za-z]\b"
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
OVERFLOWING = """width => [...document.querySelectorAll("html, body *")].filter(element => {
    const {overflowX, textOverflow} = getComputedStyle(element);
    if (element.closest(".unseen, .board, svg") || textOverflow === "ellipsis") return false;
    const cuts = ["hidden", "clip"].includes(overflowX);
    const holdsText = cuts || element.matches("html, .button, .tabs, .tabs > *");
    return holdsText && element.scrollWidth > (element.matches("html") ? width : element.clientWidth + 1);
}).map(element => element.outerHTML.slice(0, 120))"""
UNLIKE_JAPANESE = """() => [...document.querySelectorAll("main :is(p, h1, h2, h3, dd, small)")]
.filter(element =>
    getComputedStyle(element).fontStyle !== "normal"
    || !element.matches(".row, .bar") && /[。！？] +\\S/.test(element.innerText)
).map(element => element.innerText)"""


def disguised(sentence):
    pieces = re.split(NOT_WORDS, sentence)
    return "".join(
        piece if place % 2 else piece.lower().translate(LETTERS) for place, piece in enumerate(pieces)
    )


@pytest.fixture(scope="module")
def pseudo_catalogues(tmp_path_factory):
    """Made from the source as a real catalogue is, so a sentence that cannot be extracted stays English."""
    if not shutil.which("xgettext"):
        pytest.skip("needs GNU gettext")
    tmp_path = tmp_path_factory.mktemp("locale")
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
    return tmp_path


@pytest.fixture
def pseudo_language(pseudo_catalogues, settings):
    settings.LOCALE_PATHS, settings.LANGUAGES = [pseudo_catalogues], [("en", "en"), (PSEUDO, PSEUDO)]
    return PSEUDO


def english(page):
    texts = (" ".join(text.split()) for text in page.evaluate(TEXTS))
    return sorted({text for text in texts if re.search("[A-Za-z]", re.sub(SAME_IN_ANY_LANGUAGE, "", text))})


def overflowing(page):
    return page.evaluate(OVERFLOWING, page.viewport_size["width"])


def ungrouped(page):
    """Numbers of four digits or more, but for years."""
    return re.findall(r"(?<![\w.,/:=-])(?!202\d\b)\d{4,}\b", page.locator("body").inner_text())


def unlike_japanese(page):
    return page.evaluate(UNLIKE_JAPANESE)


def inaccessible(page):
    return axe_violations(page) + ([] if page.locator("h1").count() == 1 else ["has not one h1"])


def pages(page, paths):
    for path in [*paths, "/nothing/"]:
        assert page.goto(path).status == (404 if path == "/nothing/" else 200), path
        if shown(page).locator("div#play").count():
            PlayPage(page).saved()
        yield path


def new_site(page):
    yield from pages(page, tour.new_site())


def busy_site(page):
    """Its pages, and then the states of play."""
    paths = tour.busy_site()
    sign_in(page, tour.LONG_NAME)
    yield from pages(page, paths)
    five = Puzzle.objects.filter(date=days.today())
    PlayPage(page).open(five.get(level="tough"))
    page.locator("#ask").click()
    onward = page.locator("#hint-actions .primary")
    for step in ("a hint's cost", "where to look", "a hint's reason"):
        expect(onward).to_be_visible()
        yield step
        label = onward.inner_text()
        onward.click()
        expect(onward.filter(has_text=label, visible=True)).to_have_count(0)
    PlayPage(page).saved().open(five.get(level="medium")).solve()
    expect(page.locator("#finish .standing")).to_be_attached()
    yield "the finish"


def check(page, site, *looks):
    found = [f"{where}: {fault}" for where in site(page) for look in looks for fault in look(page)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("site", [new_site, busy_site])
def test_in_english_a_phones_pages_fit_and_pass_axe(device, site):
    check(device(phone=True), site, overflowing, inaccessible, ungrouped)


@pytest.mark.parametrize("site", [new_site, busy_site])
@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES[1:]])
def test_in_the_other_languages_they_fit_too(device, language, site):
    check(device(phone=True, locale=language), site, overflowing, *[unlike_japanese] * (language == "ja"))


def test_a_new_sites_pages_are_translated(device, pseudo_language):
    check(device(locale=pseudo_language), new_site, english)


def test_on_a_laptop_a_busy_sites_pages_are_translated_and_fit_and_pass_axe(device, pseudo_language):
    check(device(locale=pseudo_language), busy_site, english, overflowing, inaccessible)


def test_the_language_follows_the_browser_until_the_player_chooses(device):
    page = device(locale="de-AT")
    page.goto("/privacy/")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    assert "Sprache" in english(page), "An untranslated string would not be noticed."
    page.locator("footer a[href^='/language/']").click()
    page.get_by_role("button", name="日本語").click()
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    assert page.url.endswith("/privacy/")


@pytest.mark.parametrize("language", ["en", "de"])
def test_with_text_twice_as_large_a_phones_menu_is_on_the_screen_and_leads_everywhere(device, language):
    page = device(phone=True, locale=language)
    page.goto("/privacy/")
    page.evaluate("() => { document.documentElement.style.fontSize = '200%'; }")
    expect(page.locator("#more summary")).to_be_in_viewport(ratio=1)
    page.locator("#more summary").tap()
    for path in ("/today/", "/archive/", "/leaderboard/", "/language/"):
        box = page.locator(f"#more a[href^='{path}']").bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 360


def test_a_sponsor_neither_moves_the_grid_nor_covers_it(play, phone):
    puzzle = cast.publish("medium")
    before = [screen.open(puzzle).grid.bounding_box() for screen in (play, phone)]
    tour.sponsor()
    for screen, box in zip((play, phone), before, strict=True):
        screen.page.goto("about:blank")
        assert screen.open(puzzle).grid.bounding_box() == box
        slot = screen.page.locator(".sponsor").bounding_box()
        assert slot["y"] >= box["y"] + box["height"] or slot["x"] >= box["x"] + box["width"]
