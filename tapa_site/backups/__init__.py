"""Backups. Whichever database the site runs on, a backup is one SQLite file, and restores into either."""
