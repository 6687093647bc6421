"""A room behind one address starts a round in the same second, and plays it beside other players."""

import asyncio
import gzip
import re
import secrets
import time
from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any

import uvloop

from .rigs import sites
from .rigs.client import Client, stroke
from .rigs.crowd import STROKE_SECONDS, Crowd
from .rigs.report import Report
from .rigs.server import Server
from .rigs.visitor import Reply, Visitor
from .rush import ASSET

ADDRESS = "10.9.0.1"
POLL_SECONDS = 3
PLAY_SECONDS = 30
# As in static/js/play/in_set.js.
SLOW_PAGE_SECONDS, CROWD_SECONDS = 0.3, 2
# A stroke marks so many cells, so that each player finishes about two puzzles.
CELLS_A_STROKE = 3


def text_of(reply: Reply) -> str:
    return (gzip.decompress(reply.body) if "content-encoding" in reply.headers else reply.body).decode()


def make_set(host: Client) -> str:
    """Six Easy puzzles, made to order. Returns its path."""
    path = host.submit("/sets/", title="The room").headers["Location"].removesuffix("add/")
    host.submit(f"{path}add/", count="6", level="easy", rules="classic", once=secrets.token_hex(8))
    for item in re.findall(r'data-order="(\d+)"', host.get(f"{path}edit/").body.decode()):
        while not host.post(f"/api{path}make/", {"item": int(item)}).json()["is_done"]:
            pass
    return str(path)


