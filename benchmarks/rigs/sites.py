"""A stocked site to measure: this checkout's, or another's, to compare two versions."""

import argparse
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import quantiles

from .postgres import Postgres
from .report import Report
from .server import TAPA, Server

DATABASES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}


def parser(description: str | None) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description)
    made.add_argument("--database", choices=list(DATABASES), help="default: both")
    made.add_argument("--checkout", type=Path, help="measure another checkout, which has its own .venv")
    return made


@contextmanager
def site(report: Report, options: argparse.Namespace, database: str, **settings: str) -> Iterator[Server]:
    """Not yet stocked or started. It takes each visitor's address from X-Forwarded-For."""
    with ExitStack() as stack:
        if database == "postgresql":
            settings["DATABASE_URL"] = stack.enter_context(Postgres()).url
        server = Server(
            Path(stack.enter_context(tempfile.TemporaryDirectory())), 0, TAPA, TAPA_PROXIES="1", **settings
        )
        if options.checkout:
            server.checkout = options.checkout
            server.command = (str(options.checkout / ".venv/bin/python"), "-m", "tapa_site")
        report.heading(DATABASES[database])
        yield server


def databases(options: argparse.Namespace) -> list[str]:
    return [options.database] if options.database else list(DATABASES)


def add_history(server: Server, *arguments: object) -> list[str]:
    """Run the site's own history.py."""
    command = [
        server.command[0],
        "-P",
        str(server.checkout / "benchmarks/rigs/history.py"),
        *map(str, arguments),
    ]
    return subprocess.check_output(command, env=server.environment, text=True).split()


def p95(seconds: list[float]) -> float:
    """In milliseconds."""
    return 1000 * (quantiles(seconds, n=20, method="inclusive")[-1] if len(seconds) > 1 else seconds[0])
