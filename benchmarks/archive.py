"""A first start, and then a visitor who opens old days that nobody has opened before."""

import argparse
import os
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from puzzles_app.engine.levels import DAILY_LEVELS, Level
from puzzles_app.engine.variations import RULES

from .rigs.client import Client
from .rigs.report import Report
from .rigs.server import Server, today

DAYS = 10
SECONDS_APART = 20
IDLE_SECONDS = 5


def worker_seconds(server: Server) -> float:
    """The CPU time of the process that makes the puzzles, as Linux counts it."""
    pids = [pid for pid, command in server.processes().items() if "publish" in command]
    stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
    return sum(int(fields[11]) + int(fields[12]) for fields in stats) / os.sysconf("SC_CLK_TCK")


def until_idle(server: Server) -> float:
    """Returns the worker's CPU time, once it has stopped growing."""
    before, now = -1.0, 0.0
    while now - before > 0.05 * IDLE_SECONDS or not server.rows(
        "SELECT 1 FROM puzzles_app_puzzle WHERE week IS NOT NULL"
    ):
        time.sleep(IDLE_SECONDS)
        before, now = now, worker_seconds(server)
    return now


def open_old_days(report: Report, server: Server) -> None:
    """Days in a row are the hardest case, as each rules out a layout and an idea for the next."""
    client, statuses, slowest = Client(server.port), [], 0.0
    for number in range(DAYS):
        time.sleep(SECONDS_APART if number else 0)
        for level in DAILY_LEVELS:
            start = time.monotonic()
            statuses.append(client.get(f"/play/{level}/{today() - timedelta(100 + number)}/").status)
            slowest = max(slowest, time.monotonic() - start)
    waits = len(statuses) - statuses.count(200)
    report.check(f"waiting pages among {len(statuses)} puzzles", waits, "none", not waits)
    report.figure("the slowest page", f"{slowest * 1000:.0f} ms")


def until_every_card(report: Report, server: Server, started: float) -> None:
    """A variation's card has a button for each of three levels."""
    today_, practice = f"date = '{today()}'", "kind = 'practice' AND size = ''"
    cards = {
        "today's five": (f"SELECT level FROM puzzles_app_puzzle WHERE {today_}", len(DAILY_LEVELS)),
        "the specials": ("SELECT DISTINCT special FROM puzzles_app_puzzle WHERE week IS NOT NULL", 4),
        "practice, each level": (
            f"SELECT DISTINCT level FROM puzzles_app_puzzle WHERE {practice} AND rules = 'classic'",
            len(Level),
        ),
        "practice, each variation": (
            f"SELECT DISTINCT rules FROM puzzles_app_puzzle WHERE {practice}",
            len(RULES),
        ),
    }
    while cards:
        time.sleep(0.5)
        for name in [name for name, (query, count) in cards.items() if len(server.rows(query)) == count]:
            seconds = time.monotonic() - started
            report.check(f"{name}: all there after", f"{seconds:.0f} s", "within 60 s", seconds <= 60)
            del cards[name]


def first_start(report: Report, server: Server, started: float) -> None:
    report.heading("A first start")
    until_every_card(report, server, started)
    report.figure("the worker's CPU time until it is idle", f"{until_idle(server):.0f} s")
    for kind, count in server.rows("SELECT kind, count(*) FROM puzzles_app_puzzle GROUP BY kind"):
        report.figure(f"puzzles made: {kind}", count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stocked", action="store_true", help="skip the first start: use ready-made puzzles")
    is_stocked, report = parser.parse_args().stocked, Report()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), TAPA_ARCHIVE_START=str(today() - timedelta(365)))
        if is_stocked:
            server.stock()
        started = time.monotonic()
        with server:
            if not is_stocked:
                first_start(report, server, started)
            report.heading(f"{DAYS} unmade days in a row, {SECONDS_APART} s apart, all five levels of each")
            before = worker_seconds(server)
            open_old_days(report, server)
            report.figure("the worker's CPU time meanwhile", f"{worker_seconds(server) - before:.0f} s")
    report.end()


if __name__ == "__main__":
    main()
