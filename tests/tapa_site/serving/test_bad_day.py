"""A real server whose disk, database, data folder or terminal fails."""

import json
import os
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest

from benchmarks.rigs import postgres
from benchmarks.rigs.client import Client, stroke
from benchmarks.rigs.server import Server, today
from tests.cast import PASSWORD
from tests.waiting import wait_for


def health(server):
    reply = Client(server.port).get("/healthz")
    return reply.status, json.loads(reply.body)["database"]


def opening(client):
    return client.post("/api/attempts/", {"puzzle": f"hard-{today()}"})


@pytest.fixture
def small_disk(tmp_path):
    """A folder that is a 16 MB disk for commands run through the prefix, and its path from outside."""
    folder = tmp_path / "disk"
    folder.mkdir()
    script = f"mount -t tmpfs -o size=16m tmpfs {folder} && echo mounted && cat"
    if not shutil.which("unshare"):
        pytest.skip("there is no unshare")
    with subprocess.Popen(["unshare", "-m", "sh", "-c", script], stdin=-1, stdout=-1) as holder:
        if not holder.stdout.readline():
            pytest.skip("this user cannot mount a disk")
        yield folder, ("nsenter", "-m", "-t", str(holder.pid)), Path(f"/proc/{holder.pid}/root{folder}")


def fill(path):
    with suppress(OSError), path.open("ab", buffering=0) as file:
        while file.write(bytes(4096)):
            pass


def test_on_a_full_disk_health_fails_and_a_backup_still_works(ready_data, small_disk, tmp_path):
    folder, prefix, outside = small_disk
    shutil.copytree(ready_data, outside / "data", ignore=shutil.ignore_patterns("admin"))
    server = Server(folder / "data", TAPA_WORKERS="1")
    server.command = (*prefix, *server.command)
    with server:
        assert health(server) == (200, "ok")
        fill(outside / "filler")
        assert health(server) == (503, "full")
        assert opening(Client(server.port)).status == 503
        assert server.tapa("backup", str(tmp_path / "running")).returncode == 0
    assert "Traceback" not in server.output()
    fill(outside / "filler")
    assert server.tapa("backup", str(tmp_path / "stopped")).returncode == 0
    assert f"no room in {folder}" in server.tapa("backup", str(folder / "backup")).stderr
    assert sorted(path.name for path in outside.iterdir()) == ["data", "filler"]


@pytest.fixture
def on_postgresql(stocked):
    """A stocked server, not yet started, and its database."""
    if not postgres.programs():
        pytest.skip("PostgreSQL's server is not installed")
    with postgres.Postgres("fsync=off") as database:
        server = stocked(DATABASE_URL=database.url)
        server.stock()
        yield server, database


def test_with_postgresql_read_only_health_fails_and_saves_wait(on_postgresql):
    server, database = on_postgresql

    def set_read_only(value):
        with psycopg.connect(database.url, autocommit=True) as admin:
            admin.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
            admin.execute("SELECT pg_reload_conf()")
        time.sleep(0.5)

    with server:
        set_read_only("on")
        assert health(server) == (503, "unwritable")
        assert {opening(Client(server.port)).status for _ in range(10)} == {503}
        assert Client(server.port).get("/").status == 200
        set_read_only("off")
        assert (health(server), opening(Client(server.port)).status) == ((200, "ok"), 200)
    assert "Traceback" not in server.output()
    assert server.output().count("Cannot use the database") == 1


def test_with_a_table_locked_on_postgresql_health_fails_and_saves_are_answered(on_postgresql):
    server, database = on_postgresql
    with server:
        with psycopg.connect(database.url) as other:
            other.execute("LOCK TABLE puzzles_app_attempt IN SHARE MODE")
            assert opening(Client(server.port)).status == 503
            assert health(server) == (503, "unwritable")
            assert Client(server.port).get("/").status == 200
        time.sleep(1.1)
        assert (health(server), opening(Client(server.port)).status) == ((200, "ok"), 200)
    assert "Traceback" not in server.output() and "lock timeout" in server.output()


def test_with_postgresql_frozen_everything_is_answered_and_the_log_says_why(on_postgresql):
    server, database = on_postgresql
    with server:
        player = Client(server.port)
        assert (health(server), opening(player).status) == ((200, "ok"), 200)
        with database.frozen(), ThreadPoolExecutor() as visitors:
            save = visitors.submit(opening, player)
            assert health(server) == (503, "unreachable")
            assert (save.result().status, Client(server.port).get("/today/").status) == (503, 503)
        wait_for(lambda: health(server) == (200, "ok"))
        assert opening(player).status == 200
    assert "Traceback" not in server.output() and "the database is unreachable" in server.output()


def test_a_slow_deletion_is_not_taken_for_a_frozen_postgresql(on_postgresql):
    server, database = on_postgresql
    with psycopg.connect(database.url) as admin:
        admin.execute("CREATE RULE slow AS ON DELETE TO accounts_user DO ALSO SELECT pg_sleep(4.5)")
    with server:
        ann = Client(server.port)
        ann.submit("/accounts/signup/", username="ann", password1=PASSWORD)
        assert ann.submit("/accounts/delete/", password=PASSWORD).status == 302
    assert server.rows("SELECT * FROM accounts_user") == []


def test_after_the_data_folder_is_lost_a_restore_gives_every_guest_their_play(stocked, ready_data, tmp_path):
    server, backup = stocked(), str(tmp_path / "backup")
    folder = Path(server.environment["TAPA_DATA_DIR"])
    with server:
        looker, player = Client(server.port), Client(server.port)
        cell = server.walls()[f"hard-{today()}"][0]
        for guest in (looker, player):
            guest.save(opening(guest).json(), stroke(black=[cell]))
        assert "would be lost with it" in server.tapa("backup", str(folder / "backup")).stderr
        shutil.move(folder / "backup", backup)
        shutil.rmtree(folder)
        assert (health(server), opening(player).status) == ((503, "missing"), 503)
        assert "The site is running" in server.tapa("restore", backup).stderr
    assert "has lost its files" in server.output()

    shutil.copytree(ready_data, folder, dirs_exist_ok=True)  # a site that knows nobody
    with server:
        assert looker.get("/").status == 200
        assert opening(player).json()["count"] == 0
    assert server.tapa("restore", backup, "--replace").returncode == 0
    with server:
        assert [opening(guest).json()["count"] for guest in (looker, player, player)] == [1, 1, 1]


def test_a_backup_that_is_terminated_leaves_nothing_behind(stocked, tmp_path):
    server = stocked(TMPDIR=str(tmp_path))
    folder = Path(server.environment["TAPA_DATA_DIR"])
    # Nobody reads the pipe, so it stops while it still has its copy.
    with subprocess.Popen([*server.command, "backup", "-"], env=server.environment, stdout=-1) as backup:
        assert backup.stdout.read(6) == b"SQLite"
        assert [*folder.glob("backup-*"), *tmp_path.glob("backup-*")]
        backup.terminate()
        backup.communicate()
    assert [*folder.glob("backup-*"), *tmp_path.glob("backup-*")] == []


def test_closing_the_terminal_stops_the_site_unless_it_runs_under_nohup(stocked):
    server = stocked()
    server.command = ("env", "--default-signal=HUP", *server.command)
    with server:
        assert health(server) == (200, "ok")
        server.stop(signal.SIGHUP)
        assert server.processes() == {}
    server.command = ("nohup", *server.command[2:])
    with server:
        assert health(server) == (200, "ok")
        os.killpg(server.process.pid, signal.SIGHUP)
        time.sleep(0.5)
        assert health(server) == (200, "ok")
