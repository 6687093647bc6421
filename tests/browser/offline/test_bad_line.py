"""The app on a real `tapa serve`, through a proxy that delays, drops and stalls."""

import random
from collections import Counter
from contextlib import closing, suppress

import pytest
from playwright.sync_api import Error, expect

from benchmarks.rigs.client import Client, stroke
from benchmarks.rigs.server import Server, today
from tests import cast

from ..pages import PHONE, PlayPage, shown
from .copies import fetched_ahead, has_copy, wait_until
from .line import Fault, Handler, Line

# What befalls a form, and then every request after it.
POINTS_OF_FAILURE = [
    (Fault.REQUEST_LOST, Fault.REQUEST_LOST),
    (Fault.REPLY_LOST, Fault.REQUEST_LOST),
    (None, Fault.REQUEST_LOST),
    (None, Fault.STALLS_HALF_WAY),
    (Fault.SLOW, Fault.SLOW),
]
OWNERS = """SELECT COALESCE(username, 'guest') FROM puzzles_app_attempt
    JOIN puzzles_app_player player ON player.id = player_id
    LEFT JOIN accounts_user account ON account.id = user_id
    WHERE status = 'finished'"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("data"), TAPA_WORKERS="1")
    server.sessions = server.stock(accounts=4)
    with server:
        yield server


@pytest.fixture
def line(server):
    with closing(Line(server.port)) as line:
        yield line


@pytest.fixture
def app(browser, line):
    errors = []
    with browser.new_context(**PHONE, base_url=line.url, reduced_motion="reduce") as context:
        context.on("weberror", lambda error: errors.append(str(error.error)))
        yield context.new_page()
    assert errors == []


def solve(page, server):
    """The puzzle of the page."""
    slug = shown(page).evaluate("() => JSON.parse(document.getElementById('config').textContent).slug")
    PlayPage(page).click(*server.walls()[slug])
    expect(page.locator("#finish")).to_be_visible()
    return slug


def all_sent(page, line):
    line.mend()
    page.goto("/privacy/")
    page.wait_for_function("() => !Object.values(localStorage).some(text => text.includes('\"wall\":['))")


class Walk:
    """People take turns at one phone, beside a model of who plays, in which language, and what is theirs."""

    def __init__(self, page, line, server):
        self.page, self.line, self.server = page, line, server
        self.who, self.language = "guest", "en"
        self.before = Counter(name for (name,) in server.rows(OWNERS))
        self.has_solved, self.finishes = set(), Counter()
        self.unclaimed = 0  # the finishes of the guest, which go to whoever signs in

    def submit(self, form, point, button):
        """Returns whether the reply came."""
        self.line.fail_from(form, *point)
        with self.page.expect_event("framenavigated", timeout=60_000):
            self.page.locator(button).click(no_wait_after=True)
        return point[0] in (None, Fault.SLOW)

    def sign_in(self, name, point):
        self.page.goto("/accounts/login/")
        self.page.locator("[name=login]").fill(name)
        self.page.locator("[name=password]").fill(cast.PASSWORD)
        has_come = self.submit("/accounts/login/", point, "main [type=submit]")
        if point[0] != Fault.REQUEST_LOST and "guest" in self.has_solved and self.who == "guest":
            self.has_solved.add(name)
            self.finishes.update({name: self.unclaimed, "guest": -self.unclaimed})
            self.unclaimed = 0
        if has_come:
            self.who = name
            self.has_solved.discard("guest")
            expect(self.page.locator("nav > .account")).to_have_text(name)

    def sign_out(self, point):
        self.page.goto("/accounts/logout/")
        self.submit("/accounts/logout/", point, "main [type=submit]")
        self.who = "guest"

    def switch_language(self, language, point):
        self.page.goto("/language/?next=/today/")
        if self.submit("/language/", point, f"[value={language}]"):
            self.language = language

    def look(self, path):
        """On the line as it is. Returns whether there is a page."""
        reply = None
        # The browser's error page comes a moment after its error.
        with self.page.expect_event("framenavigated"), suppress(Error):
            reply = self.page.goto(path)
        if reply is None:
            return False
        expect(self.page.locator("html")).to_have_attribute("lang", self.language)
        expect(self.page.locator("html")).to_have_attribute("data-name", self.who.removeprefix("guest"))
        return True

    def play(self):
        """Whoever has the phone sees only their own Easy, and solves it if they have not."""
        assert self.look("/today/")
        status = "solved" if self.who in self.has_solved else "unplayed"
        card = self.page.locator(".upright li").first
        if self.who == "guest":
            expect(card).to_have_attribute("data-status", status)
        assert self.look("/play/easy/")
        if self.who not in self.has_solved:
            assert "#" not in "".join(PlayPage(self.page).rows())
            solve(self.page, self.server)
            self.has_solved.add(self.who)
            self.finishes[self.who] += 1
            self.unclaimed = int(self.who == "guest")

    def settle(self):
        all_sent(self.page, self.line)
        assert self.look("/privacy/")
        assert Counter(name for (name,) in self.server.rows(OWNERS)) - self.before == +self.finishes
        fetched_ahead(self.page)


def test_signing_in_and_out_and_switching_language_at_each_point_of_failure(app, line, server):
    walk, chance = Walk(app, line, server), random.Random(23)
    walk.settle()
    for turn, points in enumerate(zip(*(chance.sample(POINTS_OF_FAILURE, 5) for _ in range(3)), strict=True)):
        print(turn, points)
        name = f"player{turn % 2}"
        walk.sign_in(name, points[0])
        walk.play()
        if walk.who != name:
            line.mend()
            walk.sign_in(name, (None, None))
            walk.play()
        walk.settle()

        walk.sign_out(points[1])
        walk.play()
        assert "account-" not in app.evaluate("() => JSON.stringify(localStorage)")
        walk.settle()

        before = walk.language
        walk.switch_language(chance.choice(sorted({"en", "de", "ja"} - {before})), points[2])
        # There is no copy in the new language yet, and none in the old may stand in.
        if walk.language == before or points[2][1] != Fault.STALLS_HALF_WAY:
            assert walk.look("/today/") == (walk.language == before or points[2][1] == Fault.SLOW)
        walk.settle()


@pytest.mark.parametrize("fault", [Fault.HANGS, Fault.STALLS_HALF_WAY])
def test_a_bad_line_is_waited_for_once_and_a_page_with_no_copy_says_so(app, line, fault):
    app.goto("/today/")
    fetched_ahead(app)
    line.fail(fault)
    app.goto("/play/easy/")
    expect(app.locator("h1")).to_have_text("Easy")
    app.goto("/play/hard/")
    expect(app.locator("h1")).to_have_text("Hard")
    assert line.awaited == ["/today/", "/play/easy/"]
    app.goto("/leaderboard/")
    expect(app.locator("h1")).to_have_text("This page needs a connection")
    line.mend()
    app.get_by_role("button", name="Try again").click()
    expect(app.locator(".kicker").filter(visible=True)).to_have_text("Leaderboard")
    app.goto("/play/hard/")
    assert app.locator("html").get_attribute("data-copies") is None


def test_a_first_visit_has_its_own_page_before_anything_else_is_fetched(app, line):
    line.fault_of = lambda method, path: Fault.HANGS if "/static/img/app-" in path else None
    app.goto("/")
    wait_until(app, has_copy(f"/play/medium/{today()}/?day={today()}"))
    line.fail(Fault.REQUEST_LOST)
    app.reload()
    play = PlayPage(app)
    play.click(play.cells.evaluate_all("cells => cells.findIndex(cell => cell.dataset.state == 'grey')"))
    expect(play.status).to_contain_text("Not saved yet")
    assert not app.evaluate(f"async () => !!({has_copy('/offline/')})")


def test_offline_practice_has_every_sort_and_never_offers_a_solved_one(app, line, server):
    app.goto("/practice/")
    fetched_ahead(app)
    line.fail(Fault.REQUEST_LOST)
    app.reload()
    expect(app.locator("#offline")).to_be_visible()
    sorts = app.locator("main a[href^='/practice/']").evaluate_all("links => links.map(link => link.href)")
    assert len(sorts) > 12
    for sort in (sorts[5], sorts[6], sorts[-1]):
        app.goto(sort)
        expect(app.get_by_role("grid")).to_be_visible()

    app.goto("/practice/tough/?size=10x10")
    assert "10x10" in app.url
    app.goto("/practice/tough/?size=9x9")
    expect(app.get_by_role("grid")).to_have_count(0)

    app.goto("/practice/easy/")
    skipped, solved = app.url, []
    app.get_by_role("link", name="Skip to a new one").click()
    for _ in range(3):
        solved.append(solve(app, server))
        app.get_by_role("link", name="Another like this").click()
    expect(app.locator("h1")).to_have_text("No more like this on this device")
    assert len(set(solved)) == 3 and solved[-1] in skipped


@pytest.mark.parametrize("account", [2, 3])
def test_another_devices_play_opens_as_it_is_marked_or_says_that_it_is_missing(app, line, server, account):
    is_cut_early = account == 3
    laptop, walls = Client(server.port, server.sessions[account]), server.walls()
    app.context.add_cookies([{"name": "tapa_session", "value": server.sessions[account], "url": line.url}])
    app.goto("/today/")
    fetched_ahead(app)
    laptop.save(laptop.open("easy", today()), stroke(black=walls[f"easy-{today()}"]))
    laptop.save(laptop.open("hard", today()), stroke(black=walls[f"hard-{today()}"][:2]))
    line.fault_of = lambda method, path: Fault.REQUEST_LOST if is_cut_early and "/state/" in path else None
    app.goto("/")
    expect(app.locator(".levels [data-status=solved]")).to_have_text("Easy")
    if not is_cut_early:
        wait_until(app, "Object.keys(localStorage).filter(key => key.includes(':grid:')).length == 3")
    line.fail(Fault.REQUEST_LOST)

    play = PlayPage(app)
    app.goto("/play/hard/")
    if is_cut_early:
        expect(play.status).to_contain_text("Your earlier marks are not on this device yet.")
        app.goto("/play/easy/")
        expect(play.status).to_contain_text("You have solved this one.")
        solve(app, server)
        expect(app.locator("#finish")).to_contain_text("that result stands")
    else:
        assert "".join(play.rows()).count("#") == 2
        app.goto("/play/easy/")
        expect(play.score).to_be_visible()


def test_behind_a_proxy_that_wants_its_own_cookie_the_app_can_be_installed(app, line, monkeypatch):
    def guarded(request):
        if "gate=open" in request.headers.get("Cookie", ""):
            request.pass_on()
        else:
            request.send_error(403)

    monkeypatch.setattr(Handler, "do_GET", guarded)
    app.context.add_cookies([{"name": "gate", "value": "open", "url": line.url}])
    app.goto("/today/")
    manifest = app.context.new_cdp_session(app).send("Page.getAppManifest")
    assert '"standalone"' in manifest["data"]
