"""A throwaway PostgreSQL. `python -m benchmarks.rigs.postgres COMMAND...` runs a command against one."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self


def programs() -> Path | None:
    """The folder that holds PostgreSQL's server programs, if they are installed."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Postgres:
    def __init__(self, *settings: str) -> None:
        """`settings` are server settings, such as "fsync=off"."""
        self.settings = settings
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="tapa-postgres-"))
        self.url = f"postgres://tapa@127.0.0.1:{self.port}/postgres"

    def __enter__(self) -> Self:
        if os.geteuid() == 0:
            shutil.chown(self.folder, "postgres")
        self._run(
            "initdb", "-D", "data", "-U", "tapa", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        if (self.folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        settings = [
            f"port={self.port}",
            "listen_addresses=127.0.0.1",
            "unix_socket_directories=",
            *self.settings,
        ]
        self._run(
            "pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", " ".join(f"-c {s}" for s in settings)
        )

    def stop(self) -> None:
        """Stop as a crash would, without a checkpoint."""
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate")

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """As under `docker pause`: its connections stand, and nothing answers."""
        first = (self.folder / "data/postmaster.pid").read_text().split()[0]
        os.kill(int(first), signal.SIGSTOP)
        others = subprocess.check_output(["pgrep", "-P", first], text=True).split()
        try:
            for process in others:
                os.kill(int(process), signal.SIGSTOP)
            yield
        finally:
            for process in [*others, first]:
                os.kill(int(process), signal.SIGCONT)

    def create_database(self, name: str) -> str:
        """Make an empty database and return its URL."""
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "tapa", name)
        return f"postgres://tapa@127.0.0.1:{self.port}/{name}"

    def _run(self, program: str, *arguments: str) -> None:
        folder = programs()
        if folder is None:
            raise RuntimeError("PostgreSQL's server programs are not installed.")
        # PostgreSQL refuses to run as root.
        user = "postgres" if os.geteuid() == 0 else None
        subprocess.run(
            [folder / program, *arguments], cwd=self.folder, user=user, check=True, stdout=subprocess.DEVNULL
        )


if __name__ == "__main__":
    with Postgres("fsync=off") as database:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": database.url}))
