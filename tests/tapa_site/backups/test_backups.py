"""Backups of real servers, and the move from one database to the other."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing

import pytest

from benchmarks.rigs import postgres, stock
from benchmarks.rigs.client import Client, stroke
from benchmarks.rigs.server import Server, today

AWKWARD_TEXT = 'Tab\there, a \\N and "quotes" 😀'
KEYS = "SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint ORDER BY 1, 2"
# The publisher may write these between a backup and the end of its server.
WRITTEN_BY_UPKEEP = {"leaderboard.ratingprogress", "tapa_site.uptimeday"}
WITH_FRIENDS = """
from leaderboard.challenges import contests
from leaderboard.clubs import members
from leaderboard.models import Challenge, Rating
from puzzles_app.models import Attempt, Offer
solve = Attempt.objects.get(status="finished")
player, puzzle = solve.player, solve.puzzle
members.create(player, "Çay 会")
contests.accept(Challenge.objects.create(attempt=solve), Attempt.objects.get(status="open").player)
Offer.objects.create(setter=player, byline="Ann", clues=puzzle.clues, daily=puzzle, note="Two\\nlines")
day = puzzle.date
Rating.objects.create(player=player, day=day, mu=1e4 / 7, sigma=0.1, value=1, puzzles=1, provisional_from=day)
from leaderboard.rounds import entering, hosting
from puzzles_app.models import Item, Round
from puzzles_app.web.limits import Requester
pack, link = player.sets.create(title="Çay"), Attempt.objects.get(status="open").puzzle
Item(set=pack, number=1, name="a").take(link, "set")
cup = hosting.create(player, pack.token, Round(title="会", minutes=9), None, "once", Requester("", ""))
entering.join(Attempt.objects.get(status="open").player, cup, "Zoë", "")
player.drafts.create(name="a", content={"width": 1, "cells": ["?"]}, stamp="b")
player.likes.create(puzzle=link)
"""
IMAGE = b"\x89PNG\r\n\x1a\n\0\xff"


def run(server, *arguments):
    done = server.tapa(*map(str, arguments))
    assert done.returncode == 0, done.stderr
    return done.stdout


def contents(server):
    rows = json.loads(run(server, "dumpdata", "--all"))
    rows = [row for row in rows if row["model"] not in WRITTEN_BY_UPKEEP]
    return sorted(rows, key=lambda row: (row["model"], str(row["pk"])))


def tables(path):
    """What `contents` compares, without a process, where both sides are SQLite files."""
    with closing(sqlite3.connect(path)) as database:
        upkeeps = tuple(f'INSERT INTO "{name.replace(".", "_")}"' for name in WRITTEN_BY_UPKEEP)
        return [line for line in database.iterdump() if not line.startswith(upkeeps)]


def finish(client, level):
    wall = sorted(stock.puzzle(level, today())[1])
    return client.save(client.open(level, today()), stroke(black=wall))


class Played:
    """A site with an account, a guest, and something of each feature, backed up while it ran."""

    def __init__(self, folder):
        self.server, self.backup = Server(folder / "data", TAPA_WORKERS="1"), folder / "backup"
        (session,) = self.server.stock(accounts=1)
        with closing(sqlite3.connect(folder / "data/tapa.sqlite3")) as database, database:
            database.execute(
                "INSERT INTO tapa_site_sponsor (text, link, first_day, image, image_digest) "
                "VALUES (?, 'https://example.org/', '2026-01-01', ?, 'digest')",
                [AWKWARD_TEXT, IMAGE],
            )
        with self.server:
            self.member, self.guest = Client(self.server.port, session), Client(self.server.port)
            self.score = finish(self.member, "easy")["result"]["score"]
            self.begun, cell = self.guest.open("hard", today()), min(stock.puzzle("hard", today())[1])
            self.guest.save(self.begun, stroke(black=[cell], notes={str(cell): "colour-1"}))
            run(self.server, "shell", "--command", WITH_FRIENDS)
            run(self.server, "backup", self.backup)
            self.refusal = self.server.tapa("restore", str(self.backup), "--replace").stderr
        self.tables = tables(self.backup)

    def goes_on_at(self, server):
        """Both players are still known by their cookies, and new rows find free ids."""
        member, guest = self.member.at(server.port), self.guest.at(server.port)
        assert member.open("easy", today())["result"]["score"] == self.score
        again = guest.open("hard", today())
        assert (again["attempt"], again["count"]) == (self.begun["attempt"], 1)
        assert list(again["strokes"][0]["notes"].values()) == ["colour-1"]
        assert finish(member, "medium")["attempt"] > self.begun["attempt"]
        assert member.get("/sponsor/digest/").body == IMAGE
        run(server, "totals")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return Played(tmp_path_factory.mktemp("played"))


def test_a_backup_of_a_running_sqlite_site_restores_whole(played, tmp_path):
    assert "The site is running" in played.refusal
    elsewhere = Server(tmp_path, TAPA_WORKERS="1")
    with played.backup.open("rb") as stream:
        subprocess.run(
            [*elsewhere.command, "restore", "-"], env=elsewhere.environment, stdin=stream, check=True
        )
    own = tmp_path / "tapa.sqlite3"
    assert tables(own) == played.tables
    with elsewhere:
        played.goes_on_at(elsewhere)

    assert "Add --replace" in elsewhere.tapa("restore", str(played.backup)).stderr
    assert tables(own) != played.tables
    run(elsewhere, "restore", played.backup, "--replace")
    assert tables(own) == played.tables


@pytest.mark.skipif(not postgres.programs(), reason="PostgreSQL's server is not installed")
def test_a_site_moves_to_postgresql_and_is_backed_up_there(played, tmp_path):
    with postgres.Postgres("fsync=off") as database:
        moved = Server(tmp_path / "moved", TAPA_WORKERS="1", DATABASE_URL=database.url)
        run(moved, "restore", played.backup)
        assert contents(moved) == contents(played.server)
        with moved:
            played.goes_on_at(moved)
            run(moved, "backup", tmp_path / "backup")
            assert "The site is running" in moved.tapa("restore", str(played.backup), "--replace").stderr
        later = contents(moved)
        migrated = Server(tmp_path / "migrated", DATABASE_URL=database.create_database("migrated"))
        run(migrated, "migrate")
        assert moved.rows(KEYS) == migrated.rows(KEYS)
        for url in (database.create_database("other"), ""):
            restored = Server(tmp_path / f"restored{len(url)}", DATABASE_URL=url)
            run(restored, "restore", tmp_path / "backup")
            assert contents(restored) == later


def test_a_file_that_is_no_backup_is_named_and_nothing_changes(played, tmp_path):
    whole = played.backup.read_bytes()
    for name, data in {"text": b"hello", "cut": whole[: len(whole) // 2], "later": whole}.items():
        (tmp_path / name).write_bytes(data)
    with closing(sqlite3.connect(tmp_path / "later")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (NULL, 'puzzles_app', '9999_later', '2030-01-01')"
        )
    causes = {"text": "not a backup", "cut": "damaged", "later": "later version", "absent": "No such file"}
    own = played.backup.parent / "data/tapa.sqlite3"
    before = tables(own)
    for name, cause in causes.items():
        (line,) = played.server.tapa("restore", str(tmp_path / name), "--replace").stderr.splitlines()
        assert cause in line
    assert tables(own) == before


def test_a_backup_overwrites_only_a_backup_and_never_holds_an_empty_site(played, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert "is not a backup" in played.server.tapa("backup", str(notes)).stderr
    assert notes.read_text() == "mine"
    assert "is empty" in Server(tmp_path / "wrong").tapa("backup", str(tmp_path / "backup")).stderr
    assert not (tmp_path / "backup").exists()


@pytest.mark.parametrize("damage", [lambda whole: whole[:100_000], lambda whole: b"x" * 4096 + whole[4096:]])
def test_a_damaged_database_is_replaced_on_request_and_kept(played, tmp_path, damage):
    site, broken = Server(tmp_path), damage(played.backup.read_bytes())
    (tmp_path / "tapa.sqlite3").write_bytes(broken)
    assert "is damaged. Add --replace" in site.tapa("restore", str(played.backup)).stderr
    assert f"Restored into {tmp_path}" in site.tapa("restore", str(played.backup), "--replace").stderr
    assert tables(tmp_path / "tapa.sqlite3") == played.tables
    assert next(tmp_path.glob("damaged-*.sqlite3")).read_bytes() == broken


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can write into another user's folder")
def test_root_does_not_restore_into_another_users_folder(played, tmp_path):
    os.chown(tmp_path, 10001, 10001)
    assert "as the user who owns" in Server(tmp_path).tapa("restore", str(played.backup)).stderr
    assert not (tmp_path / "tapa.sqlite3").exists()
