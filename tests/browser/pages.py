"""The play page as a player handles it, and what any page's test may need."""

from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

from tests import cast

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

DRAWN = {"black": "#", "white": "o", "grey": ".", "clue": "*"}
READ_STATES = "cells => cells.map(cell => cell.dataset.state)"
HOLD_REPLIES = """() => {
    const { json } = Response.prototype;
    const held = new Promise(resolve => { window.releaseReplies = resolve; });
    held.then(() => { Response.prototype.json = json; });
    Response.prototype.json = function () { return json.call(this).finally(() => held); };
}"""
# Playwright's routes let through what a page sends while it is being left.
CUT_OFF = """{
    const send = window.realFetch ??= fetch.bind(window);
    window.fetch = (url, options) =>
        `${url}`.includes("/api/") ? Promise.reject(new TypeError("Failed to fetch")) : send(url, options);
}"""
RECONNECT = "{ window.fetch = window.realFetch ?? fetch; }"


def cut_off(page, later_pages=True):
    """Keep a tab from reaching the API. Its pages still load."""
    page.evaluate(f"() => {CUT_OFF}")
    if later_pages:
        page.add_init_script(CUT_OFF)


def reconnect(page):
    page.add_init_script(RECONNECT)
    page.evaluate(f"() => {{ {RECONNECT} dispatchEvent(new Event('online')); }}")


def sign_in(page, name):
    """Give a browser an account's session, without the form and so without adopting its guest."""
    client = Client()
    client.force_login(cast.account(name))
    cookie = settings.SESSION_COOKIE_NAME
    page.context.add_cookies(
        [{"name": cookie, "value": client.cookies[cookie].value, "domain": "localhost", "path": "/"}]
    )


def shown(page):
    """Wait until a page has loaded and drawn the player's data."""
    page.wait_for_load_state()
    page.wait_for_selector("html:not([data-loading])", state="attached")
    return page


def axe_violations(page):
    """What axe finds on the page as it stands, in the light theme and in the dark."""
    shown(page)
    found = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        if not page.evaluate("() => 'axe' in window"):
            page.evaluate(Axe().axe_script)
        # Only colours differ between the themes.
        options = {"runOnly": ["color-contrast", "link-in-text-block"]} if scheme == "dark" else {}
        violations = page.evaluate(
            "async options => (await axe.run({...options, resultTypes: ['violations']})).violations", options
        )
        found += [
            f"{scheme}: {violation['id']}: {node['html'][:120]}: {node['failureSummary']}"
            for violation in violations
            for node in violation["nodes"]
        ]
    page.emulate_media(color_scheme="light")
    return found


class PlayPage:
    def __init__(self, page):
        self.page = page
        self.grid = page.get_by_role("grid")
        self.cells = page.locator("[role=gridcell]")
        self.score = page.locator("[data-score]")
        self.status = page.locator("#status")

    def open(self, puzzle):
        """Load a puzzle's page, and wait until its attempt is open."""
        self.puzzle = puzzle
        self.page.goto(puzzle.get_absolute_url())
        return self.saved()

    def stop_time(self, clock):
        """Before loading a page: from now on, its time and the server's move only by `wait`."""
        self.clock = clock
        self.page.clock.install(time=0)
        self.page.clock.pause_at(1000)
        return self

    def wait(self, seconds):
        # The server's clock moves first. A page that heard from it meanwhile would take that for a step.
        self.page.evaluate(HOLD_REPLIES)
        self.clock.shift(seconds)
        self.page.clock.run_for(round(seconds * 1000))
        self.page.evaluate("() => window.releaseReplies?.()")
        return self

    def saved(self):
        """Wait until the server holds every stroke."""
        expect(self.page.locator("#play")).to_have_attribute("data-saved", "true")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def centres(self, *cells):
        shown(self.page)
        return self.cells.evaluate_all(
            """(all, cells) => cells.map(cell => all[cell].getBoundingClientRect())
                .map(box => [box.x + box.width / 2, box.y + box.height / 2])""",
            cells,
        )

    def click(self, *cells, **options):
        for point in self.centres(*cells):
            self.page.mouse.click(*point, **options)

    def drag(self, *cells):
        """Drag through the middles of these cells, with no pointer sample in between."""
        first, *rest = self.centres(*cells)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def take_hint(self):
        self.button("Hint").click()
        self.button("Take the hint").click()

    def solve(self, puzzle=None):
        """Click the grey cells of the solution's wall, and wait for the finish panel."""
        states = self.cells.evaluate_all(READ_STATES)
        self.click(*(cell for cell in sorted((puzzle or self.puzzle).wall) if states[cell] == "grey"))
        expect(self.page.locator("#finish")).to_be_visible()
        self.saved()

    def rows(self):
        """The grid as text: `#` black, `o` white, `.` grey and `*` a clue."""
        self.page.wait_for_load_state()
        rows = self.page.locator("[role=row]").evaluate_all(
            f"rows => rows.map(row => ({READ_STATES})([...row.children]))"
        )
        return ["".join(DRAWN[state] for state in row) for row in rows]

    def notes(self):
        """The notes that are drawn, by place."""
        return self.grid.locator("[data-note]").evaluate_all(
            "notes => Object.fromEntries(notes.map(({dataset}) => [dataset.place, dataset.note]))"
        )

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def having(self, style):
        """The cells drawn with a class, such as `error`."""
        return self.cells.evaluate_all(
            "(cells, name) => cells.flatMap((cell, place) => cell.classList.contains(name) ? [place] : [])",
            style,
        )

    def set_hidden(self, hidden):
        """Switch to another app, or back. A headless browser never hides a tab by itself."""
        self.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )
