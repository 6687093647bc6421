"""Generate each level's puzzle for many days, and hold them against the standards for quality and time.

python -m benchmarks.quality [--days 100] [--write PUZZLES.jsonl]
"""

import argparse
import json
import resource
import sys
from collections import Counter
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from statistics import mean, median, quantiles
from time import process_time

from puzzles_app.engine.exact import solve
from puzzles_app.engine.formats import as_json
from puzzles_app.engine.generator import Generated, generate
from puzzles_app.engine.generator.standards import effort, flow, moments
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.levels import Level
from puzzles_app.engine.logic import Grade, grade
from puzzles_app.engine.symmetry import fingerprint, is_symmetric

from .rigs.report import Report

MONTH = 30
FEWEST = {Level.EASY: 1, Level.MEDIUM: 2, Level.HARD: 3, Level.TOUGH: 3}


@dataclass(frozen=True)
class Made:
    puzzle: Generated
    graded: Grade
    seconds: float
    longest_silence: float


def make(level: Level, day: int) -> Made:
    start = last = process_time()
    silence = 0.0

    def tick() -> None:
        nonlocal last, silence
        now = process_time()
        last, silence = now, max(silence, now - last)

    puzzle = generate(level, f"day {day}", tick)
    tick()
    return Made(puzzle, grade(puzzle.grid), last - start, silence)


def symmetry(grid: Grid) -> str:
    points = {divmod(cell, grid.width) for cell in grid.clue_cells}
    bottom, right = grid.height - 1, grid.width - 1
    mirror = points in ({(y, right - x) for y, x in points}, {(bottom - y, x) for y, x in points})
    diagonal = points in ({(x, y) for y, x in points}, {(right - x, bottom - y) for y, x in points})
    if bottom == right and points == {(x, right - y) for y, x in points}:
        return "quarter-turn"
    if mirror:
        return "mirror"
    if bottom == right and diagonal:
        return "diagonal"
    return "half-turn" if points == {(bottom - y, right - x) for y, x in points} else "none"


def has_bare_area(puzzle: Generated) -> bool:
    width, height = puzzle.grid.width, puzzle.grid.height
    return any(
        puzzle.solution.isdisjoint((y + dy) * width + x + dx for dy, dx in product(range(4), repeat=2))
        for y, x in product(range(height - 3), range(width - 3))
    )


def share(report: Report, name: str, values: list[float], low: float, high: float) -> None:
    """The mean and the range, against limits that every puzzle must keep."""
    figure = f"{mean(values):.1%} ({min(values):.0%}-{max(values):.0%})"
    target = f"{low:.0%} to {high:.0%}" if low and high < 1 else f">= {low:.0%}" if low else f"<= {high:.0%}"
    report.check(name, figure, target, low <= min(values) and max(values) <= high)


def looks(report: Report, level: Level, puzzles: list[Generated]) -> None:
    easy, grids = level is Level.EASY, [puzzle.grid for puzzle in puzzles]
    clues = [[clue for clue in grid.clues if clue] for grid in grids]
    report.confirm("every picture is symmetric", all(map(is_symmetric, grids)))
    kinds = Counter(map(symmetry, grids)).most_common()
    report.figure("symmetries", ", ".join(f"{count} {kind}" for kind, count in kinds))
    places = [replace(grid, clues=tuple(clue and "?" for clue in grid.clues)) for grid in grids[:MONTH]]
    report.figure(f"different pictures in {len(places)} days", len(set(map(fingerprint, places))))
    share(report, "cells with a clue", [len(g.clue_cells) / g.size for g in grids], 0, 0.23 if easy else 0.18)
    several = [mean(len(clue) > 1 for clue in own) for own in clues]
    share(report, "clues of several numbers", several, 0.3 if easy else 0.45, 1)
    giveaways = [mean(clue in ("0", "7", "8") for clue in own) for own in clues]
    share(report, "clues that are 0, 7 or 8", giveaways, 0, 0.25 if easy else 0.06)
    share(report, "black cells", [len(puzzle.solution) / puzzle.grid.size for puzzle in puzzles], 0.48, 0.62)
    report.confirm("no 4x4 area without wall", not any(map(has_bare_area, puzzles)))
    if level is Level.MIXED:
        report.figure("different shapes", len({(grid.width, grid.height) for grid in grids}))
        report.figure("not square", sum(grid.width != grid.height for grid in grids))
        report.figure("rungs", dict(Counter(puzzle.rung.value for puzzle in puzzles)))
        report.figure("themes", dict(Counter(puzzle.theme for puzzle in puzzles if puzzle.theme)))


