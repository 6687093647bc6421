"""Two servers that share nothing but an empty PostgreSQL, started at the same moment, act as one site."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta
from itertools import count
from pathlib import Path
from typing import Any

from puzzles_app.engine import exact
from puzzles_app.engine.grid import Grid

from .rigs.client import Client, stroke
from .rigs.postgres import Postgres
from .rigs.report import Report
from .rigs.server import TAPA, Server, today
from .rigs.stock import PASSWORD

AT_ONCE = 20
HINTS_A_MINUTE = 60
WRONG_PASSWORDS = 10


def fetch(port: int, path: str) -> Any:
    client = Client(port)
    while (reply := client.get(path)).status == 503:
        time.sleep(1)
    return reply.json()


def check_puzzles(report: Report, servers: list[Server]) -> None:
    # Outside the days that are published unasked, so both servers are asked for it before it exists.
    unmade = f"/api/puzzles/easy/{today() - timedelta(90)}/"
    for name, path in (("today's Medium", f"/api/puzzles/medium/{today()}/"), ("one made on demand", unmade)):
        with ThreadPoolExecutor() as pool:
            first, second = pool.map(fetch, [server.port for server in servers], [path, path])
        report.confirm(f"the same puzzle from both: {name}", first == second)


def is_signed_in(client: Client) -> bool:
    return bool(client.get("/accounts/export/").json()["account"])


def check_sign_in(report: Report, ports: list[int]) -> Client:
    here = Client(ports[0])
    there = here.at(ports[1])
    attempt = here.open("medium", today())["attempt"]
    report.confirm(
        "a guest of one is known to the other", there.open("medium", today())["attempt"] == attempt
    )
    here.submit("/accounts/signup/", username="ada", password1=PASSWORD)
    report.confirm("signed up on one, signed in on the other", is_signed_in(there))
    copied = Client(ports[0], here.cookies["tapa_session"])
    there.submit("/accounts/logout/")
    report.confirm("signed out on one, signed out on the other", not is_signed_in(copied))
    there.submit("/accounts/login/", login="ada", password=PASSWORD)
    return here


def check_scoring(report: Report, servers: list[Server], ada: Client) -> None:
    puzzle = fetch(servers[0].port, f"/api/puzzles/medium/{today()}/")
    wall = sorted(exact.solve(Grid.from_rows(puzzle["grid"])).solution or ())
    state = ada.open("medium", today())

    def finish(turn: int) -> int:
        return int(ada.at(servers[turn % 2].port).save(state, stroke(black=wall))["result"]["score"])

    with ThreadPoolExecutor(AT_ONCE) as pool:
        scores = set(pool.map(finish, range(AT_ONCE)))
    lines = set(servers[0].rows("SELECT points, solved FROM leaderboard_total"))
    once = len(scores) == 1 and lines == {(max(scores), 1)}
    report.confirm(f"{AT_ONCE} finishes at once, through both, score once", once)
    report.confirm("the totals check passes", not servers[1].tapa("totals").returncode)


def check_limits(report: Report, ports: list[int]) -> None:
    def sign_in(turn: int, password: str) -> int:
        return Client(ports[turn % 2]).submit("/accounts/login/", login="ada", password=password).status

    for turn in range(WRONG_PASSWORDS):
        sign_in(turn, "not the password")
    locked = all(sign_in(turn, PASSWORD) != 302 for turn in range(2))
    report.confirm(f"{WRONG_PASSWORDS} wrong passwords, half to each, lock both", locked)

    guest = Client(ports[0])
    doors = [guest, guest.at(ports[1])]
    state = guest.open("medium", today())
    grid = Grid.from_rows(fetch(ports[0], f"/api/puzzles/medium/{today()}/")["grid"])
    wrong = sorted(exact.solve(grid).solution or ())[:2]
    # The limit's minute is the clock's, so the count must not straddle one.
    if time.time() % 60 > 45:
        time.sleep(60 - time.time() % 60)
    for given in count():
        # Each wrong mark, once taken back, makes room for a new hint.
        turn = given % 2
        state = guest.save(state, stroke(white=[wrong[turn]], grey=[wrong[1 - turn]]))
        reply = doors[turn].post(f"/api/attempts/{state['attempt']}/hint/", {"base": state["count"]})
        if reply.status == 429 or given > 2 * HINTS_A_MINUTE:
            break
    report.check("hints given by the two before a 429", given, str(HINTS_A_MINUTE), given == HINTS_A_MINUTE)


def run(report: Report) -> None:
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres())
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        settings = {"DATABASE_URL": postgres.url, "TAPA_ARCHIVE_START": str(today() - timedelta(100))}
        servers = [Server(folder / name, 0, TAPA, **settings) for name in ("one", "two")]
        with ThreadPoolExecutor() as pool:
            list(pool.map(stack.enter_context, servers))
        ports = [server.port for server in servers]

        report.heading("Two servers on one PostgreSQL")
        twice = servers[0].rows("SELECT 1 FROM django_migrations GROUP BY app, name HAVING count(*) > 1")
        report.check("migrations that ran twice", len(twice), "0", not twice)
        check_puzzles(report, servers)
        check_scoring(report, servers, check_sign_in(report, ports))
        check_limits(report, ports)
        report.confirm("neither log holds a traceback", all("Traceback" not in s.output() for s in servers))


if __name__ == "__main__":
    report = Report()
    run(report)
    report.end()
