"""Taking a backup, and putting one back."""

import os
import shutil
import sqlite3
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from puzzles_app.models import Player

from ..models import SigningKey
from ..serving import data_folder, signing_key, startup, versions
from . import files, tables
from .files import BackupError


def _own_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def database_name() -> str:
    name = str(connection.settings_dict["NAME"])
    return name if connection.vendor == "sqlite" else f"the PostgreSQL database {name}"


def take(target: Path | BinaryIO, progress: tables.Progress) -> None:
    if isinstance(target, Path):
        _require_replaceable(target)
        if target.resolve().is_relative_to(settings.TAPA_DATA_DIR):
            progress(
                f"Warning: {target} is in the data folder, and would be lost with it. Copy it elsewhere."
            )
    with files.scratch(target if isinstance(target, Path) else None) as draft:
        copy_to(draft, progress)
        if isinstance(target, Path):
            data_folder.put_in_place(draft, target)
        else:
            with draft.open("rb") as made:
                shutil.copyfileobj(made, target)


def copy_to(draft: Path, progress: tables.Progress) -> None:
    """Make a new file a backup."""
    draft.touch(0o600)
    if connection.vendor == "postgresql":
        _prepare()
        source = connections[DEFAULT_DB_ALIAS]
        with files.opened(draft) as backup:
            tables.create_like(source, backup)
        # Anew, as making tables turns the checks of foreign keys on.
        with files.opened(draft) as backup:
            tables.copy(source, backup, progress)
    else:
        if not files.is_full(data_folder.made(settings.TAPA_DATA_DIR)):  # Django's connection needs room
            _prepare()
        files.snapshot(_own_file(), draft)
    files.seal(draft)


def _prepare() -> None:
    versions.refuse_later_data()
    if not versions.applied():
        raise BackupError("This database is empty. Check DATABASE_URL and TAPA_DATA_DIR.")
    # A first start that was cut short may not have come so far.
    if SigningKey._meta.db_table in connection.introspection.table_names():
        signing_key.share()


def _require_replaceable(target: Path) -> None:
    if not target.parent.is_dir():
        raise BackupError(f"There is no folder {target.parent}.")
    if not target.exists():
        return
    if connection.vendor == "sqlite" and target.resolve() == _own_file().resolve():
        raise BackupError(f"{target} is the site's own database. Name another file.")
    if not target.is_file() or (target.stat().st_size and not files.is_sqlite(target)):
        raise BackupError(f"{target} exists and is not a backup. Name another file.")


def restore(source: Path | BinaryIO, progress: tables.Progress, *, replace: bool) -> None:
    if startup.is_being_served():
        raise BackupError("The site is running on this database. Stop it first.")
    folder = settings.TAPA_DATA_DIR
    if folder.exists() and os.geteuid() == 0 != folder.stat().st_uid:
        raise BackupError(f"Restore as the user who owns {folder}. The site could not read root's files.")
    with files.scratch() as draft:
        _fetch(source, draft)
        is_damaged = connection.vendor == "sqlite" and files.is_damaged(_own_file())
        if not replace and is_damaged:
            raise BackupError(f"{_own_file()} is damaged. Add --replace to put the backup in its place.")
        if not replace and _has_players():
            raise BackupError("This database has players. Add --replace to put the backup in their place.")
        if not replace:
            versions.refuse_later_data()
        files.migrate(draft)
        if connection.vendor == "sqlite":
            connection.close()
            if is_damaged:
                progress(f"The damaged database is kept as {files.set_aside(_own_file())}")
            files.snapshot(draft, _own_file())
        else:
            _replace_postgresql(draft, progress)
            connection.cursor().execute("ANALYZE")
    signing_key.share()


@transaction.atomic
def _replace_postgresql(draft: Path, progress: tables.Progress) -> None:
    own, applied = connections[DEFAULT_DB_ALIAS], versions.applied()
    # A later version's tables cannot be migrated back. Another program's are left, and refused below.
    if versions.unknown(applied) and ("puzzles_app", "0001_initial") in applied:
        progress(f"The later version's tables are kept in the schema {tables.set_aside(own)}.")
    # All the migrations share this transaction, and a table with a check still to come cannot be altered.
    own.cursor().execute("SET CONSTRAINTS ALL IMMEDIATE")
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True, no_backup=True)
    own.check_constraints()  # it also defers them again
    with files.opened(draft) as backup:
        tables.copy(backup, own, progress)


def _fetch(source: Path | BinaryIO, draft: Path) -> None:
    if not isinstance(source, Path):
        with draft.open("wb") as file:
            shutil.copyfileobj(source, file)
    if not files.is_sqlite(source if isinstance(source, Path) else draft):
        raise BackupError("That is not a backup. A backup is the SQLite file that `tapa backup` writes.")
    try:
        if isinstance(source, Path):
            files.snapshot(source, draft)
        files.vet(draft)
    except sqlite3.DatabaseError as error:
        raise BackupError(f"The backup is damaged or cut short: {error}.") from None


def _has_players() -> bool:
    present = connection.introspection.table_names()
    return any(
        model._meta.db_table in present and model._default_manager.exists()
        for model in (Player, get_user_model())
    )
