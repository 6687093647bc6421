"""Time the editor on the published 10x10s of ../shared/corpus, each with one to five clues taken out.

python -m benchmarks.editor
"""

import json
import tempfile
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import monotonic, process_time

from puzzles_app.engine.grid import Grid
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.engine.studio.drafts import Draft
from puzzles_app.engine.studio.finishing import finish
from puzzles_app.engine.studio.lookalikes import Lookalikes
from puzzles_app.engine.symmetry import Symmetry

from .rigs.client import Client
from .rigs.report import Report
from .rigs.server import CHECKOUT, Server
from .rigs.stock import generated

CORPUS = CHECKOUT.parent / "shared" / "corpus" / "published.jsonl"
YEARS = 5
FINISHED = 20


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
    report.heading(f"{len(drafts)} drafts, checked over HTTP")
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        server.stock()
        with server:
            client, times, complete = Client(server.port), [], 0
            for draft in drafts:
                start = monotonic()
                complete += client.post("/api/editor/analyse/", {"grid": draft.grid.rows()}).json()[
                    "is_complete"
                ]
                times.append((monotonic() - start) * 1000)
    p95 = quantiles(times, n=20)[-1]
    report.figure("median, ms", round(median(times)))
    report.check("p95, ms", round(p95), "under 300", p95 < 300)
    report.figure("slowest, with the solver's start, ms", round(max(times)))
    report.figure("answered in full", complete)


def archive(report: Report, drafts: list[Draft]) -> None:
    report.heading(f"Comparing a draft with {YEARS} years of dailies, CPU time")
    random, index = Random(0), Lookalikes()
    grids = [Grid.from_rows(made["grid"]) for level in DAILY_LEVELS for made in generated(level)]
    start = process_time()
    for number in range(YEARS * 365 * len(DAILY_LEVELS)):
        grid = grids[number % len(grids)]
        clues = random.sample([grid.clues[cell] for cell in grid.clue_cells], len(grid.clue_cells))
        index.add(str(number), Draft(grid).with_clues(dict(zip(grid.clue_cells, clues, strict=True))).grid)
    report.figure("indexing them, once in each worker, ms", round((process_time() - start) * 1000))
    times, mistaken = [], 0
    for draft in drafts:
        start = process_time()
        mistaken += bool(index.of(draft.grid))
        times.append((process_time() - start) * 1000)
    report.figure("p95, ms", round(quantiles(times, n=20)[-1]))
    report.figure("taken for a daily", mistaken)


def finishing(report: Report, drafts: list[tuple[int, Draft]]) -> None:
    report.heading(f"Finishing {len(drafts)} of them")
    added = [(lost, finish(draft, Symmetry.NONE, 3)) for lost, draft in drafts]
    counts = [(lost, len(proposal.clues)) for lost, proposal in added if proposal and proposal.is_unique]
    report.figure("finished", len(counts))
    report.figure("clues taken out", sum(lost for lost, _ in counts))
    report.figure("clues added", sum(count for _, count in counts))


def main() -> None:
    if not CORPUS.exists():
        raise SystemExit(f"Skipped: {CORPUS} is absent.")
    report, drafts = Report(), thinned()
    answers(report, [draft for _, draft in drafts])
    archive(report, [draft for _, draft in drafts])
    finishing(report, drafts[::21][:FINISHED])
    report.end()


if __name__ == "__main__":
    main()
