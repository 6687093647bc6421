"""What a packed log weighs, what each use of fast_queries.py gains, and how long a large sign-in locks.

python -m benchmarks.play                                       on SQLite
python -m benchmarks.rigs.postgres python -m benchmarks.play    on PostgreSQL

Requests go through all of Django, without a web server, and are timed in this process's CPU time.
"""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import cycle
from random import Random
from statistics import median
from typing import Any
from unittest.mock import patch

import django
from django.db import connection, transaction
from django.test import Client, override_settings

from .rigs import history, stock
from .rigs.client import stroke
from .rigs.report import Report

ROUNDS, REPEATS = 12, 25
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


def gain(request: Callable[[], object], plain: dict[str, Callable[..., object]]) -> tuple[float, float]:
    """Milliseconds as it is, and with the functions in `plain` replaced, taken in turns."""
    times: tuple[list[float], list[float]] = [], []
    for number in range(2 * ROUNDS):
        with ExitStack() as stack:
            for name, function in plain.items() if number % 2 else ():
                stack.enter_context(patch(name, function))
            start = time.process_time()
            for _ in range(REPEATS):
                request()
            times[number % 2].append((time.process_time() - start) * 1000 / REPEATS)
    return median(times[0]), median(times[1])


def measure_queries(report: Report) -> None:
    from leaderboard.models import Total
    from puzzles_app import days
    from puzzles_app.models import Attempt, Player, Puzzle, Stroke
    from puzzles_app.play.progress import Progress

    client, puzzle = Client(), Puzzle.objects.get(date=days.today(), level="medium")
    state, states = post(client, "", puzzle=puzzle.slug), cycle(["white", "grey"])

    def save() -> None:
        sent = stroke(**{next(states): [min(puzzle.wall)]})
        clock = {"window": "w", "now": state["now"], "shown": [[state["now"] - 1, state["now"]]]}
        state.update(post(client, f"{state['attempt']}/", base=state["count"], strokes=[sent], **clock))

    def fetch(player: Any, pk: int) -> Any:
        return player.attempts.select_related("puzzle").get(pk=pk)

    def between(player: Any, first: Any, last: Any) -> Any:
        rows = player.attempts.filter(puzzle__date__range=(first, last), stroke_count__gt=0)
        return dict.fromkeys(rows.values_list("puzzle__date", "puzzle__level"), Progress.BEGUN)

    def top_ten(month: Any) -> Any:
        best = Total.objects.filter(month=month, level="").order_by("-points", "player")
        return tuple(best.values_list("name", "points")[:10])

    def latest(player: Any, puzzle: Any, status: str) -> Attempt | None:
        return puzzle.attempts.filter(player=player, status=status).order_by("finished_at").last()  # type: ignore[no-any-return]

    find = {"puzzles_app.play.players.find": lambda request: Player.objects.get(pk=request.session["guest"])}
    in_save = find | {
        "puzzles_app.play.attempts.fetch": fetch,
        "puzzles_app.fast_queries.lock": lambda one: list(
            Player.objects.filter(pk=one.pk).select_for_update()
        ),
        "puzzles_app.fast_queries.insert": Stroke.objects.bulk_create,
        "puzzles_app.fast_queries.update": lambda one, names: one.save(update_fields=names),
    }
    easy = Puzzle.objects.get(date=days.today(), level="easy").slug
    cases: dict[str, tuple[Callable[[], object], Any]] = {
        "a save: all of its queries": (save, in_save),
        "a save: the player alone": (save, find),
        "the play page: the top ten": (
            lambda: client.get("/"),
            {"leaderboard.boards.rankings.top_ten": top_ten},
        ),
        "the play page: their progress": (
            lambda: client.get("/"),
            {"puzzles_app.play.progress.between": between},
        ),
        "opening: the attempts": (
            lambda: post(client, "", puzzle=easy),
            {"puzzles_app.play.attempts._latest": latest},
        ),
    }
    report.heading(f"CPU ms on {connection.vendor} with fast_queries.py, and with the ORM")
    with (
        override_settings(TAPA_SERVING=True),
        patch("puzzles_app.web.limits.count_save", lambda *_: None),
    ):
        for name, (request, plain) in cases.items():
            fast, slow = gain(request, plain)
            saved = 1 - fast / slow
            report.check(name, f"{fast:.2f}, {slow:.2f}: {saved:.0%}", "15% or more", saved >= 0.15)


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
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="tapa_site.settings", TAPA_DATA_DIR=folder)
        os.environ.update(TAPA_HOSTS="testserver", TAPA_ARCHIVE_START="2020-01-01")
        django.setup()
        stock.fill(1)
        with override_settings(TAPA_HAS_PUBLISHER=True):
            measure_logs(report)
            measure_queries(report)
            measure_sign_in(report)
    report.end()


if __name__ == "__main__":
    main()
