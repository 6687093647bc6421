"""Time the editor on the published 10x10s of ../shared/corpus, each with one to five clues taken out.

python -m benchmarks.editor
"""

import json
import tempfile
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import monotonic, process_time

from puzzles_app.engine.grid import Grid
from puzzles_app.engine.levels import ALL_RUNGS, DAILY_LEVELS, RUNGS, Level
from puzzles_app.engine.studio.drafts import Draft
from puzzles_app.engine.studio.finishing import Goal, finish
from puzzles_app.engine.studio.lookalikes import Lookalikes
from puzzles_app.engine.studio.progress import reach
from puzzles_app.engine.symmetry import Symmetry

from .rigs.client import Client
from .rigs.report import Report
from .rigs.server import CHECKOUT, Server
from .rigs.stock import generated

CORPUS = CHECKOUT.parent / "shared" / "corpus" / "published.jsonl"
YEARS = 5
FINISHED = 20
LETTERS = (
    "##### #.... ####. #.... #.... #####",
    "##### ..#.. ..#.. ..#.. ..#.. ..#..",
    "#...# #...# ##### #...# #...# #...#",
    "##### #...# ##### #.... #.... #....",
    "##### #.... ##### ....# ....# #####",
)
SEEDS = 4
FINISH_SECONDS = 6


def thinned() -> list[tuple[int, Draft]]:
    """How many clues each has lost, and what is left."""
    random = Random(0)
    grids = [Grid.from_rows(json.loads(line)["grid"]) for line in CORPUS.read_text("utf-8").splitlines()]
    return [
        (lost, Draft(grid).only(set(random.sample(grid.clue_cells, len(grid.clue_cells) - lost))))
        for grid in grids
        if (grid.width, grid.height) == (10, 10)
        for lost in range(1, 6)
    ]


def answers(report: Report, drafts: list[Draft]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        server.stock()
        with server:
            report.heading(f"{len(drafts)} drafts, checked over HTTP")
            timed(report, server, "analyse", [{"grid": draft.grid.rows()} for draft in drafts], 300)
            for level in ALL_RUNGS:
                report.heading(f"The same, with how far {level.label} logic gets")
                bodies = [{"grid": draft.grid.rows(), "level": level} for draft in drafts]
                timed(report, server, "analyse", bodies, 300)
            for level in RUNGS:
                some = drafts[RUNGS.index(level) :: len(RUNGS)]
                report.heading(f"Suggestions at {level.label} for {len(some)}, each where its logic stalls")
                places = [
                    {"grid": each.grid.rows(), "level": level, "cell": stall(each, level)} for each in some
                ]
                timed(report, server, "suggest", places, 1000)


def stall(draft: Draft, level: Level) -> int:
    return Random(0).choice(reach(draft, level, 60).stall or draft.grid.clue_cells)


def timed(report: Report, server: Server, route: str, bodies: Sequence[object], most_ms: int) -> None:
    client, times, complete = Client(server.port), [], 0
    for body in bodies:
        start = monotonic()
        reply = client.post(f"/api/editor/{route}/", body).json()
        times.append((monotonic() - start) * 1000)
        complete += reply.get("logic", reply)["is_complete"]
    p95 = quantiles(times, n=20)[-1]
    report.figure("median, ms", round(median(times)))
    report.check("p95, ms", round(p95), f"under {most_ms}", p95 < most_ms)
    report.figure("answered in full", complete)


def archive(report: Report, drafts: list[Draft]) -> None:
    report.heading(f"Comparing a draft with {YEARS} years of dailies, CPU time")
    random, index = Random(0), Lookalikes()
    grids = [Grid.from_rows(made["grid"]) for level in DAILY_LEVELS for made in generated(level)]
    start = process_time()
    for number in range(YEARS * 365 * len(DAILY_LEVELS)):
        grid = grids[number % len(grids)]
        clues = random.sample([grid.clues[cell] for cell in grid.clue_cells], len(grid.clue_cells))
        index.add(
            str(number),
            Draft(grid).with_clues(dict(zip(grid.clue_cells, clues, strict=True))).grid.clue_rows(),
        )
    report.figure("indexing them, once in each worker, ms", round((process_time() - start) * 1000))
    for name, grids in {
        "as they are": [draft.grid for draft in drafts],
        "with a ? in every other clue": [vague(draft) for draft in drafts[::5]],
    }.items():
        times, mistaken = [], 0
        for grid in grids:
            start = process_time()
            mistaken += bool(index.of(grid))
            times.append((process_time() - start) * 1000)
        report.figure(f"{len(grids)} {name}: p95, ms", round(quantiles(times, n=20)[-1]))
        report.figure("taken for a daily", mistaken)


def vague(draft: Draft) -> Grid:
    grid = draft.grid
    return draft.with_clues({cell: grid.clues[cell][1:] + "?" for cell in grid.clue_cells[::2]}).grid


def finishing(report: Report, drafts: list[tuple[int, Draft]]) -> None:
    report.heading(f"Finishing {len(drafts)} of them")
    added = [(lost, finish(Goal(draft), 3)) for lost, draft in drafts]
    counts = [(lost, len(proposal.clues)) for lost, proposal in added if proposal and proposal.is_unique]
    report.figure("finished", len(counts))
    report.figure("clues taken out", sum(lost for lost, _ in counts))
    report.figure("clues added", sum(count for _, count in counts))


def letters(report: Report) -> None:
    report.heading(f"Making a Hard 10x10 around {len(LETTERS)} letters, {SEEDS} times each")
    times, proposals = [], []
    for rows, seed in product(LETTERS, range(SEEDS)):
        black = {
            (2 + y) * 10 + 3 + x
            for y, row in enumerate(rows.split())
            for x, sign in enumerate(row)
            if sign == "#"
        }
        goal = Goal(Draft(Grid(10, 10, ("",) * 100), black=frozenset(black)), Symmetry.HALF_TURN, Level.HARD)
        start = monotonic()
        proposals.append(finish(goal, FINISH_SECONDS, seed=seed))
        times.append(monotonic() - start)
    hard = [each for each in proposals if each and each.level is Level.HARD]
    report.check("a unique Hard", len(hard), "all", len(hard) == len(proposals))
    report.figure("with every standard of style", sum(not each.missed for each in hard))
    report.figure("median, s", round(median(times), 1))


def main() -> None:
    if not CORPUS.exists():
        raise SystemExit(f"Skipped: {CORPUS} is absent.")
    report, drafts = Report(), thinned()
    answers(report, [draft for _, draft in drafts])
    archive(report, [draft for _, draft in drafts])
    finishing(report, drafts[::21][:FINISHED])
    letters(report)
    report.end()


if __name__ == "__main__":
    main()
