"""A real server whose disk or data folder fails."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from benchmarks.rigs.client import Client, stroke
from benchmarks.rigs.server import Server, today

from .probes import health, opening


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
