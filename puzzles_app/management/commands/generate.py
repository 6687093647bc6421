import json
import secrets
from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand

from puzzles_app.engine.formats import as_json, puzzlink_url
from puzzles_app.engine.generator import Generated, generate
from puzzles_app.engine.levels import Level
from puzzles_app.management.terminal import draw, emit, running


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _seed(text: str) -> str:
    if not text.isprintable():
        raise ArgumentTypeError(f"{text!r} is not printable text")
    return text


class Command(BaseCommand):
    help = "Make puzzles and draw them, or print them as JSON Lines. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--level", required=True, type=str.lower, choices=[level.value for level in Level]
        )
        parser.add_argument("--seed", type=_seed, help="any text; the same seed gives the same puzzles")
        parser.add_argument("--count", type=_count, default=1, help="how many puzzles to make (default: 1)")
        parser.add_argument("--json", action="store_true", help="print a JSON line each, with the solution")

    def handle(self, *args: Any, **options: Any) -> None:
        level, count = Level(options["level"]), options["count"]
        seed = secrets.token_hex(4) if options["seed"] is None else options["seed"]
        with running(self.stderr) as progress:
            for number in range(1, count + 1):
                tick = partial(progress.show, f"Making puzzle {number} of {count}")
                tick()
                puzzle = generate(level, f"{seed}-{number}", tick)
                progress.clear()
                if options["json"]:
                    emit(self.stdout, self.json_line(puzzle, level, f"{level}-{seed}-{number}"))
                else:
                    emit(
                        self.stdout, self.describe(puzzle, level, f"seed {seed}, puzzle {number} of {count}")
                    )

    def json_line(self, puzzle: Generated, level: Level, name: str) -> str:
        extras = {"level": level, "rung": puzzle.rung, "url": puzzlink_url(puzzle.grid)}
        return json.dumps(as_json(puzzle.grid, puzzle.solution, name) | extras)

    def describe(self, puzzle: Generated, level: Level, origin: str) -> str:
        grid = puzzle.grid
        return f"{level.label}, {grid.width}x{grid.height}, {origin}\n{draw(grid)}\n{puzzlink_url(grid)}\n\n"
