"""Time the boards with 100,000 players and 2,000,000 attempts, beside a tenth of that.

python -m benchmarks.boards [--database sqlite] [--players N]

Each figure is the median wall time of a request through all of Django, without a web server.
"""

import argparse
import itertools
import multiprocessing
import os
import secrets
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

import django
import time_machine
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from .rigs.client import stroke
from .rigs.postgres import Postgres
from .rigs.report import Report
from .rigs.server import today
from .rigs.sites import DATABASES

ROUNDS, WARM_UP, REPEATS = 4, 2, 6
# These must be under 50 ms. The others must be under 25 ms, or at most twice as slow as with a tenth.
UNDER_50 = ("Club", "Profile", "Ratings", "Times", "Today")

# Given a chance to prepare, untimed, a step returns what is to be timed.
Step = Callable[[], Callable[[], object]]


def use(database: str) -> None:
    connection.close()
    is_a_file = connection.vendor == "sqlite"
    connection.settings_dict["NAME"] = settings.TAPA_DATA_DIR / database if is_a_file else database


def cpu_seconds() -> float:
    """Of this process and, on Linux, of the server process at the other end of its connection."""
    if connection.vendor == "sqlite":
        return time.process_time()
    record = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat")
    return time.process_time() + (int(record.read_text().split()[0]) / 1e9 if record.exists() else 0)


def signed_in(player: int) -> Client:
    from tapa_site.accounts.models import User

    client = Client()
    client.force_login(User.objects.get(player=player))
    return client


def get(client: Client, path: str, showing: str) -> None:
    response = client.get(path)
    assert response.status_code == 200 and showing in response.text, path


def post(client: Client, path: str, **body: object) -> Any:
    response = client.post(path, body, "application/json")
    assert response.status_code == 200, response.text
    return response.json()


