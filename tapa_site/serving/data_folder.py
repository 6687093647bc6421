"""The data folder. Its files are private even where the host made a folder that others can enter."""

import fcntl
import os
import secrets
from contextlib import suppress
from pathlib import Path

BACKUPS = "backups"
KEY_FILE = "secret_key"
SQLITE_FILE = "tapa.sqlite3"


def made(folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def keep_private(folder: Path) -> None:
    """Close the files that are there, and all that this process makes. The folder may be more than ours."""
    os.umask(0o077)
    for path in [*folder.glob(f"*{SQLITE_FILE}*"), folder / KEY_FILE]:
        with suppress(OSError):  # gone, or on a file system that has no modes
            path.chmod(path.stat().st_mode & 0o700)


def put_in_place(draft: Path, target: Path) -> None:
    """Rename a finished file. After a power cut, `target` is the whole of it or what it was before."""
    _sync(draft)
    draft.replace(target)
    with suppress(OSError):  # not every file system can sync a folder
        _sync(target.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_key(folder: Path, key: str) -> None:
    draft = folder / f"{KEY_FILE}.{os.getpid()}"
    draft.touch(0o600)
    draft.write_text(key)
    put_in_place(draft, folder / KEY_FILE)


def generate_key(folder: Path) -> None:
    """Unless there is one. Processes that start together agree on it."""
    if (folder / KEY_FILE).exists():
        return
    with (made(folder) / "key.lock").open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / KEY_FILE).exists():
            write_key(folder, secrets.token_urlsafe(50))
