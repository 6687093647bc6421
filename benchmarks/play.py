"""What opening, saving and finishing cost, what a packed log weighs, and how long a large sign-in locks.

python -m benchmarks.play                                       on SQLite
python -m benchmarks.rigs.postgres python -m benchmarks.play    on PostgreSQL

Requests go through all of Django, without a web server, and are timed in this process's CPU time.
"""

import argparse
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import Any
from unittest.mock import patch

import django
from django.conf import settings
from django.db import connection, transaction
from django.test import Client, override_settings

# By their full names, so that --checkout finds its own.
from benchmarks.rigs import history, stock
from benchmarks.rigs.client import stroke
from benchmarks.rigs.report import Report

SOLVES = 1750


def post(client: Client, path: str, **body: Any) -> Any:
    reply = client.post(f"/api/attempts/{path}", body, "application/json")
    assert reply.status_code == 200, reply.content
    return reply.json()


def careful_solve(puzzle: Any, random: Random) -> Iterator[dict[str, Any]]:
    """Every cell by itself, a white one in two taps, with one slip in ten, near to the last and unevenly."""
    cells = [cell for cell, clue in enumerate(puzzle.grid.clues) if not clue]
    cells.sort(key=lambda cell: cell + random.gauss(0, 2 * puzzle.width))
    last = next(cell for cell in reversed(cells) if cell in puzzle.wall)
    at = 0
    for cell in [*(cell for cell in cells if cell != last), last]:
        slip = [("mark", "white"), ("undo", "grey")] if random.random() < 0.1 else []
        taps = [("mark", "black")] + [("mark", "white")] * (cell not in puzzle.wall)
        for kind, state in slip + taps:
            at += round(random.lognormvariate(7.2, 1.1))
            yield stroke(**{state: [cell]}) | {"kind": kind, "at": at}


def measure_logs(report: Report) -> None:
    from puzzles_app.engine.levels import DAILY_LEVELS
    from puzzles_app.models import Attempt, Puzzle

    report.heading(f"A finished attempt's log on {connection.vendor}: the median and the largest of 20")
    size = "pg_column_size(packed_log)" if connection.vendor == "postgresql" else "length(packed_log)"
    for level in DAILY_LEVELS:
        client, random, sizes, counts = Client(), Random(0), [], []
        for puzzle in Puzzle.objects.filter(level=level).exclude(date=None).order_by("date")[:20]:
            strokes = list(careful_solve(puzzle, random))
            attempt = post(client, "", puzzle=puzzle.slug)["attempt"]
            assert post(client, f"{attempt}/", base=0, strokes=strokes)["result"]
            assert [entry.at for entry in Attempt.objects.get(pk=attempt).log()] == [s["at"] for s in strokes]
            with connection.cursor() as cursor:
                cursor.execute(f"SELECT {size} FROM puzzles_app_attempt WHERE id = %s", [attempt])
                sizes.append(cursor.fetchone()[0])
            counts.append(len(strokes))
        name = f"{level.label}, {median(counts):.0f} and {max(counts)} strokes"
        report.check(name, f"{median(sizes):.0f}, {max(sizes)} B", "at most 1 kB", max(sizes) <= 1000)


def solve(client: Client, puzzle: Any) -> Iterator[tuple[str, Callable[[], None]]]:
    """The requests of a page that marks the wall and saves five strokes at a time, each with its kind."""
    state: dict[str, Any] = {}

    def save(cells: list[int]) -> None:
        strokes = [stroke(black=[cell]) for cell in cells]
        clock = {"window": "w", "now": state["now"], "shown": [[state["now"] - 1, state["now"]]]}
        state.update(post(client, f"{state['attempt']}/", base=state["count"], strokes=strokes, **clock))

    yield "open", lambda: state.update(post(client, "", puzzle=puzzle.slug, window="w"))
    wall = sorted(puzzle.wall)
    for start in range(0, len(wall), 5):
        yield "save" if start + 5 < len(wall) else "finish", partial(save, wall[start : start + 5])
    assert state["result"]


def measure_requests(report: Report, session: str) -> None:
    from puzzles_app.models import Puzzle

    report.heading(f"Requests on {connection.vendor}: the median CPU time and queries")
    guest, account = Client(), Client()
    account.cookies[settings.SESSION_COOKIE_NAME] = session
    took, asked, queries = defaultdict(list), defaultdict(list), []

    def note(execute: Callable[..., Any], sql: str, *others: Any) -> Any:
        queries.append(sql)
        return execute(sql, *others)

    for puzzle in Puzzle.objects.filter(level="hard").exclude(date=None).order_by("date")[:20]:
        for who, client in (("a guest", guest), ("an account", account)):
            for kind, request in solve(client, puzzle):
                queries.clear()
                with connection.execute_wrapper(note):
                    start = time.process_time()
                    request()
                    took[f"{kind}, {who}"].append(1000 * (time.process_time() - start))
                asked[f"{kind}, {who}"].append(sum(not sql.startswith("BEGIN") for sql in queries))
    for name, times in took.items():
        report.figure(name, f"{median(times):.2f} ms, {median(asked[name]):.0f} queries")


def measure_sign_in(report: Report) -> None:
    from puzzles_app.models import Player
    from puzzles_app.play import adoption

    report.heading(
        f"Signing in on {connection.vendor}, when guest and account both solved {SOLVES:,} puzzles"
    )
    with (
        transaction.atomic(),
        patch("builtins.print"),
        patch("puzzles_app.models.puzzles.late_rows", lambda grid: []),
    ):
        history.solves(SOLVES)
    account, guest = Player.objects.order_by("-pk")[:2][::-1]
    carry_out, held = adoption._carry_out, []

    def timed(*arguments: Any) -> None:
        start = time.process_time()
        carry_out(*arguments)
        held.append((time.process_time() - start) * 1000)

    start = time.process_time()
    with patch.object(adoption, "_carry_out", timed):
        adoption.adopt(account, guest.pk)
    report.figure("CPU ms in all", f"{(time.process_time() - start) * 1000:.0f}")
    report.check("CPU ms within its transaction", f"{held[0]:.0f}", "under 200", held[0] < 200)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--requests", action="store_true", help="measure only the requests")
    parser.add_argument("--checkout", type=Path, help="measure the requests of this installed version")
    options = parser.parse_args()
    if options.checkout:
        python, folder = str(options.checkout / ".venv/bin/python"), {"PYTHONPATH": str(options.checkout)}
        os.execve(python, [python, "-P", __file__, "--requests"], os.environ | folder)
    report = Report()
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(DJANGO_SETTINGS_MODULE="tapa_site.settings", TAPA_DATA_DIR=data)
        os.environ.update(TAPA_HOSTS="testserver", TAPA_ARCHIVE_START="2020-01-01")
        django.setup()
        (session,) = stock.fill(1)
        with override_settings(TAPA_HAS_PUBLISHER=True, TAPA_SERVING=True, WHITENOISE_AUTOREFRESH=False):
            measure_requests(report, session)
            if not options.requests:
                measure_logs(report)
                measure_sign_in(report)
    report.end()


if __name__ == "__main__":
    main()
