"""The installed app against a real `tapa serve`, which is really stopped."""

import re
import shutil
import sys
from contextlib import contextmanager
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from benchmarks.rigs.chromium import launch_options
from benchmarks.rigs.server import CHECKOUT, Server

from ..pages import PHONE, PlayPage
from .copies import CACHED, fetched_ahead

LEVELS = ["easy", "medium", "hard", "tough", "mixed"]
# Its tomorrow is out at any hour.
ZONE = "Pacific/Pago_Pago"
LATER = "{ const { now } = Date; Date.now = () => now() + %d; }"
SOURCE = ["tapa_site", "puzzles_app", "leaderboard", "templates", "static"]
TOMORROW = """
import sys, time, time_machine
sys.path.insert(0, sys.argv.pop(1))
time_machine.travel(time.time() + 24 * 3600).start()
from tapa_site.cli import main
main()
"""


@pytest.fixture
def phone_app(browser_type, tmp_path):
    """Opens a Turkish phone's browser, which keeps its profile from one opening to the next."""

    @contextmanager
    def start(server, days_later=0):
        options = launch_options() | PHONE | {"base_url": server.url, "reduced_motion": "reduce"}
        options |= {"locale": "tr-TR", "timezone_id": ZONE}
        context = browser_type.launch_persistent_context(tmp_path / "profile", **options)
        if days_later:
            context.add_init_script(LATER % (days_later * 24 * 3600_000))
        errors = []
        context.on("weberror", lambda error: errors.append(str(error.error)))
        try:
            yield context.pages[0]
        finally:
            context.close()
        assert errors == []

    return start


def next_release(folder):
    """The source with a changed script, as a command whose clock is a day ahead."""
    for name in SOURCE:
        shutil.copytree(CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    with (folder / "static/play.js").open("a") as script:
        script.write('document.documentElement.dataset.release = "next";\n')
    return [sys.executable, "-c", TOMORROW, str(folder)]


def test_offline_since_the_evening_the_mornings_five_are_solved_and_then_scored_by_an_upgraded_server(
    phone_app, tmp_path
):
    evening, server = datetime.now(ZoneInfo(ZONE)).date(), Server(tmp_path / "data")
    day = evening + timedelta(1)
    server.stock()
    walls = server.walls()
    with server, phone_app(server) as page:
        page.goto("/accounts/signup/?next=/today/")
        page.locator("[name=username]").fill("Gülce")
        page.locator("[name=password1]").fill("a long enough password")
        page.locator("main [type=submit]").click()
        page.wait_for_url("/today/")
        cached = fetched_ahead(page)
        session = page.context.new_cdp_session(page)
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        practice = [path for path in cached if path.startswith("/puzzles/")]
        specials = [path for path in cached if re.match(r"/specials/\w", path)]
        new_specials = (day.weekday() == 0) * (3 + (day.day <= 7))
        assert (len(practice), len(specials)) == (29, 4 + new_specials)
        assert {path for path in cached if path.startswith("/play/")} == {
            f"/play/{level}/{each}/?day={each}" for level in LEVELS for each in (evening, day)
        }
        assert server.rows("SELECT id FROM puzzles_app_attempt") == []

    with phone_app(server, days_later=1) as page:
        play = PlayPage(page)
        for level in LEVELS:
            page.goto("/today/")
            expect(page.locator("#offline")).to_be_visible()
            expect(page.locator("html")).to_have_attribute("lang", "tr")
            page.locator(f"[data-slug={level}-{day}] a").tap()
            page.wait_for_url(f"**/{level}/**")
            expect(page.locator("#play")).to_have_attribute("data-known", "")
            play.click(*walls[f"{level}-{day}"])
            expect(page.locator("#finish")).to_be_visible()
            expect(play.score).to_have_count(0)
        page.goto("/today/")
        expect(page.locator("[data-status=waiting]")).to_have_count(5)

        page.goto("/")
        expect(page.locator(".days time")).to_have_attribute("datetime", str(day))
        expect(page.locator("#countdown")).to_be_visible()
        assert page.url == f"{server.url}/"
        for path in (*specials, "/how-to-play/"):
            page.goto(path)
            expect(play.grid.first).to_be_visible()
        page.goto("/practice/easy/")
        begun = page.url.split("/")[-2]
        play.click(*walls[begun][:3])
        page.locator("[data-move=undo]").tap()
        page.goto("/practice/easy/new/")
        assert begun not in page.url and "/puzzles/" in page.url
        page.goto("/leaderboard/")
        expect(page.locator(".empty a[href='/today/']")).to_be_visible()

    upgraded = Server(tmp_path / "data", server.port, next_release(tmp_path / "next"))
    with upgraded, phone_app(upgraded, days_later=1) as page:
        page.goto("/privacy/")
        page.wait_for_function("() => !Object.keys(localStorage).some(key => key.includes(':unsent:'))")
        finished = upgraded.rows("SELECT score, ms FROM puzzles_app_attempt WHERE status = 'finished'")
        assert len(finished) == 5 and all(0 < ms < 120_000 for _, ms in finished)
        page.goto("/leaderboard/all-time/")
        points = f"{sum(score for score, _ in finished):,}".replace(",", ".")
        expect(page.locator("main [aria-current]").filter(has_text="Gülce").first).to_contain_text(points)
        assert upgraded.rows("SELECT DISTINCT finished_on FROM puzzles_app_attempt WHERE score > 0") == [
            (str(day),)
        ]
        assert f"/today/?day={day + timedelta(1)}" in fetched_ahead(page)

        upgraded.stop()
        page.goto(f"/puzzles/{begun}/")
        expect(page.locator("html")).to_have_attribute("data-release", "next")
        expect(page.locator("[data-state=black][role=gridcell]")).to_have_count(2)

        upgraded.start()
        page.goto("/accounts/logout/")
        page.locator("main [type=submit]").click()
        page.wait_for_url(f"{upgraded.url}/")
        fetched_ahead(page)
        kept = page.evaluate(
            """async paths => JSON.stringify([Object.entries(localStorage),
                await Promise.all(paths.map(async path =>
                    (await caches.match(path, {ignoreVary: true}))?.text()))])""",
            [path for paths in page.evaluate(CACHED).values() for path in paths if "." not in path],
        )
        # Her name may stay, as anyone's does, in the public top ten.
        assert not re.search(r"\baccount-\d+\b", kept) and "/accounts/login/" in kept