def steps() -> dict[str, Step]:
    from leaderboard.models import Club, Leaderboard, Total
    from puzzles_app.models import Attempt, Puzzle

    board = Total.objects.filter(**Leaderboard()._asdict()).order_by("points")
    players = board.count()
    # The worst cases: one low among the crowd, one with the longest history, one with a place in most months.
    low, devoted = signed_in(board[players // 10].player_id), signed_in(1)
    middling = board[players * 3 // 4]
    finisher = signed_in(middling.player_id)
    unsolved = iter(Puzzle.objects.exclude(attempts__player=middling.player_id).order_by("-date")[:100])

    def page(client: Client, path: str, showing: str) -> Step:
        return lambda: partial(get, client, path, showing)

    def finish() -> Callable[[], object]:
        puzzle = next(unsolved)
        attempt = post(finisher, "/api/attempts/", puzzle=puzzle.slug)["attempt"]
        Attempt.objects.filter(pk=attempt).update(ms=200_000)
        strokes = [stroke(black=sorted(puzzle.wall))]
        return lambda: post(finisher, f"/api/attempts/{attempt}/", base=0, strokes=strokes)["result"]["score"]

    def panel(client: Client, player: int) -> Step:
        attempt = Attempt.objects.filter(player=player).latest("finished_at", "pk")
        return page(client, f"/leaderboard/finish/?attempt={attempt.pk}", "data-rank")

    shared = Attempt.objects.get(player=1, puzzle__date=today(), puzzle__level="medium")
    club = Club.objects.get().get_absolute_url()
    times, own = f"/times/medium/{today()}/", 'id="you"'
    return {
        "This month's first page": page(Client(), "/leaderboard/", "<table"),
        "All time, first page": page(Client(), "/leaderboard/all-time/", "<table"),
        "All time, middle page with own rank": page(
            low, f"/leaderboard/all-time/?page={players // 100}", own
        ),
        "All time, last page with own rank": page(low, "/leaderboard/all-time/?page=999999", own),
        "Archive": page(devoted, "/archive/", "solved"),
        "Club of the 200 busiest players": page(devoted, club, "200 members"),
        "Club's whole month": page(devoted, f"{club}months/{today():%Y-%m}/", "<table"),
        "Club's times in the finish panel": page(
            devoted, f"/leaderboard/finish/?attempt={shared.pk}", "Friends"
        ),
        "Finish": finish,
        "Finish panel": panel(finisher, middling.player_id),
        "Play page": page(low, "/", "Top ten"),
        "Profile of a middling player": page(low, f"/profile/@{middling.name}/", "Monthly places"),
        "Profile with 1,750 solves": page(devoted, "/profile/", "Monthly places"),
        "Ratings, first page": page(devoted, "/leaderboard/ratings/", "Your rating"),
        "Today's five together": page(devoted, "/leaderboard/today/", own),
        "Times of a fifth of the players, first page": page(devoted, times, "Watch"),
        "Times of a fifth of the players, last page": page(devoted, f"{times}?page=999999", "Watch"),
    }


def measure(report: Report) -> None:
    """The databases take turns, so that a busy spell on the machine slows both."""
    plans: dict[str, dict[str, Step]] = {}
    for database in ("tenth", "whole"):
        use(database)
        plans[database] = steps()
    samples: dict[tuple[str, str], list[float]] = defaultdict(list)
    cpu: dict[tuple[str, str], list[float]] = defaultdict(list)
    queries: dict[tuple[str, str], int] = defaultdict(int)
    for _ in range(ROUNDS):
        for database, plan in plans.items():
            use(database)
            for name, step in plan.items():
                for _ in range(WARM_UP):
                    request = step()
                    with CaptureQueriesContext(connection) as captured:
                        request()
                    queries[database, name] = max(queries[database, name], len(captured))
                for _ in range(REPEATS):
                    request, start, spent = step(), time.perf_counter(), cpu_seconds()
                    request()
                    samples[database, name].append(1000 * (time.perf_counter() - start))
                    cpu[database, name].append(1000 * (cpu_seconds() - spent))

    report.heading("Milliseconds with a tenth of the data, and with all of it")
    for name in plans["whole"]:
        tenth, whole = (statistics.median(samples[database, name]) for database in plans)
        figure = f"{tenth:.1f}, {whole:.1f}"
        if name.startswith(UNDER_50):
            report.check(name, figure, "< 50", whole < 50)
        else:
            report.check(name, figure, "2x, or < 25", whole <= 2 * tenth or whole < 25)
    report.heading("Milliseconds of CPU, likewise; far less than the above if the machine was busy")
    for name in plans["whole"]:
        report.figure(name, ", ".join(f"{statistics.median(cpu[database, name]):.1f}" for database in plans))
    report.heading("Queries, likewise")
    for name in plans["whole"]:
        few, many = (queries[database, name] for database in plans)
        report.check(name, f"{few}, {many}", "the same", few == many)


def rate_tomorrow(cpu: Any) -> None:
    """As the publisher does after midnight, when today's crowded Medium is among the puzzles."""
    from leaderboard.ratings import update

    os.nice(10)
    connection.ensure_connection()
    spent = cpu_seconds()
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        assert update.catch_up() == 3
    cpu.value = cpu_seconds() - spent


def measure_ratings(report: Report) -> None:
    from puzzles_app.models import Puzzle

    use("whole")
    client, puzzle = signed_in(2), Puzzle.objects.earliest("date")
    attempt = post(client, "/api/attempts/", puzzle=puzzle.slug, again=True)["attempt"]
    bases = itertools.count()

    def save() -> float:
        time.sleep(0.05)
        start = time.perf_counter()
        post(
            client, f"/api/attempts/{attempt}/", base=next(bases), strokes=[stroke(white=[min(puzzle.wall)])]
        )
        return 1000 * (time.perf_counter() - start)

    before = [save() for _ in range(100)]
    connection.close()
    forking = multiprocessing.get_context("fork")
    cpu, start, during = forking.Value("d"), time.perf_counter(), []
    rater = forking.Process(target=rate_tomorrow, args=[cpu])
    rater.start()
    while rater.is_alive():
        during.append(save())
    seconds = time.perf_counter() - start
    report.heading("A day's ratings, while someone plays")
    report.check("Seconds", f"{seconds:.1f}", "< 60", seconds < 60 and rater.exitcode == 0)
    report.figure("Seconds of CPU", f"{cpu.value:.1f}")
    calm, busy = (statistics.quantiles(saves, n=20)[-1] for saves in (before, during))
    report.check(
        "A save's p95 in ms, before and during",
        f"{calm:.1f}, {busy:.1f}",
        "2x, or < 25",
        busy <= 2 * calm or busy < 25,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000, help="at least 2,000; each has 20 attempts")
    parser.add_argument("--database", choices=list(DATABASES), default="postgresql")
    options = parser.parse_args()
    players = max(2000, options.players)
    report = Report()
    with ExitStack() as stack:
        os.environ.pop("DATABASE_URL", None)
        if options.database == "postgresql":
            postgres = stack.enter_context(Postgres("max_wal_size=8GB"))
            postgres.create_database("tenth")
            os.environ["DATABASE_URL"] = postgres.create_database("whole")
        os.environ.update(
            DJANGO_SETTINGS_MODULE="tapa_site.settings",
            SECRET_KEY=secrets.token_urlsafe(50),
            TAPA_DATA_DIR=stack.enter_context(tempfile.TemporaryDirectory()),
            TAPA_TIME_ZONE="UTC",
            TAPA_ARCHIVE_START=str(today() - timedelta(days=364)),
        )
        django.setup()
        from leaderboard.boards import totals

        from .rigs import seed_players

        for database, size in (("tenth", players // 10), ("whole", players)):
            report.heading(f"Storing {size:,} players and {20 * size:,} attempts")
            use(database)
            call_command("migrate", verbosity=0)
            start = time.perf_counter()
            seed_players.fill(size, 20 * size)
            report.figure("Seconds", f"{time.perf_counter() - start:.0f}")
        measure(report)
        measure_ratings(report)
        use("tenth")
        report.confirm("The tenth passes `tapa totals` afterwards", not any(totals.audit(mend=False)))
        connection.close()
    report.end()


if __name__ == "__main__":
    main()
