"""Puzzles to order: how long the standard sizes take, and that each sort is what was asked for.

uv run --with clingo python -m benchmarks.orders [--baseline BASELINE.py] [--count 10] [--days 20]
"""

import argparse
import runpy
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from time import process_time

from puzzles_app.engine.exact import Verdict, solve
from puzzles_app.engine.generator import Generated, generate
from puzzles_app.engine.generator.sorts import Sort
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.engine.logic import grade
from puzzles_app.engine.logic.board import Board
from puzzles_app.engine.logic.solving import steps_from
from puzzles_app.engine.logic.techniques import TIERS
from puzzles_app.engine.variations import CLASSIC

from .rigs import release
from .rigs.report import Report

# The targets are for a machine on which the release takes this long for a day's five.
RELEASE_SECONDS = 8
# Each with the median CPU time that it may take, if it has a target.
SORTS = {
    Sort.read("tough", size="10x10"): 2,
    Sort.read("hard", size="20x20"): 20,
    Sort.read("hard", size="25x25"): 60,
    Sort.read("easy", size="6x25", technique="pocket"): None,
    Sort.read("medium", size="14x9", technique="would-shut-the-wall-in"): None,
    Sort.read("hard", size="7x7", technique="bridge"): None,
    Sort.read("tough", size="10x10", technique="three-clues"): None,
    Sort.read("expert", size="8x8"): None,
    Sort.read("hard", "line", "9x12", "two-clues"): None,
    Sort.read("tough", "pata", "8x8"): None,
    Sort.read("medium", "knapp-daneben", "16x16"): None,
    Sort.read("medium", "yin-yang", "7x7", "border"): None,
}


def make(sort: Sort, seed: int) -> tuple[Generated, float]:
    start = process_time()
    made = generate(sort.level, f"order {seed}", rules=sort.rules, size=sort.size, technique=sort.technique)
    return made, process_time() - start


def stalls_without(sort: Sort, made: Generated) -> bool:
    """Step by step, with every other technique of its tier and those before."""
    last = next(number for number, tier in enumerate(TIERS) if sort.technique in tier)
    tiers = [tuple(each for each in tier if each is not sort.technique) for tier in TIERS[: last + 1]]
    board = Board.of(made.grid)
    decided = sum(len(step.black + step.white) for step in steps_from(board, board.start, tiers=tiers))
    return decided < made.grid.clues.count("")


def confirm(
    report: Report, sort: Sort, made: list[Generated], baseline: Callable[[list[str]], list[object]] | None
) -> None:
    report.confirm(
        "of that size and those rules",
        all((one.grid.width, one.grid.height) == sort.size and one.grid.rules == sort.rules for one in made),
    )
    report.confirm("one solution each", all(solve(one.grid) == Verdict(1, one.solution) for one in made))
    if baseline and sort.rules == CLASSIC:
        report.confirm("also by the baseline", all(len(baseline(one.grid.rows())) == 1 for one in made))
    report.confirm("of that level", all(grade(one.grid).rung is sort.level for one in made))
    if sort.technique:
        report.confirm("not finished without the technique", all(stalls_without(sort, one) for one in made))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--baseline", help="a script whose solve(rows) returns up to two solutions")
    parser.add_argument("--count", type=int, default=10, help="puzzles of each sort")
    parser.add_argument("--days", type=int, default=20, help="days on which the release is timed meanwhile")
    options, report = parser.parse_args(), Report()
    baseline = runpy.run_path(options.baseline)["solve"] if options.baseline else None
    medians = {}
    with ProcessPoolExecutor(1) as pool:
        release_day = pool.submit(release.seconds_a_day, options.days, DAILY_LEVELS)
        for sort in SORTS:
            report.heading(sort.label)
            made, seconds = zip(*(make(sort, seed) for seed in range(options.count)), strict=True)
            medians[sort] = median(seconds)
            report.figure("CPU s, median / worst", f"{medians[sort]:.1f} / {max(seconds):.1f}")
            confirm(report, sort, list(made), baseline)
    report.heading(
        f"Scaled to a release's day of {RELEASE_SECONDS} s; here it took {release_day.result():.1f}"
    )
    for sort, target in SORTS.items():
        if target:
            scaled = medians[sort] * RELEASE_SECONDS / release_day.result()
            report.check(f"{sort.label}, median CPU s", f"{scaled:.1f}", f"<= {target}", scaled <= target)
    report.end()


if __name__ == "__main__":
    main()
