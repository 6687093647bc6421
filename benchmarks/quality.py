"""Generate each level's puzzle for many days, and hold them against the standards for quality and time.

python -m benchmarks.quality [--days 100] [--levels hard] [--specials 20] [--release] [--write FILE]
"""

import argparse
import json
import resource
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from statistics import mean, median, quantiles
from time import process_time

from puzzles_app.engine.exact import Verdict, solve
from puzzles_app.engine.formats import as_json
from puzzles_app.engine.generator import Generated, generate
from puzzles_app.engine.generator.ideas import spoils
from puzzles_app.engine.generator.standards import flow, moments, opening
from puzzles_app.engine.generator.variety import Used
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.levels import DAILY_LEVELS, Level
from puzzles_app.engine.logic import Grade, effort, grade
from puzzles_app.engine.symmetry import Symmetry, is_symmetric, layout_key, pairings
from puzzles_app.engine.variations import CLASSIC, VARIATIONS, Rules

from .rigs import release
from .rigs.report import Report

MONTH = 30
FEWEST = {Level.EASY: 1, Level.MEDIUM: 2, Level.HARD: 3, Level.TOUGH: 3}
FORTNIGHT = 14


@dataclass(frozen=True)
class Made:
    puzzle: Generated
    graded: Grade
    seconds: float
    longest_silence: float


def make(level: Level, day: int, before: Sequence[Made] = (), rules: Rules = CLASSIC) -> Made:
    """As the site does, it avoids what the days before have had."""
    used = Used.after(level, [one.puzzle for one in before])
    start = last = process_time()
    silence = 0.0

    def tick() -> None:
        nonlocal last, silence
        now = process_time()
        last, silence = now, max(silence, now - last)

    puzzle = generate(level, f"day {day}", tick, rules=rules, avoid=used)
    tick()
    return Made(puzzle, grade(puzzle.grid), last - start, silence)


def symmetry(grid: Grid) -> str:
    places, found = set(grid.clue_cells), pairings(grid.width, grid.height, grid.clue_cells)
    turns = (Symmetry.QUARTER_TURN.cells(grid.width, grid.height, cell) for cell in places)
    if grid.width == grid.height and all(cells <= places for cells in turns):
        return "quarter-turn"
    if found.keys() & {Symmetry.LEFT_RIGHT, Symmetry.TOP_BOTTOM}:
        return "mirror"
    if found.keys() & {Symmetry.DIAGONAL, Symmetry.OTHER_DIAGONAL}:
        return "diagonal"
    return "half-turn" if found else "none"


def has_bare_area(puzzle: Generated) -> bool:
    width, height = puzzle.grid.width, puzzle.grid.height
    return any(
        puzzle.solution.isdisjoint((y + dy) * width + x + dx for dy, dx in product(range(4), repeat=2))
        for y, x in product(range(height - 3), range(width - 3))
    )


def has_number_theme(puzzle: Generated) -> bool:
    return not spoils(puzzle.idea) and puzzle.idea not in (None, "sparse", "empty-middle", "ring", "diamond")


def like_a_setters(report: Report, puzzles: list[Generated]) -> None:
    """The signs by which generated 10x10 puzzles are told from those of named setters."""
    grids = [puzzle.grid for puzzle in puzzles]
    clues = [(grid, cell) for grid in grids for cell in grid.clue_cells]
    for name, value, least in (
        ("at most 12 clues", mean(len(grid.clue_cells) <= 12 for grid in grids), 0.25),
        ("an exact theme in the numbers", mean(map(has_number_theme, puzzles)), 0.4),
        ("clues of three or four numbers", mean(len(grid.clues[cell]) > 2 for grid, cell in clues), 0.09),
    ):
        report.check(name, f"{value:.1%}", f">= {least:.0%}", value >= least)
    insets = [min(y, x, 9 - y, 9 - x) for _, cell in clues for y, x in [divmod(cell, 10)]]
    report.figure("clues one cell in from the edge", f"{insets.count(1) / len(insets):.1%}")


def specials(report: Report, count: int) -> None:
    for rules in VARIATIONS:
        report.heading(f"{rules.name}, {count} puzzles, Easy to Hard in turn")
        made = [make(DAILY_LEVELS[day % 3], day, rules=rules) for day in range(count)]
        pairs = [(one.puzzle.grid, Verdict(1, one.puzzle.solution)) for one in made]
        report.confirm("one solution each", all(solve(grid) == only for grid, only in pairs))
        report.confirm(
            "hints finish each, on its rung", all(one.graded.rung is one.puzzle.rung for one in made)
        )
        report.confirm(
            "each needs its rule", all(solve(replace(grid, rules=CLASSIC)) != only for grid, only in pairs)
        )
        seconds = [one.seconds for one in made]
        report.figure("CPU s, mean / worst", f"{mean(seconds):.2f} / {max(seconds):.2f}")


