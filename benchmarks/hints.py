"""Follow the hints through published and generated puzzles, and see that a time limit holds on large grids.

python -m benchmarks.hints
"""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import process_time
from typing import Any, NamedTuple

from puzzles_app.engine import exact
from puzzles_app.engine.grid import MAX_SIDE, Grid, shading
from puzzles_app.engine.hints import Hint, hint, story
from puzzles_app.engine.levels import ALL_RUNGS, Level
from puzzles_app.engine.logic import OutOfTime, grade
from puzzles_app.engine.logic.board import Board
from puzzles_app.engine.logic.solving import steps_from
from puzzles_app.engine.logic.techniques import TIERS, WHAT_IF

from .rigs.report import Report
from .rigs.stock import generated

CORPUS = Path(__file__).parents[2] / "shared" / "corpus" / "published.jsonl"
LIMITS = (0.02, 0.1, 0.3)
THINNING_BUDGET = 300


class Solve(NamedTuple):
    """The hints that were given, the CPU milliseconds of each, and whether they led to the solution."""

    grid: Grid
    hints: list[Hint]
    times: list[float]
    finished: bool


def follow(puzzle: dict[str, Any], share: float = 0) -> Solve:
    """Ask for one hint after another, with a share of the cells marked at the start."""
    grid, wall, chance = Grid.from_rows(puzzle["grid"]), shading(puzzle["solution"]), Random(0)
    marked = {cell for cell, clue in enumerate(grid.clues) if not clue and chance.random() < share}
    black, white, near = marked & wall, marked - wall, None
    hints: list[Hint] = []
    times: list[float] = []
    while True:
        start = process_time()
        if not (given := hint(grid, black, white, near=near)):
            return Solve(grid, hints, times, black == wall and not white & wall)
        times.append((process_time() - start) * 1000)
        hints.append(given)
        black.update(given.black)
        white.update(given.white)
        near = (given.black + given.white)[0]


def thinned(puzzle: dict[str, Any]) -> dict[str, Any]:
    """A harder puzzle that no technique was made for: upside down, without the clues that it can spare."""
    grid = Grid.from_rows(puzzle["grid"][::-1])
    for cell in Random(0).sample(grid.clue_cells, len(grid.clue_cells)):
        fewer = replace(grid, clues=(*grid.clues[:cell], "", *grid.clues[cell + 1 :]))
        if exact.solve(fewer, budget=THINNING_BUDGET).solutions == 1:
            grid = fewer
    return {"grid": grid.rows(), "solution": puzzle["solution"][::-1]}


def what_ifs_without_direct_techniques(grid: Grid) -> int | None:
    """How many short what-ifs finish a puzzle with the rungs up to Hard; None if they do not."""
    tiers = [tier for tier in TIERS if tier[0] is WHAT_IF or tier[0].rung in ALL_RUNGS[:3]]
    board = Board.of(grid)
    steps = list(steps_from(board, board.start, tiers=tiers))
    decided = sum(len(step.black + step.white) for step in steps)
    return sum(step.is_what_if for step in steps) if decided == grid.clues.count("") else None


def speed(report: Report, solves: list[Solve]) -> None:
    times = [ms for solve in solves for ms in solve.times]
    p95 = quantiles(times, n=20)[-1]
    report.check(
        "finished by hints", sum(solve.finished for solve in solves), "all", all(s.finished for s in solves)
    )
    report.figure(f"CPU ms of {len(times)} hints, median", f"{median(times):.1f}")
    report.check("CPU ms, p95", f"{p95:.1f}", "< 100", p95 < 100)
    report.check("CPU ms, worst", f"{max(times):.0f}", "< 1500", max(times) < 1500)


