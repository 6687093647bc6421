"""What other players feel of bursts of heavy work, and how long those who ask for it wait."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import timedelta
from random import Random
from typing import Any

import uvloop

from .load import toggles
from .rigs import sites, stock
from .rigs.client import Client, stroke
from .rigs.crowd import Crowd
from .rigs.report import Report
from .rigs.server import Server, today
from .rigs.visitor import Visitor

PASTES = 30
SIGN_UPS = 40
ROOM = 30
RELOADS = 12
APPS = 500
APP_SECONDS = 20
EMPTY = {"grid": [" ".join("." * 10)] * 10}


def hard_grid(side: int, seed: int) -> str:
    """Clues whose rings do not overlap, so that no clash ends the search early."""
    random, places = Random(seed), range(1, side - 1, 3)
    clues = ["3", "4", "5", "6", "13", "14", "22", "23"]
    return "\n".join(
        " ".join(
            random.choice(clues) if row in places and column in places else "." for column in range(side)
        )
        for row in range(side)
    )


def during(
    report: Report,
    crowd: Crowd,
    name: str,
    send: Callable[[int], int],
    count: int,
    within: float | None = None,
) -> None:
    """With `within`, all must be served in that many seconds."""
    start = time.monotonic()
    with ThreadPoolExecutor(count) as threads:
        statuses = Counter(threads.map(send, range(count)))
    took = time.monotonic() - start
    end = start + max(took, 1)
    time.sleep(end - start - took + 1)
    p95 = sites.p95(crowd.took(start, end))
    report.check(f"{name}: others' p95", f"{p95:.0f} ms", "under 300 ms", p95 < 300)
    replies = f"  its replies: {dict(statuses)}, after", f"{took:.1f} s"
    if within is None:
        report.figure(*replies)
    else:
        report.check(*replies, f"all in {within} s", took < within and statuses[200] == count)


def measure_room(report: Report, server: Server, crowd: Crowd) -> None:
    """Guests behind one address."""
    room = [Client(server.port) for _ in range(ROOM)]
    for client in room:
        client.connection.timeout = 120
    proposals = []

    def finish(number: int) -> int:
        reply = room[number].post("/api/editor/finish/", EMPTY)
        proposals.append(reply.status == 200 and reply.json()["is_unique"])
        return reply.status

    def check(number: int) -> int:
        return room[number].post("/api/editor/analyse/", EMPTY).status

    def order(number: int) -> int:
        page = room[number].get(f"/practice/hard/?size={11 + number % 6}x{11 + number // 6}").body.decode()
        answer = {"search": re.findall('data-search="(.*?)"', page)[0]}
        while "url" not in answer:
            reply = room[number].post("/api/practice/make/", {"search": answer["search"]})
            if reply.status != 200:
                return reply.status
            answer = reply.json()
        return 200

    during(report, crowd, f"{ROOM} in a room order Hards of {ROOM} sizes", order, ROOM, 120)
    for press in ("first", "second"):
        during(report, crowd, f"{ROOM} in a room finish a draft, {press} time", finish, ROOM, 45)
    report.figure("  proposals with one solution", f"{sum(proposals)} of {len(proposals)}")
    during(report, crowd, "then all check it", check, ROOM, 10)


def long_review(server: Server) -> Callable[[int], int]:
    """Solves a puzzle with nearly the longest log. The result reloads its review, three at a time."""
    owner, strokes = Client(server.port), toggles(server)
    state = owner.open("medium", today())
    while state["count"] < 19_500:
        state = owner.save(state, *(next(strokes) for _ in range(500)))
    owner.save(state, stroke(black=server.walls()[f"medium-{today()}"]))

    def reload(tab: int) -> int:
        client = owner.at(server.port)
        return max(client.get(f"/reviews/{state['attempt']}/").status for _ in range(RELOADS // 3))

    return reload


def to_fetch(listed: dict[str, Any], with_files: bool) -> list[str]:
    of_days = {page for pages in listed["days"].values() for page in pages.values()}
    others = [*listed["specials"], *listed["practice"], *listed["changing"], listed["fallback"]]
    return [*(listed["files"] if with_files else ()), *sorted(of_days), *others]


def measure_apps(report: Report, server: Server, crowd: Crowd) -> None:
    """Each fetches as the service worker does. Every other one has the static files already."""
    statuses: Counter[int] = Counter()

    async def app(number: int) -> None:
        with closing(Visitor(server.port, 10_000 + number)) as visitor:
            visitor.extra = ["Tapa-Ahead: 1"]
            reply = await visitor.ask("/offline/list/")
            statuses[reply.status] += 1
            for path in to_fetch(reply.json(), number % 2 == 0) if reply.status == 200 else ():
                statuses.update([(await visitor.ask(path)).status])

    async def apps() -> int:
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*map(app, range(APPS))), APP_SECONDS)
        return max(statuses)

    during(report, crowd, f"{APPS} apps fetch ahead", lambda _: uvloop.run(apps()), 1)
    report.check("  requests answered", dict(statuses), "all 200", set(statuses) == {200})


def measure(report: Report, server: Server, guest: str, players: int, solves: int) -> None:
    def submit(number: int, path: str, session: str = "", **fields: str) -> int:
        client = Client(server.port, session)
        client.connection.timeout = 120
        client.extra = {"X-Forwarded-For": f"10.1.0.{number}"}
        return client.submit(path, **fields).status

    def paste(side: int, seed: int) -> Callable[[int], int]:
        return lambda number: submit(number, "/import/", text=hard_grid(side, seed * number))

    def sign_up(number: int) -> int:
        return submit(number, "/accounts/signup/", username=f"pupil{number}", password1=stock.PASSWORD)

    def sign_in(number: int) -> int:
        return submit(number, "/accounts/login/", guest, login="player0", password=stock.PASSWORD)

    reload = long_review(server)
    with Crowd(server, [], players) as crowd:
        crowd.wait_until_all_save()
        start = time.monotonic()
        time.sleep(3)
        report.figure(f"{players} players alone: p95", f"{sites.p95(crowd.took(start, start + 2)):.0f} ms")
        during(report, crowd, f"one 50x50 pasted {PASTES} times", paste(50, 0), PASTES)
        during(report, crowd, f"{PASTES} different 30x30 pastes", paste(30, 1), PASTES)
        during(report, crowd, f"{SIGN_UPS} sign-ups", sign_up, SIGN_UPS)
        during(report, crowd, f"adopting {solves:,} solves", sign_in, 1)
        measure_room(report, server, crowd)
        during(report, crowd, f"a long review loaded {RELOADS} times", reload, 3, 60)
        measure_apps(report, server, crowd)
    report.check("others' errors", dict(Counter(crowd.errors)) or 0, "0", not crowd.errors)


def main() -> None:
    parser = sites.parser(__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--solves", type=int, default=1750)
    options = parser.parse_args()
    report = Report()
    start = str(today() - timedelta(4000))
    for database in sites.databases(options):
        with sites.site(report, options, database, TAPA_ARCHIVE_START=start) as server:
            server.stock(1)
            (guest,) = sites.add_history(server, "solves", options.solves)
            with server:
                measure(report, server, guest, options.players, options.solves)
    report.end()


if __name__ == "__main__":
    main()