def variety(report: Report, level: Level, made: list[Made]) -> None:
    def most_within(values: Sequence[object], days: int) -> int:
        spans = (Counter(filter(None, values[day : day + days])) for day in range(len(values)))
        return max(max(span.values(), default=0) for span in spans)

    most = most_within([one.puzzle.idea for one in made], FORTNIGHT)
    report.check("one idea within 14 days, most", most, "<= 2", most <= 2)
    if level in (Level.HARD, Level.TOUGH):
        in_solve = mean(spoils(one.puzzle.idea) for one in made)
        report.check("with an idea in the solve", f"{in_solve:.0%}", ">= 33%", in_solve >= 1 / 3)
    if level is Level.HARD:
        openings = [opening(one.graded.steps) for one in made]
        figure = f"{median(openings):.0%}; {mean(each <= 0.15 for each in openings):.0%} by 15%"
        report.check("first step above Easy, median", figure, "<= 18%", median(openings) <= 0.18)
    if level is Level.MIXED:
        most = most_within([one.puzzle.rung for one in made], 7)
        report.check("one level within a week, most", most, "<= 3", most <= 3)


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
    span = 10 if easy else MONTH
    layouts = [layout_key(grid) for grid in grids]
    repeats = any(layout in layouts[day + 1 : day + 1 + span] for day, layout in enumerate(layouts))
    report.confirm(f"no layout twice in {span} days", not repeats)
    share(report, "cells with a clue", [len(g.clue_cells) / g.size for g in grids], 0, 0.23 if easy else 0.18)
    several = [mean(len(clue) > 1 for clue in own) for own in clues]
    held = [part for part, one in zip(several, puzzles, strict=True) if one.idea not in ("even", "single")]
    share(report, "clues of several numbers, if the idea allows", held, 0.3 if easy else 0.45, 1)
    if even := [part for part, one in zip(several, puzzles, strict=True) if one.idea == "even"]:
        share(report, "the same, with only even numbers", even, 0.2, 1)
    giveaways, most = [sum(clue in ("0", "7", "8") for clue in own) for own in clues], 0.25 if easy else 0.06
    report.check(
        "clues that are 0, 7 or 8",
        f"{sum(giveaways) / sum(map(len, clues)):.1%}",
        f"<= {most:.0%}, or one",
        all(count <= max(1, most * len(own)) for count, own in zip(giveaways, clues, strict=True)),
    )
    share(report, "black cells", [len(puzzle.solution) / puzzle.grid.size for puzzle in puzzles], 0.48, 0.62)
    report.confirm("no 4x4 area without wall", not any(map(has_bare_area, puzzles)))
    ideas = Counter(puzzle.idea for puzzle in puzzles if puzzle.idea)
    report.figure("ideas", dict(ideas.most_common()))
    if level not in (Level.EASY, Level.MEDIUM):
        report.confirm("each has an idea", ideas.total() == len(puzzles))
    if level is Level.HARD:
        like_a_setters(report, puzzles)
    if level is Level.MIXED:
        report.figure("different shapes", len({(grid.width, grid.height) for grid in grids}))
        report.figure("not square", sum(grid.width != grid.height for grid in grids))
        report.figure("rungs", dict(Counter(puzzle.rung.value for puzzle in puzzles)))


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
        share(report, "cells decided before any Tough step", openings, 0.15, 1)
        what_ifs = max(sum(step.is_what_if for step in one.graded.steps) for one in made)
        report.check("what-ifs in a puzzle, most", what_ifs, "<= 1", what_ifs <= 1)
    ways = [max(step.ways for step in one.graded.steps) for one in made]
    report.figure("most placements in a step, median / worst", f"{median(ways):g} / {max(ways)}")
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
    figure = f"{mean(seconds):.2f} / {max(seconds):.2f}"
    report.check("CPU s, mean / worst", figure, "worst <= 30", max(seconds) <= 30)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=100, help="puzzles of each level, at least 2")
    parser.add_argument("--levels", nargs="*", type=Level, default=DAILY_LEVELS)
    parser.add_argument("--specials", type=int, default=20, help="puzzles of each variation")
    parser.add_argument(
        "--release", action="store_true", help="meanwhile time the last release on as many days"
    )
    parser.add_argument("--write", type=Path, help="also write the puzzles here, as JSON lines")
    options = parser.parse_args()
    if options.days < 2:
        parser.error("--days must be at least 2")

    report = Report()
    pool = ProcessPoolExecutor(1)
    other = options.release and pool.submit(release.seconds_a_day, options.days, options.levels)
    made: dict[Level, list[Made]] = {level: [] for level in options.levels}
    for day, level in product(range(options.days), made):
        print(f"\rDay {day + 1} of {options.days}", end="", file=sys.stderr, flush=True)
        made[level].append(make(level, day, made[level]))
    print(file=sys.stderr)
    if options.write:
        with options.write.open("w", encoding="utf-8") as file:
            for level, day in product(made, range(options.days)):
                puzzle = made[level][day].puzzle
                form = as_json(puzzle.grid, puzzle.solution, f"{level}-{day}")
                print(
                    json.dumps({**form, "level": level, "rung": puzzle.rung, "idea": puzzle.idea}), file=file
                )

    for level, own in made.items():
        report.heading(f"{level.label}, {len(own)} puzzles: mean or median (least-most)")
        looks(report, level, [one.puzzle for one in own])
        variety(report, level, own)
        paths(report, own)

    if options.specials:
        specials(report, options.specials)

    report.heading("All together")
    if len(made) == len(DAILY_LEVELS):
        days = [sum(one.seconds for one in five) for five in zip(*made.values(), strict=True)]
        report.figure("CPU s for a day's five, mean", f"{mean(days):.1f}")
        report.check("CPU s for a day's five, median", f"{median(days):.1f}", "<= 10", median(days) <= 10)
    if other:
        ours = sum(one.seconds for own in made.values() for one in own) / options.days
        theirs = other.result()
        figure = f"{ours:.1f} / {theirs:.1f} = {ours / theirs:.2f}"
        report.check("CPU s for a day, mean, here / in the release", figure, "<= 0.5", ours <= theirs / 2)
    silence = max((one.longest_silence for own in made.values() for one in own), default=0)
    report.check("CPU s between two ticks, worst", f"{silence:.2f}", "<= 0.2", silence <= 0.2)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    report.check("peak memory, MB", f"{peak:.0f}", "< 150", peak < 150)
    report.end()


if __name__ == "__main__":
    main()
