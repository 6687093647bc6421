"""The backups that the site takes by itself each day."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from puzzles_app.signals import upkeep_due
from tapa_site.accounts.models import User
from tapa_site.backups import automatic, files
from tests import cast

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def folder(settings, tmp_path, clock):
    settings.TAPA_DATA_DIR, settings.TAPA_BACKUPS = tmp_path, 2
    return tmp_path / "backups"


def run(clock, days):
    for _ in range(days):
        upkeep_due.send(None)
        clock.shift(timedelta(1))


def names(folder):
    return sorted(re.sub(r"(-\w{6})?\.sqlite3", "", path.name) for path in folder.iterdir())


def test_each_day_has_one_backup_and_the_latest_few_stay(folder, clock):
    cast.account("ann")
    run(clock, 2)
    (folder / ".unfinished").write_text("of a process that was killed")
    (folder / "mine.sqlite3").touch()
    upkeep_due.send(None)
    cast.account("bob")
    upkeep_due.send(None)
    assert names(folder) == ["daily-2026-03-15", "daily-2026-03-16", "mine"]
    (latest,) = folder.glob("daily-2026-03-16*")
    files.vet(latest)
    with closing(sqlite3.connect(latest)) as backup:
        assert backup.execute("SELECT username FROM accounts_user").fetchall() == [("ann",)]


def test_a_site_that_lost_its_database_and_began_anew_keeps_the_old_backups(folder, clock):
    run(clock, 2)
    old = set(folder.iterdir())
    MigrationRecorder(connection).migration_qs.update(applied=timezone.now())
    run(clock, 4)
    assert len(set(folder.iterdir()) - old) == 2 and old < set(folder.iterdir())


def test_a_deleted_account_is_in_no_later_backup(folder, clock):
    for number in range(50):
        cast.account(f"forgotten{number}")
    User.objects.all().delete()
    run(clock, 1)
    assert b"forgotten" not in next(folder.iterdir()).read_bytes()


def test_turned_off_it_takes_none_and_the_rest_go_when_the_privacy_page_says(folder, clock, settings, client):
    run(clock, 1)
    (folder / "before-upgrade-2026-03-14-40.sqlite3").touch()
    settings.TAPA_BACKUPS = 0
    assert "for up to 14 days" in client.get("/privacy/").text
    clock.shift(timedelta(100))  # the site is stopped
    run(clock, 13)
    assert names(folder) == ["before-upgrade-2026-03-14-40", "daily-2026-03-14"]
    run(clock, 1)
    assert names(folder) == []


def test_on_a_filling_disk_older_backups_give_way_and_the_newest_stays(folder, clock, monkeypatch, caplog):
    run(clock, 2)
    monkeypatch.setattr(automatic, "SPARE_BYTES", 2 * shutil.disk_usage(folder).total)
    run(clock, 1)
    assert names(folder) == ["daily-2026-03-15"]
    assert "MB free" in caplog.text


def test_a_damaged_copy_replaces_no_good_one(folder, clock, monkeypatch, caplog):
    run(clock, 2)
    monkeypatch.setattr(files, "seal", lambda draft: draft.write_bytes(b"x" * 4096))
    run(clock, 1)
    assert names(folder) == ["daily-2026-03-14", "daily-2026-03-15"]
    assert "is damaged" in caplog.text
