import json
import secrets
from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from puzzles_app.engine.formats import as_json, puzzlink_url
from puzzles_app.engine.generator import Generated, generate, ideas
from puzzles_app.engine.grid import question_rule
from puzzles_app.engine.levels import Level
from puzzles_app.engine.variations import CLASSIC, RULES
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
        levels = [level.value for level in Level]
        parser.add_argument("--level", type=str.lower, choices=levels, help="needed, except with --giant")
        parser.add_argument("--rules", type=str.lower, choices=list(RULES), default=CLASSIC.code)
        parser.add_argument("--giant", action="store_true", help="17x17, and Hard unless --level is given")
        parser.add_argument("--seed", type=_seed, help="any text; the same seed gives the same puzzles")
        parser.add_argument("--count", type=_count, default=1, help="how many puzzles to make (default: 1)")
        parser.add_argument("--json", action="store_true", help="print a JSON line each, with the solution")

    def handle(self, *args: Any, **options: Any) -> None:
        if not (options["level"] or options["giant"]):
            raise CommandError("--level is needed, or --giant.", returncode=2)
        level, count = Level(options["level"] or Level.HARD), options["count"]
        rules, giant = RULES[options["rules"]], options["giant"]
        kind = "-".join(["giant"] * giant + [rules.code] * (rules != CLASSIC) + [level])
        seed = secrets.token_hex(4) if options["seed"] is None else options["seed"]
        with running(self.stderr) as progress:
            for number in range(1, count + 1):
                tick = partial(progress.show, f"Making puzzle {number} of {count}")
                tick()
                puzzle = generate(level, f"{seed}-{number}", tick, rules=rules, giant=giant)
                progress.clear()
                if options["json"]:
                    emit(self.stdout, self.json_line(puzzle, level, f"{kind}-{seed}-{number}"))
                else:
                    emit(
                        self.stdout, self.describe(puzzle, level, f"seed {seed}, puzzle {number} of {count}")
                    )

    def json_line(self, puzzle: Generated, level: Level, name: str) -> str:
        extras: dict[str, object] = {"level": level, "rung": puzzle.rung, "url": puzzlink_url(puzzle.grid)}
        extras |= {"rules": puzzle.grid.rules.code, "idea": puzzle.idea}
        return json.dumps(as_json(puzzle.grid, puzzle.solution, name) | extras)

    def describe(self, puzzle: Generated, level: Level, origin: str) -> str:
        grid = puzzle.grid
        lines = [
            f"{level.label}, {grid.width}x{grid.height}, {origin}",
            "" if ideas.spoils(puzzle.idea) else ideas.title(puzzle.idea),
            grid.rules.sentence and f"{grid.rules.name}: {grid.rules.sentence}",
            question_rule(grid),
            draw(grid),
            puzzlink_url(grid),
        ]
        return "\n".join(filter(None, lines)) + "\n\n"