def paths(report: Report, made: list[Made]) -> None:
    verdicts = [(solve(one.puzzle.grid), one.puzzle.solution) for one in made]
    report.confirm("one solution each", all(v.solutions == 1 and v.solution == wall for v, wall in verdicts))
    report.confirm("each needs exactly its rung", all(one.graded.rung is one.puzzle.rung for one in made))
    tops = [moments(one.graded.steps, one.puzzle.rung) for one in made]
    counts = [len(top) for top in tops]
    enough = all(count >= FEWEST[one.puzzle.rung] for count, one in zip(counts, made, strict=True))
    report.check(
        "steps of that rung", f"{median(counts):g} ({min(counts)}-{max(counts)})", "the rung's", enough
    )
    report.figure("cells decided before the first of them, median", f"{median(top[0] for top in tops):.0%}")
    report.figure("cells decided before the last of them, median", f"{median(top[-1] for top in tops):.0%}")
    if openings := [top[0] for one, top in zip(made, tops, strict=True) if one.puzzle.rung is Level.TOUGH]:
        share(report, "cells decided before any what-if", openings, 0.15, 1)
    share(
        report,
        "steps near the one before",
        [flow(one.puzzle.grid, one.graded.steps) for one in made],
        0.75,
        1,
    )
    low, *_, high = quantiles([effort(one.graded.steps) for one in made], n=10, method="inclusive")
    report.check("effort, p90 / p10", f"{high:.0f} / {low:.0f} = {high / low:.2f}", "<= 2", high <= 2 * low)
    seconds = [one.seconds for one in made]
    figure = f"{median(seconds):.2f} / {max(seconds):.2f}"
    report.check("CPU s, median / worst", figure, "worst <= 30", max(seconds) <= 30)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=100, help="puzzles of each level, at least 2")
    parser.add_argument("--write", type=Path, help="also write the puzzles here, as JSON lines")
    options = parser.parse_args()
    if options.days < 2:
        parser.error("--days must be at least 2")

    report = Report()
    made: dict[Level, list[Made]] = {level: [] for level in Level}
    for day, level in product(range(options.days), Level):
        print(f"\rDay {day + 1} of {options.days}", end="", file=sys.stderr, flush=True)
        made[level].append(make(level, day))
    print(file=sys.stderr)
    if options.write:
        with options.write.open("w", encoding="utf-8") as file:
            for level, day in product(Level, range(options.days)):
                puzzle = made[level][day].puzzle
                form = as_json(puzzle.grid, puzzle.solution, f"{level}-{day}")
                print(json.dumps({**form, "level": level, "rung": puzzle.rung}), file=file)

    for level, own in made.items():
        report.heading(f"{level.label}, {len(own)} puzzles: mean or median (least-most)")
        looks(report, level, [one.puzzle for one in own])
        paths(report, own)

    report.heading("A day's five puzzles")
    days = [sum(one.seconds for one in five) for five in zip(*made.values(), strict=True)]
    for count in sorted({min(MONTH, len(days)), len(days)}):
        typical = median(days[:count])
        report.check(f"CPU s, median of {count} days", f"{typical:.1f}", "<= 10", typical <= 10)
    silence = max(one.longest_silence for own in made.values() for one in own)
    report.check("CPU s between two ticks, worst", f"{silence:.2f}", "<= 0.2", silence <= 0.2)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    report.check("peak memory, MB", f"{peak:.0f}", "< 150", peak < 150)
    report.end()


if __name__ == "__main__":
    main()
