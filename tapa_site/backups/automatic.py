"""The backups that the site takes by itself, in `backups/` in the data folder."""

import hashlib
import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.dispatch import receiver

from puzzles_app import days
from puzzles_app.signals import upkeep_due
from puzzles_app.web import locks

from .. import pruning
from ..serving import data_folder, versions
from ..serving.data_folder import BACKUPS
from . import files, taking
from .files import BackupError

logger = logging.getLogger(__name__)

DAILY, BEFORE_UPGRADE = "daily", "before-upgrade"
ANY_DAY = "????-??-??"
LEAST_DAYS_KEPT = 14
# A daily backup leaves this much of the disk free, or the size of the database if that is more.
SPARE_BYTES = 200_000_000


def days_kept() -> int:
    """How long deleted data can stay in these backups."""
    return int(max(LEAST_DAYS_KEPT, settings.TAPA_BACKUPS))


@contextmanager
def _folder() -> Iterator[Path]:
    """Servers that share a data folder take turns."""
    folder = data_folder.made(settings.TAPA_DATA_DIR / BACKUPS)
    with locks.held("backups"):
        _remove_drafts(folder)  # of a process that was killed
        try:
            yield folder
        finally:
            _remove_drafts(folder)


def _remove_drafts(folder: Path) -> None:
    for draft in folder.glob(".unfinished*"):
        draft.unlink()


def _database_id() -> str:
    """It is in each name, so that a site that has lost its database and begun anew pushes out no backup."""
    first = MigrationRecorder(connection).migration_qs.earliest("pk")
    return hashlib.sha256(str(first.applied).encode()).hexdigest()[:6]


def _dailies(folder: Path) -> list[Path]:
    """Of this database, oldest first."""
    return sorted(folder.glob(f"{DAILY}-{ANY_DAY}-{_database_id()}.sqlite3"))


def _database_size() -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_database_size(current_database())")
        else:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()")
        return int(cursor.fetchone()[0])


def _make_room(folder: Path, needed: int) -> bool:
    """Daily backups give way, but for the newest. Returns whether that much is free."""
    for backup in _dailies(folder)[:-1]:
        if shutil.disk_usage(folder).free < needed:
            backup.unlink()
            logger.warning("Deleted %s, as its disk is nearly full.", backup)
    return shutil.disk_usage(folder).free >= needed


def _take(target: Path) -> None:
    draft = target.with_name(".unfinished")
    taking.copy_to(draft, lambda line: None)
    if files.is_damaged(draft):
        raise BackupError(f"The database is damaged. Restore one of the backups in {target.parent}.")
    data_folder.put_in_place(draft, target)


def before_upgrade() -> None:
    with _folder() as folder:
        needed = 2 * _database_size()  # the migrations need room too
        if not _make_room(folder, needed):
            raise BackupError(
                f"Nothing was upgraded, as a backup comes first and {folder} has no room. Free "
                f"{needed // 10**6 + 1} MB, or run `tapa backup FILE` and then `tapa migrate --no-backup`."
            )
        # An upgrade that fails halfway and starts again must not replace the backup of the whole.
        target = (
            folder / f"{BEFORE_UPGRADE}-{days.today()}-{_database_id()}-{len(versions.applied())}.sqlite3"
        )
        _take(target)
    logger.info("Upgrading the database. It is backed up in %s", target)


def _take_daily(folder: Path) -> None:
    target, size = folder / f"{DAILY}-{days.today()}-{_database_id()}.sqlite3", _database_size()
    spare = max(SPARE_BYTES, size)
    if target.exists():
        _make_room(folder, spare)
        return
    if not _make_room(folder, size + spare):
        raise BackupError(f"It needs {(size + spare) // 10**6 + 1} MB free in {folder}.")
    _take(target)
    logger.info("Backed up to %s", target)
    for backup in _dailies(folder)[: -settings.TAPA_BACKUPS]:
        backup.unlink()


def _delete_expired(folder: Path) -> None:
    last_day = pruning.uptime_ago(timedelta(days=days_kept()))
    for kind in (DAILY, BEFORE_UPGRADE):
        for backup in folder.glob(f"{kind}-{ANY_DAY}-*.sqlite3"):
            if backup.name.removeprefix(f"{kind}-")[:10] <= last_day.isoformat():
                backup.unlink()


@receiver(upkeep_due)
def on_upkeep(**kwargs: Any) -> None:
    if not (settings.TAPA_BACKUPS or (settings.TAPA_DATA_DIR / BACKUPS).exists()):
        return
    try:
        with _folder() as folder:
            _delete_expired(folder)
            if settings.TAPA_BACKUPS:
                _take_daily(folder)
    except (BackupError, OSError, sqlite3.Error) as error:
        logger.error("Today's backup failed. %s", error)
