"""SQLite files that are not the site's own database."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper

from ..serving import data_folder, versions

ALIAS = "backup"
LITTLE_ROOM = 64 * 1024


class BackupError(CommandError):
    """Says what is wrong, and what to do about it."""


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def is_full(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < LITTLE_ROOM


def is_damaged(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with closing(sqlite3.connect(path, timeout=20)) as database:
            return bool(database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return True
        raise


def set_aside(path: Path) -> Path:
    """Rename a database, with the files that SQLite keeps beside it."""
    kept = path.with_name(f"damaged-{time.strftime('%Y%m%d-%H%M%S')}-{path.name}")
    for ending in ("-wal", "-shm", "-journal", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{kept}{ending}")
    return kept


@contextmanager
def scratch(beside: Path | None = None) -> Iterator[Path]:
    """The path of a database that is deleted afterwards: beside a file, or else where there is most room."""
    folder = beside.parent if beside else _roomiest()
    with tempfile.TemporaryDirectory(prefix="backup-", dir=folder) as made:
        try:
            yield Path(made) / data_folder.SQLITE_FILE
        except (OSError, sqlite3.Error, DatabaseError, BackupError):
            if is_full(folder) or "disk is full" in str(sys.exception()):
                raise BackupError(f"There is no room in {folder} for a copy of the database.") from None
            raise


def _roomiest() -> Path:
    folders = [data_folder.made(settings.TAPA_DATA_DIR)]
    with suppress(OSError):
        folders.append(Path(tempfile.gettempdir()))
    return max(folders, key=lambda folder: shutil.disk_usage(folder).free)


def snapshot(source: Path, target: Path) -> None:
    """Copy a database as it stood at one moment, even while it is in use."""
    with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as reader:
        try:
            reader.execute("PRAGMA schema_version")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_IOERR:
                raise
            return _copy_files(source, target)
        with closing(sqlite3.connect(target, timeout=20)) as writer:
            reader.backup(writer)


def _copy_files(source: Path, target: Path) -> None:
    """For a disk too full for the index that SQLite's readers share. Nobody can write then either."""
    before = source.stat().st_mtime_ns
    for ending in ("", "-wal"):
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{source}{ending}", f"{target}{ending}")
    if source.stat().st_mtime_ns != before:
        raise BackupError("The database changed while it was copied. Try again.")


def seal(path: Path) -> None:
    """Make the file whole by itself, with no write-ahead log beside it."""
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode=DELETE")


def vet(path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise BackupError(f"The backup is damaged: {' '.join(verdict.split())}")
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if not {"django_migrations", "puzzles_app_puzzle"} <= tables:
            raise BackupError("That is an SQLite database, but not one of this site's.")
        applied = set(database.execute("SELECT app, name FROM django_migrations"))
    if name := versions.unknown(applied):
        raise BackupError(
            f"The backup comes from a later version of Tapa, with the migration {name}. "
            "Install that version first, or restore a backup from before the upgrade."
        )


def migrate(path: Path) -> None:
    """Bring a `scratch` database up to date. In a process of its own, no migration can touch the site's."""
    own = {
        "TAPA_DATA_DIR": str(path.parent),
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "tapa_site.settings",
    }
    done = subprocess.run(
        [sys.executable, "-P", "-m", "tapa_site", "migrate", "--no-input", "--no-backup", "--skip-checks"],
        env=os.environ | own,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise BackupError(f"The backup's tables could not be brought up to date:\n{done.stderr}")


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """The file as a second database of Django's."""
    # Its rows have passed PostgreSQL's checks, and it is thrown away unless it is whole.
    pragmas = ("journal_mode=MEMORY", "synchronous=OFF", "foreign_keys=OFF", "ignore_check_constraints=ON")
    options = {"init_command": "; ".join(f"PRAGMA {pragma}" for pragma in pragmas)}
    config = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}}
    connections[ALIAS] = DatabaseWrapper(connections.configure_settings(config)["default"], ALIAS)
    try:
        yield connections[ALIAS]
    finally:
        connections[ALIAS].close()
        del connections[ALIAS]
