import json
import secrets
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from puzzles_app.engine.formats import as_json, puzzlink_url
from puzzles_app.engine.generator import GaveUp, Generated, generate, ideas
from puzzles_app.engine.generator.sorts import BY_CODE, GIANT, Size, Sort, SortError, check
from puzzles_app.engine.generator.variety import REACH, Used
from puzzles_app.engine.grid import question_rule
from puzzles_app.engine.levels import DAILY_LEVELS, Level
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


def _size(text: str) -> Size:
    try:
        return Size.read(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a size, such as 12x10") from None


def _sort(options: dict[str, Any]) -> Sort:
    technique = BY_CODE.get(options["technique"])
    level = options["level"] or (technique and technique.rung) or (options["giant"] and Level.HARD)
    if not level:
        raise CommandError("--level is needed, or --giant or --technique.", returncode=2)
    sort = Sort(
        Level(level), RULES[options["rules"]], GIANT if options["giant"] else options["size"], technique
    )
    try:
        check(sort)
    except SortError as error:
        codes = zip(("level", "rules", "size", "technique"), error.nearest.codes, strict=True)
        nearest = " ".join(f"--{name} {code}" for name, code in codes if code not in ("", CLASSIC.code))
        raise CommandError(f"{error} The nearest that can be made is {nearest}", returncode=2) from None
    return sort


def _next(sort: Sort, seed: str, tick: Callable[[], None], made: list[Generated]) -> Generated:
    """One that differs from those `made`. Only a daily sort is sure to have layouts for a month."""
    is_daily = sort == Sort(sort.level) and sort.level in DAILY_LEVELS
    used = Used.after(sort.level, made) if is_daily else Used(ideas=Used.by(made[-2:]).ideas)
    try:
        return generate(
            sort.level, seed, tick, rules=sort.rules, size=sort.size, technique=sort.technique, avoid=used
        )
    except GaveUp as error:
        raise CommandError(error, returncode=2) from None


class Command(BaseCommand):
    help = "Make puzzles and draw them, or print them as JSON Lines. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        levels = [level.value for level in Level]
        parser.add_argument(
            "--level", type=str.lower, choices=levels, help="needed, except with --giant or --technique"
        )
        parser.add_argument("--rules", type=str.lower, choices=list(RULES), default=CLASSIC.code)
        sizes = parser.add_mutually_exclusive_group()
        sizes.add_argument(
            "--size", type=_size, metavar="WxH", help="such as 10x10; a side has 6 to 25 cells"
        )
        sizes.add_argument("--giant", action="store_true", help="17x17, and Hard unless --level is given")
        parser.add_argument(
            "--technique",
            type=lambda name: name.strip().lower().replace(" ", "-"),
            choices=list(BY_CODE),
            metavar="CODE",
            help=f"one that the puzzle must need: {', '.join(BY_CODE)}",
        )
        parser.add_argument("--seed", type=_seed, help="any text; the same seed gives the same puzzles")
        parser.add_argument("--count", type=_count, default=1, help="how many puzzles to make (default: 1)")
        parser.add_argument("--json", action="store_true", help="print a JSON line each, with the solution")

    def handle(self, *args: Any, **options: Any) -> None:
        sort, count = _sort(options), options["count"]
        level, rules, size, technique = sort.codes
        parts = ["giant" if options["giant"] else size, rules * (sort.rules != CLASSIC), technique, level]
        kind = "-".join(filter(None, parts))
        seed = secrets.token_hex(4) if options["seed"] is None else options["seed"]
        made: list[Generated] = []
        with running(self.stderr) as progress:
            for number in range(1, count + 1):
                tick = partial(progress.show, f"Making puzzle {number} of {count}")
                tick()
                puzzle = _next(sort, f"{seed}-{number}", tick, made)
                made = [*made[-REACH:], puzzle]
                progress.clear()
                if options["json"]:
                    emit(self.stdout, self.json_line(puzzle, sort, f"{kind}-{seed}-{number}"))
                else:
                    emit(self.stdout, self.describe(puzzle, sort, f"seed {seed}, puzzle {number} of {count}"))

    def json_line(self, puzzle: Generated, sort: Sort, name: str) -> str:
        extras: dict[str, object] = {
            "level": sort.level,
            "rung": puzzle.rung,
            "url": puzzlink_url(puzzle.grid),
        }
        extras |= {"rules": puzzle.grid.rules.code, "idea": puzzle.idea}
        extras |= {"technique": sort.technique.code} if sort.technique else {}
        return json.dumps(as_json(puzzle.grid, puzzle.solution, name) | extras)

    def describe(self, puzzle: Generated, sort: Sort, origin: str) -> str:
        grid = puzzle.grid
        lines = [
            f"{sort.level.label}, {grid.width}x{grid.height}, {origin}",
            "" if ideas.spoils(puzzle.idea) else ideas.title(puzzle.idea),
            f"Needs: {sort.technique.name}" if sort.technique else "",
            grid.rules.sentence and f"{grid.rules.name}: {grid.rules.sentence}",
            question_rule(grid),
            draw(grid),
            puzzlink_url(grid),
        ]
        return "\n".join(filter(None, lines)) + "\n\n"
