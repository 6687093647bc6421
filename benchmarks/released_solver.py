"""Time the exact solver beside the last release's, on published puzzles and generated Experts and 25x25s.

python -m benchmarks.released_solver PUZZLES.jsonl [--count 8]
"""

import argparse
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from time import process_time
from typing import Any

from puzzles_app.engine.exact import solve
from puzzles_app.engine.formats import read_puzzles
from puzzles_app.engine.generator.sorts import LARGEST, Sort
from puzzles_app.engine.levels import Level

from .orders import make
from .rigs import release
from .rigs.report import Report
from .solver import spoilt

# A puzzle's time is its least in this many passes over all of them.
PASSES = 3


def timed(solver: Callable[[Any], Any], grid: object) -> tuple[float, int]:
    start = process_time()
    solutions = solver(grid).solutions
    return 1000 * (process_time() - start), solutions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("puzzles", type=Path, help="puzzles as JSON Lines")
    parser.add_argument("--count", type=int, default=8, help="Experts, and as many 25x25s")
    options, report = parser.parse_args(), Report()
    grids = [entry.grid for entry in read_puzzles(options.puzzles.read_bytes())]
    with ProcessPoolExecutor() as pool:
        sorts = (Sort(Level.EXPERT), Sort(Level.HARD, size=LARGEST))
        jobs = [pool.submit(make, sort, seed) for sort in sorts for seed in range(options.count)]
    grids += [job.result()[0].grid for job in jobs]
    grids += spoilt(list(grids), 1, Random(1), drop=True)

    old_solve, old_grid = release.module("exact").solve, release.module("grid").Grid
    pairs = [(grid, old_grid.from_rows(grid.rows())) for grid in grids]
    passes = [[(timed(solve, new), timed(old_solve, old)) for new, old in pairs] for _ in range(PASSES)]
    ours, theirs = (
        [min(run[side][0] for run in runs) for runs in zip(*passes, strict=True)] for side in (0, 1)
    )

    report.heading(f"{len(grids)} grids, half of them with a clue dropped: CPU ms here / in the release")
    report.confirm("the same verdicts", all(new[1] == old[1] for new, old in passes[0]))
    figures: tuple[tuple[str, Callable[[list[float]], float], float], ...] = (
        ("total", sum, 0.7),
        ("worst", max, 0.6),
    )
    for name, figure, target in figures:
        ratio = figure(ours) / figure(theirs)
        report.check(
            name, f"{figure(ours):.0f} / {figure(theirs):.0f} = {ratio:.2f}", f"<= {target}", ratio <= target
        )
    report.end()


if __name__ == "__main__":
    main()
