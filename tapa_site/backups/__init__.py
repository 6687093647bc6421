"""Backups. Whichever database the site runs on, a backup is one SQLite file, and restores into either."""

from .files import BackupError
from .taking import database_name, restore, take

__all__ = ["BackupError", "database_name", "restore", "take"]
