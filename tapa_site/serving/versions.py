"""Data that a later version has migrated. This one would misread it, so it is refused."""

from collections.abc import Iterable
from functools import cache

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from .data_folder import BACKUPS

Migration = tuple[str, str]  # its app and its name


@cache
def _known() -> frozenset[Migration]:
    return frozenset(MigrationLoader(None).disk_migrations)


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def unknown(migrations: Iterable[Migration]) -> str:
    """The name of one that this version does not have, if there is any."""
    return min((".".join(each) for each in set(migrations) - _known()), default="")


def refuse_later_data() -> None:
    if name := unknown(applied()):
        raise CommandError(
            f"The database comes from a later version of Tapa, with the migration {name}. Install that "
            "version again. Or give up the play since the upgrade, with `tapa restore --replace FILE` on "
            f"the before-upgrade backup in {settings.TAPA_DATA_DIR / BACKUPS}."
        )
