"""Reviews and training with simulated players: what is named, who is given what, and how fast.

python -m benchmarks.training
"""

import json
import os
import re
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median, quantiles

import django

from puzzles_app.engine.grid import Grid
from puzzles_app.engine.training import library

from .rigs.client import Client
from .rigs.learners import School
from .rigs.report import Report
from .rigs.server import CHECKOUT, Server

PEOPLE = 30
POSITIONS_EACH = 17
# Far less than people take, even in a sprint.
THINKING_SECONDS = (1, 3)


def stalls(report: Report) -> None:
    from .rigs.stalling import plant

    for share in (0, 0.5, 0.9, 1):
        tally = plant(share)
        report.heading(f"{tally.planted} planted stalls, with {share:.0%} of the dots placed")
        report.figure("named, of all", f"{tally.named / tally.planted:.1%}")
        named = tally.clear_named / tally.clear
        report.check(
            f"named first, of the {tally.clear} that a log tells apart",
            f"{named:.1%}",
            ">= 95%",
            named >= 0.95,
        )


def learners(report: Report) -> None:
    school = School(200)
    for positions in (50, 150):
        school.train(positions - len(school.learners[0].given))
        report.heading(f"200 learners, each weak at three patterns, after {positions} positions")
        order, solved, weak = school.rank_correlation(), school.share_solved(), school.weak_to_other()
        report.check("rank correlation of rating and strength", f"{order:.2f}", "> 0.85", order > 0.85)
        report.check("solved", f"{solved:.0%}", "70% to 80%", 0.7 <= solved <= 0.8)
        report.check("a weak pattern is given, times as often", f"{weak:.1f}", "> 1.5", weak > 1.5)
        report.figure("weak patterns among the five most given", f"{school.weak_among_most_given():.0%}")


def shares(grids: Iterable[Grid]) -> tuple[float, float]:
    """Of 0s, and of clues with several numbers."""
    clues = [clue for grid in grids for clue in grid.clues if clue]
    return clues.count("0") / len(clues), sum(len(clue) > 1 for clue in clues) / len(clues)


def train(port: int, seed: int) -> tuple[list[float], list[float]]:
    """A new guest, who marks a grey cell by chance. Returns the ms of each opening and of each answer."""
    client, chance = Client(port), Random(seed)
    openings, answers = list[float](), list[float]()

    def timed(times: list[float], path: str, body: object) -> dict[str, object]:
        time.sleep(chance.uniform(*THINKING_SECONDS) / 2)
        start = time.monotonic()
        reply: dict[str, object] = client.post(f"/api/training/{path}", body).json()
        times.append((time.monotonic() - start) * 1000)
        return reply

    for _ in range(POSITIONS_EACH):
        topic = chance.choice(list(library.positions())) if chance.random() < 0.5 else ""
        exercise = timed(openings, "", {"mode": "pattern" if topic else "rated", "topic": topic})["exercise"]
        assert isinstance(exercise, dict)
        states = re.findall(r'role="gridcell" data-state="(\w+)"', exercise["html"])
        grey = {cell for cell, state in enumerate(states) if state == "grey"} - {
            *exercise["black"],
            *exercise["white"],
        }
        reply = timed(answers, f"{exercise['id']}/", {"black": [chance.choice(sorted(grey))]})
        if reply["outcome"] == "open":
            client.post(f"/api/training/{exercise['id']}/help/", {"stage": 3}).json()
    return openings, answers


def crowd(report: Report) -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        server.stock()
        with server, ThreadPoolExecutor(PEOPLE) as people:
            times = list(people.map(train, [server.port] * PEOPLE, range(PEOPLE)))
        given = server.rows(
            "SELECT clues FROM puzzles_app_trainingposition p, puzzles_app_exercise e"
            " WHERE e.position_id = p.id AND p.rules = 'classic'"
        )
    openings, answers = ([ms for each in times for ms in each[kind]] for kind in (0, 1))
    report.heading(f"{PEOPLE} new guests behind one address open {len(openings)} positions")
    p95 = quantiles(openings, n=20)[-1]
    report.figure("opening, median ms", round(median(openings)))
    report.check("opening, p95 ms", round(p95), "< 200", p95 < 200)
    report.figure(
        "answering, median and p95 ms", f"{median(answers):.0f}, {quantiles(answers, n=20)[-1]:.0f}"
    )
    lines = (CHECKOUT / "tests/generated.jsonl").read_text().splitlines()
    dailies = shares(Grid.from_rows(json.loads(line)["grid"]) for line in lines)
    own = shares(Grid.from_rows(clues.splitlines()) for (clues,) in given)
    for name, ours, theirs in zip(("0s", "clues of several numbers"), own, dailies, strict=True):
        report.check(
            f"{name}, against {theirs:.1%} in dailies",
            f"{ours:.1%}",
            "within 5 points",
            abs(ours - theirs) <= 0.05,
        )


def main() -> None:
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DJANGO_SETTINGS_MODULE": "tapa_site.settings", "TAPA_DATA_DIR": folder}
        django.setup()
        stalls(report)
    learners(report)
    crowd(report)
    report.end()


if __name__ == "__main__":
    main()
