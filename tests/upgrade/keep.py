"""Stores what a release makes, for test_upgrade.py. It needs Chromium and PostgreSQL's server programs.

python -m tests.upgrade.keep CHECKOUT    where CHECKOUT is the release, with its .venv from `make test`
"""

import gzip
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks.rigs import postgres
from benchmarks.rigs.chromium import launch_options
from benchmarks.rigs.server import Server

from .players import DAY

HERE = Path(__file__).parent
DRAFT_TITLE = "Zoë’s タパ"
# Without the publisher, which would fill the database with puzzles.
WITHOUT_PUBLISHER = (
    "from tapa_site.serving import server; server.Supervisor.manage_workers = server.Arbiter.manage_workers;"
    "from tapa_site.cli import main; main()"
)


def use_a_browser(site):
    """A guest's settings, two saved marks and two unsent ones, and a draft."""
    with site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        page = browser.new_context(base_url=site.url, service_workers="block").new_page()
        page.goto("/editor/")
        page.get_by_role("gridcell").nth(12).click()
        page.keyboard.type("13")
        page.get_by_label("Title").fill(DRAFT_TITLE)
        page.wait_for_function("() => JSON.stringify(localStorage).includes('タパ')")
        page.goto(f"/play/medium/{DAY}/")
        page.get_by_role("button", name="Settings").first.click()
        page.get_by_text("Dark").click()
        page.keyboard.press("Escape")
        for is_saved in ("true", "false"):
            for _ in range(2):
                page.locator("[role=gridcell][data-state=grey]").first.click()
            expect(page.locator("#play")).to_have_attribute("data-saved", is_saved)
            page.context.set_offline(True)
        state = page.context.storage_state()
    return {
        "cookies": {cookie["name"]: cookie["value"] for cookie in state["cookies"]},
        "localStorage": state["origins"][0]["localStorage"],
    }


def main(checkout):
    python = str(checkout / ".venv/bin/python")
    with tempfile.TemporaryDirectory() as data, postgres.Postgres() as database:
        site = Server(Path(data), command=(python, "-P", "-c", WITHOUT_PUBLISHER))

        def run(*command, given=None, **settings):
            return subprocess.check_output(command, env=site.environment | settings, input=given, cwd=data)

        def tapa(*arguments, **options):
            return run(*site.command, *arguments, **options)

        kept = {"sessions.json": run(python, HERE / "players.py", "play")}
        kept["browser.json"] = json.dumps(use_a_browser(site), ensure_ascii=False).encode()
        tapa("restore", "-", given=tapa("backup", "-"), DATABASE_URL=database.url)
        packed = {
            "backup": tapa("backup", "-", DATABASE_URL=database.url),
            "postgres.sql": run(postgres.programs() / "pg_dump", "--no-owner", database.url),
        }
        packed |= {name: Path(data, name).read_bytes() for name in ("secret_key", "tapa.sqlite3")}
        seen = json.loads(run(python, HERE / "players.py", "look", given=kept["sessions.json"]))
        kept["seen.json"] = json.dumps(seen["at first"], ensure_ascii=False).encode()
        folder = HERE / tapa("--version").decode().strip()
    folder.mkdir()
    for name, content in kept.items():
        (folder / name).write_bytes(content)
    for name, content in packed.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
