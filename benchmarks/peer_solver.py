"""Time the exact solver beside multi-puzzle-solver (CP-SAT), on generated puzzles.

uv run --with multi-puzzle-solver --with 'ortools==9.14.*' python -m benchmarks.peer_solver
"""

import argparse
from importlib import import_module

from benchmarks.solver import compare
from puzzles_app.engine.generator import generate
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.levels import DAILY_LEVELS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--count", type=int, default=10, help="puzzles of each level")
    count = parser.parse_args().count
    # By name, since they are no part of the project's environment and mypy cannot see them.
    numpy = import_module("numpy")
    tapa = import_module("puzzle_solver.puzzles.tapa.tapa")

    def peer(grid: Grid) -> int:
        cells = numpy.array(["/".join(clue) for clue in grid.clues]).reshape(grid.height, grid.width)
        return min(len(tapa.Board(cells).solve_and_print(verbose=False)), 2)

    for level in DAILY_LEVELS:
        grids = [generate(level, f"peer-{number}").grid for number in range(count)]
        # The peer takes no 0 and no 8.
        if usable := [grid for grid in grids if not {"0", "8"} & set(grid.clues)]:
            compare(level.label, usable, peer, {})


if __name__ == "__main__":
    main()
