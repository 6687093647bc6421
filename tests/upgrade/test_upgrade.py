"""What each release stored opens whole today, through every migration since. keep.py makes its folder."""

import gzip
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.rigs import postgres
from benchmarks.rigs.client import Client
from benchmarks.rigs.server import Server

from .keep import DRAFT_TITLE
from .players import DAY

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob("*/seen.json"))

A_LATER_VERSION = """
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
MigrationRecorder(connection).record_applied("rounds", "0001_initial")
connection.cursor().execute("CREATE TABLE rounds_entry (player_id bigint REFERENCES puzzles_app_player (id))")
connection.cursor().execute("ALTER TABLE puzzles_app_attempt RENAME COLUMN hints TO hint_count")
"""
LATEST = RELEASES[-1]
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path):
    if request.param == "sqlite":
        yield Server(tmp_path, TAPA_WORKERS="1")
        return
    if not postgres.programs():
        pytest.skip("PostgreSQL's server is not installed")
    with postgres.Postgres("fsync=off") as database:
        yield Server(tmp_path, TAPA_WORKERS="1", DATABASE_URL=database.url)


def unpacked(release, name):
    return gzip.decompress((release / f"{name}.gz").read_bytes())


def run(site, command, given):
    done = subprocess.run(command, env=site.environment, input=given, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def assert_opens_whole(site, release):
    look = [sys.executable, HERE / "players.py", "look"]
    seen = json.loads(run(site, look, (release / "sessions.json").read_bytes()))
    released = json.loads((release / "seen.json").read_text())
    assert seen["at first"] == released
    if "friends" in released:
        # Upkeep rates the stored days again. Zoë's look at the Hard is then no defeat, nor Đuro's grid a tie.
        rated = [
            [friend.pop("ratings")[0]["puzzles"] for friend in each["friends"]]
            for each in (released, seen["after upkeep"])
        ]
        assert rated == [[1, 2, 2], [1, 1, 1]]
    assert without_finished_ids(seen["after upkeep"]) == without_finished_ids(released)


def without_finished_ids(seen):
    """Upkeep packs finished logs. That drops their strokes' ids, which serve only while saving."""
    for attempts in filter(lambda part: isinstance(part, dict), seen.values()):
        for attempt in attempts.values():
            for stroke in attempt["strokes"] + attempt["log"] if attempt["status"] == "finished" else ():
                del stroke["id"]
    return seen


def install(site, release):
    folder = Path(site.environment["TAPA_DATA_DIR"])
    (folder / "secret_key").write_bytes(unpacked(release, "secret_key"))
    if url := site.environment.get("DATABASE_URL"):
        psql = [postgres.programs() / "psql", "--set=ON_ERROR_STOP=1", url]
        run(site, psql, unpacked(release, "postgres.sql"))
    else:
        (folder / "tapa.sqlite3").write_bytes(unpacked(release, "tapa.sqlite3"))


def migrations(site):
    return set(site.rows("SELECT app, name FROM django_migrations"))


@every_release
def test_a_database_opens_whole(release, site):
    install(site, release)
    assert_opens_whole(site, release)


@every_release
def test_a_backup_restores_whole(release, site):
    run(site, [*site.command, "restore", "-"], unpacked(release, "backup"))
    assert_opens_whole(site, release)


@pytest.mark.parametrize("site", ["postgresql"], indirect=True)
def test_a_backup_replaces_data_that_was_never_upgraded(site):
    install(site, RELEASES[0])
    run(site, [*site.command, "restore", "--replace", "-"], unpacked(LATEST, "backup"))
    assert_opens_whole(site, LATEST)


def test_the_first_releases_clocks_get_spans_and_keep_their_silences(site):
    install(site, RELEASES[0])
    silent = "UPDATE puzzles_app_attempt SET silences = '[0, 900]', away_ms = 4000, running = true"
    script = f"from django.db import connection; connection.cursor().execute({silent!r})"
    assert site.tapa("shell", "--command", script).returncode == 0
    assert site.tapa("migrate", "--no-backup").returncode == 0
    assert set(site.rows("SELECT away_ms FROM puzzles_app_attempt")) == {(4900,)}
    rows = site.rows("SELECT CAST(timeline AS text) FROM puzzles_app_attempt WHERE status = 'open'")
    assert rows
    for timeline in (json.loads(text) for (text,) in rows):
        assert timeline["shown"] == [[timeline["windows"][""]] * 2]


def test_stored_finishes_get_the_date_that_the_site_had_and_keep_their_months(site):
    install(site, LATEST)
    finishes = "FROM puzzles_app_attempt WHERE finished_at IS NOT NULL"
    months = site.rows(f"SELECT id, month {finishes} ORDER BY id")
    site.environment["TAPA_TIME_ZONE"] = "Pacific/Kiritimati"
    assert site.tapa("migrate", "--no-backup").returncode == 0
    assert site.rows(f"SELECT id, month {finishes} ORDER BY id") == months
    dates = site.rows(f"SELECT finished_at, finished_on {finishes}")
    assert dates
    for moment, day in dates:
        assert str((datetime.fromisoformat(str(moment)) + timedelta(hours=14)).date()) == str(day)


def test_the_first_releases_titles_become_ideas_but_a_setters_stays(site):
    install(site, RELEASES[0])
    titled = (
        "UPDATE puzzles_app_puzzle SET theme = 'Not a single 1',"
        " credit = CASE level WHEN 'hard' THEN 'Ann' ELSE '' END"
    )
    script = f"from django.db import connection; connection.cursor().execute({titled!r})"
    assert site.tapa("shell", "--command", script).returncode == 0
    assert site.tapa("migrate", "--no-backup").returncode == 0
    rows = site.rows("SELECT author, theme, idea FROM puzzles_app_puzzle")
    assert set(rows) == {("", "", "no-ones"), ("Ann", "Not a single 1", "")}


def test_a_link_that_an_offer_had_closed_stays_closed(site):
    install(site, LATEST)
    twin = (
        "UPDATE puzzles_app_puzzle SET fingerprint = (SELECT fingerprint FROM puzzles_app_offer)"
        " WHERE setter_id > 0"
    )
    script = f"from django.db import connection; connection.cursor().execute({twin!r})"
    assert site.tapa("shell", "--command", script).returncode == 0
    assert site.tapa("migrate", "--no-backup").returncode == 0
    shared = site.rows("SELECT id FROM puzzles_app_puzzle WHERE setter_id > 0")
    assert shared and site.rows("SELECT link_id FROM puzzles_app_closure") == shared


def test_an_upgrade_is_backed_up_first_and_that_backup_is_the_way_back_from_later_data(site, tmp_path):
    install(site, LATEST)
    released = migrations(site)
    said = [site.tapa("migrate").stdout for _ in range(2)]
    (backup,) = (tmp_path / "backups").iterdir()
    assert [str(backup) in each for each in said] == [True, False]
    with closing(sqlite3.connect(backup)) as database:
        assert set(database.execute("SELECT app, name FROM django_migrations")) == released < migrations(site)

    assert site.tapa("shell", "--command", A_LATER_VERSION).returncode == 0
    for command in (["serve", "--port", "0"], ["totals"], ["backup", "-"]):
        (line,) = site.tapa(*command).stderr.splitlines()
        assert "later version" in line and f"before-upgrade backup in {backup.parent}" in line
    restored = site.tapa("restore", "--replace", str(backup))
    assert restored.returncode == 0
    if "DATABASE_URL" in site.environment:
        schema = re.search(r"in the schema (\w+)", restored.stderr)[1]
        assert site.rows(f"SELECT count(*) FROM {schema}.rounds_entry") == [(0,)]
    assert_opens_whole(site, LATEST)


def test_with_no_room_for_the_backup_nothing_is_upgraded(tmp_path):
    site = Server(tmp_path)
    install(site, LATEST)
    released = migrations(site)
    full = "import shutil, types; shutil.disk_usage = lambda _: types.SimpleNamespace(free=100_000)"
    site.command = (sys.executable, "-c", f"{full}; from tapa_site.cli import main; main()")
    assert "tapa migrate --no-backup" in site.tapa("serve", "--port", "0").stderr
    assert migrations(site) == released
    assert site.tapa("backup", str(tmp_path / "elsewhere")).returncode == 0
    assert site.tapa("migrate", "--no-backup").returncode == 0
    assert migrations(site) > released


def test_a_browser_carries_on_with_what_it_saved(site, browser):
    install(site, LATEST)
    saved = json.loads((LATEST / "browser.json").read_text())
    with site:
        state = {
            "cookies": [
                {"name": name, "value": value, "url": site.url} for name, value in saved["cookies"].items()
            ],
            "origins": [{"origin": site.url, "localStorage": saved["localStorage"]}],
        }
        with browser.new_context(base_url=site.url, storage_state=state, service_workers="block") as context:
            page = context.new_page()
            page.goto(f"/play/medium/{DAY}/")
            expect(page.locator("#play")).to_have_attribute("data-saved", "true")
            expect(page.locator("[role=gridcell][data-state=black]")).to_have_count(4)
            expect(page.locator("html")).to_have_attribute("data-theme", "dark")
            page.goto("/editor/")
            expect(page.get_by_label("Title")).to_have_value(DRAFT_TITLE)
            expect(page.locator("#editor")).to_have_attribute("data-saved", "true")
            (kept,) = page.request.get("/api/drafts/").json()["drafts"]
            assert (kept["draft"]["title"], kept["draft"]["cells"][12]) == (DRAFT_TITLE, "13")
            expect(page.get_by_role("gridcell").nth(12)).to_have_text("13")
            context.clear_cookies(name="sessionid")
            (attempt,) = context.request.get("/accounts/export/").json()["attempts"]
            assert len(attempt["strokes"]) == 4

        assert site.tapa("shell", "--command", A_LATER_VERSION).returncode == 0
        assert json.loads(Client(site.port).get("/healthz").body)["database"] == "newer"
    assert "It is backed up in" in site.output()
