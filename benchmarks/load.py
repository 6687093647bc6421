"""Many players at once. docs/hosts/performance.md gives the method."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from itertools import cycle, product
from statistics import mean, median
from typing import Any

from puzzles_app.engine.levels import DAILY_LEVELS

from .rigs import sites
from .rigs.client import Client, stroke
from .rigs.crowd import ARRIVALS_A_SECOND, Crowd
from .rigs.report import Report
from .rigs.server import Server, today
from .rigs.sites import p95

CRAWLED_A_SECOND = 20
SETTLING_SECONDS = 5


def crawl(port: int, seconds: float) -> Counter[int]:
    """Ask once for each puzzle of days that nobody has asked for, and count the replies by status."""
    client, start = Client(port), time.monotonic()
    statuses: Counter[int] = Counter()
    for place, (back, level) in enumerate(product(range(40, 4000), DAILY_LEVELS)):
        time.sleep(max(0, start + place / CRAWLED_A_SECOND - time.monotonic()))
        if time.monotonic() > start + seconds:
            break
        statuses[client.get(f"/play/{level}/{today() - timedelta(back)}/").status] += 1
    return statuses


def measure_crowd(report: Report, server: Server, sessions: list[str], options: argparse.Namespace) -> None:
    players, seconds = options.players, options.seconds
    with Crowd(server, sessions, players - len(sessions), whole_grid=options.whole_grid) as crowd:
        time.sleep(players / ARRIVALS_A_SECOND + SETTLING_SECONDS)
        start = time.monotonic()
        time.sleep(seconds)
        end = time.monotonic()
        crawled = crawl(server.port, seconds) if options.crawler else Counter()
        # Those whose replies are late must count too.
        time.sleep(2)
        waiting = players - sum(moment > end - 30 for moment in list(crowd.saved_at.values()))
    for kind, timings in crowd.timings.items():
        if took := [took for sent, took in timings if start <= sent < end]:
            report.figure(f"{kind}: p95 of {len(took):,}", f"{p95(took):.1f} ms")
    intervals = [interval for sent, interval in crowd.intervals if start <= sent < end]
    report.figure("mean interval between saves", f"{mean(intervals):.1f} s")
    report.figure("p95 while they arrive", f"{p95(crowd.took(0, start)):.1f} ms")
    alone, target = p95(crowd.took(start, end)), 100 if players <= 300 else 200
    name = f"{players:,} players for {seconds:.0f} s: p95"
    report.check(name, f"{alone:.1f} ms", f"under {target} ms", alone < target)
    if options.crawler:
        beside = p95(crowd.took(end, end + seconds))
        report.figure(f"the same while {crawled.total():,} unmade puzzles are crawled", f"{beside:.1f} ms")
        report.check("with the crawler / without", f"{beside / alone:.2f}", "at most 2", beside <= 2 * alone)
    errors = Counter(crowd.errors + [f"crawler: {status}" for status in crawled.elements() if status > 202])
    report.check("errors", dict(errors) or 0, "0", not errors)
    report.check("players with no save in the last 30 s", waiting, "0", not waiting)
    report.confirm(
        f"the totals check passes, after {len(crowd.scores)} finishes", not server.tapa("totals").returncode
    )


def toggles(server: Server) -> Iterator[dict[str, Any]]:
    """Strokes that never finish the puzzle."""
    cell = server.walls()[f"medium-{today()}"][0]
    return (stroke(**{state: [cell]}) for state in cycle(["black", "white", "grey"]))


def measure_long_log(report: Report, server: Server) -> None:
    client, strokes = Client(server.port), toggles(server)
    took: dict[int, list[float]] = {20: [], 2000: []}
    for _ in range(10):
        states = {}
        for length in took:
            player = Client(server.port)
            state = player.open("medium", today())
            while state["count"] < length - 10:
                batch = min(500, length - 10 - state["count"])
                state = player.save(state, *(next(strokes) for _ in range(batch)))
            player.connection.close()
            states[length] = player.cookies, state
        # Both go down one connection in turn, and so to one worker.
        for _, length in product(range(20), took):
            client.cookies, state = states[length]
            start = time.perf_counter()
            states[length] = client.cookies, client.save(state, next(strokes))
            took[length].append(time.perf_counter() - start)
    early, late = (1000 * median(times) for times in took.values())
    report.figure("a save at stroke 20, and at stroke 2,000", f"{early:.2f}, {late:.2f} ms")
    report.check("stroke 2,000 / stroke 20", f"{late / early:.2f}", "at most 1.2", late <= 1.2 * early)


def main() -> None:
    parser = sites.parser(__doc__)
    parser.add_argument("--players", type=int, default=1500)
    parser.add_argument("--seconds", type=float, default=30, help="measured, once all have arrived")
    parser.add_argument("--whole-grid", action="store_true", help="mark the white cells too")
    parser.add_argument("--crawler", action="store_true", help="then as long again beside a crawler")
    parser.add_argument("--long-log", action="store_true", help="also time a save at stroke 2,000")
    options = parser.parse_args()
    report = Report()
    for database in sites.databases(options):
        with sites.site(
            report, options, database, TAPA_ARCHIVE_START=str(today() - timedelta(4000))
        ) as server:
            sessions = server.stock(options.players // 2)
            with server:
                if options.long_log:
                    measure_long_log(report, server)
                measure_crowd(report, server, sessions, options)
            report.confirm("the log holds no traceback", "Traceback" not in server.output())
    report.end()


if __name__ == "__main__":
    main()
