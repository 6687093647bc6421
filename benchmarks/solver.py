"""Time the exact solver beside a baseline solver, on published puzzles and on spoilt copies of them.

uv run --with clingo python -m benchmarks.solver PUZZLES.jsonl BASELINE.py
"""

import argparse
import random
import runpy
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from time import process_time

from puzzles_app.engine.exact import solve
from puzzles_app.engine.formats import read_puzzles
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.rules import is_solved
from puzzles_app.engine.variations import CLASSIC

Figure = Callable[[Sequence[float]], float]
FIGURES: dict[str, Figure] = {"median": median, "total": sum, "worst": max}
PUBLISHED_TARGETS = {"median": 0.35, "total": 0.6, "worst": 3.0}
SPOILT_TARGETS = {"worst": 3.0}


def spoilt(grids: list[Grid], copies: int, chance: random.Random, *, drop: bool) -> Iterator[Grid]:
    """Copies of each grid with one clue dropped, or changed to another that fits its place."""
    for grid in grids:
        for cell in chance.sample(grid.clue_cells, min(copies, len(grid.clue_cells))):
            ring = enumerate(grid.ring(cell))
            free = sum(1 << place for place, near in ring if near is not None and not grid.clues[near])
            others = sorted({CLASSIC.clues(shaded & free)[0] for shaded in range(256)} - {grid.clues[cell]})
            clue = "" if drop or not others else chance.choice(others)
            yield replace(grid, clues=(*grid.clues[:cell], clue, *grid.clues[cell + 1 :]))


def compare(title: str, grids: list[Grid], other: Callable[[Grid], int], targets: dict[str, float]) -> bool:
    """Print our CPU times beside those of `other`, which counts up to two solutions. True if on target."""
    ours, theirs = [], []
    verdicts: Counter[int] = Counter()
    for grid in grids:
        start = process_time()
        verdict = solve(grid)
        between = process_time()
        solutions = other(grid)
        ours.append((between - start) * 1000)
        theirs.append((process_time() - between) * 1000)
        if verdict.solutions != solutions or (verdict.solution and not is_solved(grid, verdict.solution)):
            sys.exit(f"The solvers disagree ({verdict.solutions} against {solutions}) on {grid.rows()}")
        verdicts[solutions] += 1

    print(f"\n{title}: {verdicts[0]} with no solution, {verdicts[1]} with one, {verdicts[2]} with several")
    print(f"{'CPU ms':8}{'ours':>10}{'theirs':>10}{'ratio':>8}  target")
    met = True
    for name, figure in FIGURES.items():
        ratio = figure(ours) / figure(theirs)
        note = ""
        if name in targets:
            met &= ratio <= targets[name]
            note = f"  {targets[name]:g}, {'met' if ratio <= targets[name] else 'MISSED'}"
        print(f"{name:8}{figure(ours):10.1f}{figure(theirs):10.1f}{ratio:8.3f}{note}", flush=True)
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("puzzles", type=Path, help="puzzles as JSON Lines")
    parser.add_argument("baseline", help="a script whose solve(rows) returns up to two solutions")
    parser.add_argument("--copies", type=int, default=3, help="spoilt copies of each kind per puzzle")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    grids = [entry.grid for entry in read_puzzles(options.puzzles.read_bytes())]
    baseline_solve = runpy.run_path(options.baseline)["solve"]

    def baseline(grid: Grid) -> int:
        return len(baseline_solve(grid.rows()))

    chance = random.Random(options.seed)
    met = compare("As published", grids, baseline, PUBLISHED_TARGETS)
    for title, drop in ("A clue dropped", True), ("A clue changed", False):
        if copies := list(spoilt(grids, options.copies, chance, drop=drop)):
            met &= compare(title, copies, baseline, SPOILT_TARGETS)
    sys.exit(not met)


if __name__ == "__main__":
    main()