def published(report: Report) -> None:
    puzzles = [json.loads(line) for line in CORPUS.read_text(encoding="utf-8").splitlines()]
    solves = [follow(puzzle) for puzzle in puzzles]
    report.heading(f"Hints on {len(solves)} published puzzles")
    speed(report, solves)
    reasoned = sum(all(given.technique != "Reveal" for given in solve.hints) for solve in solves) / len(
        solves
    )
    report.check("with no Reveal", f"{reasoned:.1%}", ">= 98%", reasoned >= 0.98)

    before = after = 0
    for solve in solves:
        if count := what_ifs_without_direct_techniques(solve.grid):
            before += count
            after += sum(bool(given.chain) for given in solve.hints)
    report.figure("what-ifs without the direct techniques, and with", f"{before}, {after}")
    report.check("fewer by", f"{1 - after / before:.0%}", ">= 70%", after <= 0.3 * before)

    rungs = Counter(max((given.rung for given in solve.hints), key=ALL_RUNGS.index) for solve in solves)
    report.figure("puzzles from Easy to Expert", " ".join(str(rungs[rung]) for rung in ALL_RUNGS))
    pictured = [
        given for solve in solves for given in solve.hints if given.data["ways"] and given.rung != "easy"
    ]
    report.confirm("hints about placements have pictures", all(given.pictures for given in pictured))
    report.figure("the most pictures in one", max(len(given.pictures) for given in pictured))

    solves = [follow(thinned(puzzle)) for puzzle in puzzles if puzzle["width"] == 17]
    report.heading(f"Hints on the {len(solves)} that are 17x17, without the clues that they can spare")
    speed(report, solves)
    report.figure("Reveals", str(sum(g.technique == "Reveal" for solve in solves for g in solve.hints)))


def walkthroughs(report: Report) -> None:
    puzzles = [json.loads(line) for line in CORPUS.read_text(encoding="utf-8").splitlines()]
    report.heading(f"Walkthroughs of {len(puzzles)} published puzzles")
    times, told = [], 0
    for puzzle in puzzles:
        grid, wall, start = Grid.from_rows(puzzle["grid"]), shading(puzzle["solution"]), process_time()
        path = story.whole_path(grid, wall)
        moments = story.moments(grid, path)
        times.append(process_time() - start)
        is_whole = {cell for step in path for cell in step.black} == wall
        told += is_whole and story.FEWEST <= len(moments) <= story.MOST
    report.check("whole, with 3 to 6 moments", told, "all", told == len(puzzles))
    report.figure("CPU s, median and worst", f"{median(times):.2f}, {max(times):.1f}")
    p95 = quantiles(times, n=20)[-1]
    report.check("CPU s, p95", f"{p95:.2f}", "< 2", p95 < 2)


def large_grids() -> Iterator[Grid]:
    """Empty, full of clues, and two lattices of clues that leave much to try."""
    cells = [divmod(cell, MAX_SIDE) for cell in range(MAX_SIDE**2)]
    for clue, gap in (("", 1), ("0", 1), ("??", 2), ("7", 4)):
        yield Grid(MAX_SIDE, MAX_SIDE, tuple(clue * (y % gap == x % gap == gap // 2) for y, x in cells))


def overrun(grid: Grid, seconds: float) -> float:
    start = process_time()
    with suppress(OutOfTime):
        grade(grid, seconds=seconds)
    return max(0, process_time() - start - seconds)


def main() -> None:
    report = Report()
    if CORPUS.exists():
        published(report)
        walkthroughs(report)
    else:
        report.heading("The published puzzles are not in ../shared/corpus, and are left out")

    report.heading("Hints on generated Tough puzzles, from an empty grid and from some marks")
    speed(report, [follow(puzzle, share) for puzzle in generated(Level.TOUGH) for share in (0, 0.1)])

    report.heading(f"Grading {MAX_SIDE}x{MAX_SIDE} grids against the clock")
    worst = max(overrun(grid, seconds) for grid in large_grids() for seconds in LIMITS) * 1000
    report.check("CPU ms past the limit, worst", f"{worst:.0f}", "< 100", worst < 100)
    report.end()


if __name__ == "__main__":
    main()
