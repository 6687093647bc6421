"""Generate the puzzles of training, and cut their positions. It takes about 15 minutes of CPU.

python -m benchmarks.write_library
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import Any

from puzzles_app.engine.generator import generate
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.hints.pattern import Pattern
from puzzles_app.engine.hints.patterns import PATTERNS
from puzzles_app.engine.levels import ALL_RUNGS, Level
from puzzles_app.engine.symmetry import fingerprint
from puzzles_app.engine.training import library
from puzzles_app.engine.training.cutting import first_rating, where_needed
from puzzles_app.engine.training.judging import own_step
from puzzles_app.engine.training.positions import Cut
from puzzles_app.engine.variations import CLASSIC, VARIATIONS, Rules
from puzzles_app.training.chapters import CHAPTERS, TAUGHT, Chapter

PUZZLES = {CLASSIC: dict(zip(ALL_RUNGS, (90, 130, 100, 170, 50), strict=True))}
PUZZLES |= {rules: {Level.EASY: 12, Level.MEDIUM: 20, Level.HARD: 12} for rules in VARIATIONS}
MOST_OF_A_PATTERN = 120
MOST_OF_A_VARIATIONS_PATTERN = 30
# With fewer grey cells, there is nothing to look for.
FEWEST_GREY = 10
LONGEST_CHAIN = 12

# By pattern, each with whether no other pattern gives a cell there.
Cuts = dict[str, list[tuple[Cut, bool]]]


def made(rules: Rules, level: Level, number: int) -> Grid:
    return generate(level, f"training/{number}", rules=rules).grid


def cuts(grid: Grid) -> Cuts:
    """For each pattern, up to three positions that lie well apart in the solve."""
    found: Cuts = defaultdict(list)
    for code, pattern in PATTERNS.items():
        for cut, is_alone in (
            where_needed(grid, [pattern], Random(code)) if pattern.rules == grid.rules else ()
        ):
            is_apart = not found[code] or len(cut.given - found[code][-1][0].given) >= 8
            is_open = grid.clues.count("") - len(cut.given) >= FEWEST_GREY
            if is_apart and is_open and len(found[code]) < 3 and len(own_step(cut).chain) <= LONGEST_CHAIN:
                found[code].append((cut, is_alone))
    return {code: each for code, each in found.items() if each}


def whole_puzzle(chapter: Chapter, candidates: dict[Grid, Cuts]) -> Grid:
    """One that needs some pattern of its own, few of later chapters, and then most of its own."""
    later = [PATTERNS[code] for code in TAUGHT[TAUGHT.index(chapter.codes[-1]) + 1 :]]

    def needs(grid: Grid, patterns: list[Pattern]) -> int:
        return sum(is_alone for _, is_alone in where_needed(grid, patterns, Random(0)))

    def fit(grid: Grid) -> tuple[int, int, int]:
        own = len(candidates[grid].keys() & chapter.codes)
        return min(needs(grid, chapter.patterns), 1), -needs(grid, later), own

    return max((grid for grid, found in candidates.items() if found.keys() & chapter.codes), key=fit)


def last_cells() -> Iterator[Cut]:
    """No generated puzzle has a wall of one cell, so these are drawn."""
    for drawing in (
        "0 . . . / . . 0 . / . 0 . . / . . . .",
        ". . 0 . . / . 0 . . . / . . . 0 . / . . . 0 . / 0 . . . .",
    ):
        grid = Grid.from_rows(drawing.split("/"))
        white = {cell for clue in grid.clue_cells for cell in grid.ring(clue) if cell is not None}
        yield Cut(grid, frozenset(white) - {*grid.clue_cells}, "last-cell")


def line(grid: Grid, **fields: Any) -> str:
    return json.dumps({"rules": grid.rules.code, "grid": grid.rows(), **fields}, separators=(",", ":"))


def chosen(found: dict[Grid, Cuts], level_of: dict[Grid, Level]) -> dict[Grid, list[Cut]]:
    """Best are those that no other pattern solves, a puzzle's first, and those of a near level."""
    taken: dict[Grid, list[Cut]] = defaultdict(list)
    # The rarest choose first, as a position may serve two patterns.
    for code in sorted(PATTERNS, key=lambda code: sum(code in each for each in found.values())):
        pattern, ranked = PATTERNS[code], []
        for grid, of_grid in found.items():
            is_far = ALL_RUNGS.index(level_of[grid]) > ALL_RUNGS.index(pattern.rung) + 1
            for place, (cut, is_alone) in enumerate(of_grid.get(code, ())):
                if all(cut.given != other.given for other in taken.get(grid, ())):
                    ranked.append((place + 3 * (not is_alone) + is_far, cut))
        Random(code).shuffle(ranked)
        ranked.sort(key=lambda pair: pair[0])
        for _, cut in ranked[
            : MOST_OF_A_PATTERN if pattern.rules == CLASSIC else MOST_OF_A_VARIATIONS_PATTERN
        ]:
            taken[cut.grid].append(cut)
    return taken | {cut.grid: [cut] for cut in last_cells()}


def main() -> None:
    orders = [
        (rules, level, n)
        for rules, counts in PUZZLES.items()
        for level in counts
        for n in range(counts[level])
    ]
    with ProcessPoolExecutor() as pool:
        grids = pool.map(made, *zip(*orders, strict=True))
        # Small grids can come up twice.
        distinct = {fingerprint(grid): (grid, order[1]) for grid, order in zip(grids, orders, strict=True)}
        level_of = dict(distinct.values())
        found = dict(zip(level_of, pool.map(cuts, level_of), strict=True))
    lines = []
    for chapter in CHAPTERS.values():
        own_level = [grid for grid in found if (grid.rules, level_of[grid]) == (CLASSIC, chapter.rung)]
        grid = whole_puzzle(chapter, {grid: found[grid] for grid in own_level})
        del found[grid]
        lines.append(line(grid, chapter=chapter.slug))
    counts: Counter[str] = Counter()
    for grid, own in chosen(found, level_of).items():
        positions = [
            [cut.code, first_rating(cut), f"{sum(1 << cell for cell in cut.given):x}"] for cut in own
        ]
        lines.append(line(grid, positions=positions))
        counts.update(cut.code for cut in own)
    library.PATH.write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(*(f"{code}: {counts[code]}" for code in PATTERNS), sep="\n")


if __name__ == "__main__":
    main()
