"""Backups. Whichever database the site runs on, a backup is one SQLite file, and restores into either."""

from .files import BackupError
from .taking import restore, take

__all__ = ["BackupError", "restore", "take"]