class Room:
    def __init__(self, server: Server, host: Client, set_path: str, start: str, players: int) -> None:
        until = f"{datetime.now(UTC) + timedelta(hours=2):%Y-%m-%dT%H:%M}"
        fields = {
            "title": start,
            "minutes": "45",
            "start": start,
            "ends_at": until,
            "once": secrets.token_hex(8),
        }
        self.path = host.submit(f"{set_path}round/", **fields).headers["Location"]
        self.host, self.is_window, self.walls = host, start == "window", server.walls()
        self.watcher = Visitor(server.port, 0, host.cookies["tapa_session"])
        code = re.findall(r"\?code=(\w+)", host.get(self.path).body.decode())[0]
        self.refusals: Counter[int] = Counter()
        self.pupils = [self._joined(server, code, number) for number in range(players)]
        self.slugs = [slug for (slug,) in server.rows(self._puzzles(code))]
        self.began = 0.0
        self.grids: list[float] = []
        self.opened: list[float] = []
        self.finishes: list[float] = []
        self.tables: list[tuple[float, int]] = []  # when the host had one, and its count of finishes

    @staticmethod
    def _puzzles(code: str) -> str:
        return (
            "SELECT slug FROM puzzles_app_puzzle p JOIN puzzles_app_item i ON i.puzzle_id = p.id"
            f" JOIN puzzles_app_round r ON r.puzzleset_ptr_id = i.set_id"
            f" WHERE code = '{code}' ORDER BY number"
        )

    def _joined(self, server: Server, code: str, number: int) -> Visitor:
        client, pupil = Client(server.port), Visitor(server.port, number)
        client.extra["X-Forwarded-For"] = pupil.address = ADDRESS
        if (status := client.submit("/join/", code=code, nickname=f"Pupil {number}").status) != 302:
            self.refusals[status] += 1
        client.connection.close()
        pupil.cookies = client.cookies
        return pupil

    async def _ask(self, visitor: Visitor, path: str, body: object = None) -> Reply:
        while (reply := await visitor.ask(path, body)).status >= 400:
            self.refusals[reply.status] += 1
            await asyncio.sleep(int(reply.headers.get("retry-after", 1)))
        return reply

    async def run(self) -> None:
        self.began = time.monotonic() + 2 * POLL_SECONDS
        tasks = [asyncio.create_task(self._play(*seat)) for seat in enumerate(self.pupils)]
        tasks.append(asyncio.create_task(self._watch()))
        if not self.is_window:
            await asyncio.sleep(POLL_SECONDS)
            await asyncio.to_thread(self.host.submit, f"{self.path}control/", start="")
            left = (await self._ask(self.watcher, f"/api{self.path}state/")).json()["left"]
            self.began = time.monotonic() + left / 1000
        await asyncio.sleep(self.began + PLAY_SECONDS - time.monotonic())
        for task, visitor in zip(tasks, [*self.pupils, self.watcher], strict=True):
            if task.done():
                task.result()
            task.cancel()
            visitor.close()

    async def _watch(self) -> None:
        while True:
            asked = time.monotonic()
            html = (await self._ask(self.watcher, f"/api{self.path}state/")).json()["html"]
            self.tables.append((time.monotonic(), html.count('class="solved"')))
            await asyncio.sleep(asked + POLL_SECONDS - time.monotonic())

    async def _wait_for_the_start(self, pupil: Visitor, random: Random) -> None:
        if self.is_window:
            await asyncio.sleep(self.began + random.random() - time.monotonic())
            return
        await asyncio.sleep(random.uniform(0, POLL_SECONDS))
        while (left := (await self._ask(pupil, f"/api{self.path}state/")).json()["left"]) is None:
            await asyncio.sleep(POLL_SECONDS)
        await asyncio.sleep(left / 1000)

    async def _play(self, seat: int, pupil: Visitor) -> None:
        random = Random(seat)
        await self._wait_for_the_start(pupil, random)
        for slug in self.slugs:
            asked = time.monotonic()
            if self.is_window and slug == self.slugs[0]:
                await self._ask(pupil, f"{self.path}enter/", {})
            page = text_of(await self._ask(pupil, f"/puzzles/{slug}/"))
            was_slow = time.monotonic() - asked > SLOW_PAGE_SECONDS
            if is_first := slug == self.slugs[0]:
                await asyncio.gather(
                    *(self._ask(pupil, path) for path in set(ASSET.findall(page)) if "/static/" in path)
                )
                self.grids.append(time.monotonic() - self.began)
            await asyncio.sleep(CROWD_SECONDS * was_slow)
            reply = await self._ask(pupil, "/api/rounds/attempts/", {"puzzle": slug})
            self.opened += [time.monotonic() - self.began] * is_first
            await asyncio.sleep(random.uniform(0, STROKE_SECONDS))
            await self._solve(pupil, reply, self.walls[slug])
            self.finishes.append(time.monotonic())
        await asyncio.sleep(PLAY_SECONDS)

    async def _solve(self, pupil: Visitor, reply: Reply, wall: list[int]) -> None:
        """Like the page, it saves no more often than the server asks."""
        while wall:
            state: Any = reply.json()
            strokes = max(1, int(reply.headers.get("tapa-save-interval", 0)) // STROKE_SECONDS)
            marked, wall = wall[: strokes * CELLS_A_STROKE], wall[strokes * CELLS_A_STROKE :]
            await asyncio.sleep(STROKE_SECONDS * len(marked) / CELLS_A_STROKE)
            body = {"base": state["count"], "strokes": [stroke(black=marked)]}
            reply = await self._ask(pupil, f"/api/rounds/attempts/{state['attempt']}/", body)

    async def look_at_the_end(self) -> list[float]:
        """The seconds until each has the table, if all ask for it within three."""

        async def look(seat: int, pupil: Visitor) -> float:
            await asyncio.sleep(POLL_SECONDS * seat / len(self.pupils))
            asked = time.monotonic()
            await self._ask(pupil, self.path)
            pupil.close()
            return time.monotonic() - asked

        self.host.submit(f"{self.path}control/", end="")
        return await asyncio.gather(*(look(*seat) for seat in enumerate(self.pupils)))

    def oldest_table(self) -> float:
        """The longest that the host's screen lacked a finish."""
        return max(
            next(had for had, count in self.tables if count >= number) - finished
            for number, finished in enumerate(sorted(self.finishes)[: self.tables[-1][1]], 1)
        )


def measure(report: Report, room: Room, crowd: Crowd, name: str) -> None:
    uvloop.run(room.run())
    players = len(room.pupils)
    grids = sites.p95(room.grids + [PLAY_SECONDS] * (players - len(room.grids))) / 1000
    report.check(f"{players} {name}: to a grid, p95", f"{grids:.2f} s", "within 3 s", grids <= 3)
    report.figure("  to an open attempt, p95", f"{sites.p95(room.opened) / 1000:.2f} s")
    report.figure(
        "  to the table at the end, p95", f"{sites.p95(uvloop.run(room.look_at_the_end())) / 1000:.2f} s"
    )
    report.check("  refusals", dict(room.refusals) or 0, "0", not room.refusals)
    age = room.oldest_table()
    report.check(
        f"  oldest standings, over {len(room.finishes)} finishes", f"{age:.1f} s", "at most 5 s", age <= 5
    )
    for span, seconds in (("the first 3 s", 3), (f"{PLAY_SECONDS} s", PLAY_SECONDS)):
        p95 = sites.p95(crowd.took(room.began, room.began + seconds))
        report.check(f"  others' p95 in {span}", f"{p95:.0f} ms", "under 300 ms", p95 < 300)


def main() -> None:
    parser = sites.parser(__doc__)
    parser.add_argument("--players", type=int, default=300, help="in the room")
    parser.add_argument("--others", type=int, default=200)
    options, report = parser.parse_args(), Report()
    for database in sites.databases(options):
        with sites.site(report, options, database) as server:
            (session,) = server.stock(1)
            with server, Crowd(server, [], options.others) as crowd:
                host = Client(server.port, session)
                set_path = make_set(host)
                crowd.wait_until_all_save()
                for start, name in (("together", "start together"), ("window", "press Start")):
                    measure(report, Room(server, host, set_path, start, options.players), crowd, name)
    report.end()


if __name__ == "__main__":
    main()
