"""Time every hint on the stored Tough puzzles, and see that a time limit holds on the largest grids.

python -m benchmarks.hints
"""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from statistics import median, quantiles
from time import process_time

from puzzles_app.engine.grid import MAX_SIDE, Grid, shading
from puzzles_app.engine.hints import hint
from puzzles_app.engine.levels import Level
from puzzles_app.engine.logic import OutOfTime, grade

from .rigs.report import Report
from .rigs.stock import generated

LIMITS = (0.02, 0.1, 0.3)


def timed_hints(grid: Grid, black: set[int], white: set[int]) -> Iterator[tuple[Level, float]]:
    """Follow the hints to the end: the rung of each, and its CPU time in milliseconds."""
    near = None
    while True:
        start = process_time()
        given = hint(grid, black, white, near=near)
        if not given:
            return
        yield given.rung, (process_time() - start) * 1000
        black.update(given.black)
        white.update(given.white)
        near = (given.black + given.white)[0]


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
    report, chance = Report(), Random(0)
    hints: list[tuple[Level, float]] = []
    for puzzle in generated(Level.TOUGH):
        grid, wall = Grid.from_rows(puzzle["grid"]), shading(puzzle["solution"])
        marked = {cell for cell, clue in enumerate(grid.clues) if not clue and chance.random() < 0.1}
        hints += [*timed_hints(grid, set(), set()), *timed_hints(grid, marked & wall, marked - wall)]

    for title, times in (
        ("Hints on Tough puzzles", [ms for _, ms in hints]),
        ("The what-ifs among them", [ms for rung, ms in hints if rung is Level.TOUGH]),
    ):
        report.heading(f"{title}: {len(times)}")
        p95 = quantiles(times, n=20)[-1]
        report.figure("CPU ms, median", f"{median(times):.1f}")
        report.check("CPU ms, p95", f"{p95:.1f}", "< 100", p95 < 100)
        report.figure("CPU ms, worst", f"{max(times):.1f}")

    report.heading(f"Grading {MAX_SIDE}x{MAX_SIDE} grids against the clock")
    worst = max(overrun(grid, seconds) for grid in large_grids() for seconds in LIMITS) * 1000
    report.check("CPU ms past the limit, worst", f"{worst:.0f}", "< 100", worst < 100)
    report.end()


if __name__ == "__main__":
    main()
