import json
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections import Counter
from pathlib import Path
from time import process_time
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from puzzles_app.engine.exact import Verdict, solve
from puzzles_app.engine.formats import PuzzleEntry, has_link, read_puzzles
from puzzles_app.engine.grid import Grid, PuzzleError
from puzzles_app.engine.hints.patterns import pattern_of
from puzzles_app.engine.logic import TECHNIQUES, OutOfTime, Step, grade
from puzzles_app.engine.variations import CLASSIC, RULES
from puzzles_app.management.terminal import draw, emit, running

LARGEST_INPUT = 100_000_000


def _seconds(text: str) -> float:
    try:
        if float(text) > 0:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a number above 0")


def _read(source: str) -> str | bytes:
    try:
        if source == "-":
            data = sys.stdin.buffer.read(LARGEST_INPUT + 1)
        else:
            with Path(source).open("rb") as file:
                data = file.read(LARGEST_INPUT + 1)
    except OSError as error:
        if has_link(source):
            return source
        raise CommandError(
            f"Cannot read {source[:200]!r}: {error.strerror}. "
            "Give a puzz.link or Penpa+ link, a file, or - for standard input."
        ) from None
    if len(data) > LARGEST_INPUT:
        raise CommandError(f"The input is over {LARGEST_INPUT // 10**6} MB. Split it into smaller files.")
    return data


def _reasoning(grid: Grid, seconds: float) -> list[str]:
    """The level of a puzzle with one solution, and how often each technique is needed."""
    try:
        result = grade(grid, seconds=seconds)
    except OutOfTime:
        return [f"Level: not found within {seconds:g} s."]
    if result.rung is None:
        return ["Level: Expert. No technique finishes it, so hints would have to reveal a cell."]
    in_order = sorted(result.steps, key=lambda step: TECHNIQUES.index(step.technique))
    used = Counter(f"{_name(grid, step)} ({step.technique.rung.label})" for step in in_order)
    return [
        f"Level: {result.rung.label}",
        "Techniques:",
        *(f"{count:5}  {name}" for name, count in used.items()),
    ]


def _name(grid: Grid, step: Step) -> str:
    """A technique is named for what it does under the classic rules, which may not be what it did."""
    pattern = pattern_of(grid, step)
    return pattern.name if pattern and pattern.rules != CLASSIC else step.technique.name


class Command(BaseCommand):
    help = "Solve puzzles, and say whether each has no solution, one or several. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "source", help="a puzz.link or Penpa+ link, a file (.jsonl is a batch), or - for standard input"
        )
        parser.add_argument(
            "--rules",
            type=str.lower,
            choices=list(RULES),
            default=CLASSIC.code,
            help="the rules of each puzzle that does not name its own",
        )
        parser.add_argument("--json", action="store_true", help="print a JSON line for each puzzle")
        parser.add_argument(
            "--seconds", type=_seconds, default=20.0, help="give up on a puzzle after this long (default: 20)"
        )

    def handle(self, *args: Any, source: str, seconds: float, **options: Any) -> None:
        with running(self.stderr) as progress:
            try:
                for number, entry in enumerate(read_puzzles(_read(source), RULES[options["rules"]]), 1):
                    if entry.warning:
                        self.stderr.write(f"Warning for puzzle {number}: {entry.warning}")
                    progress.show(f"Solving puzzle {number}")
                    started = process_time()
                    verdict = solve(entry.grid, budget=None, seconds=seconds)
                    ms = (process_time() - started) * 1000
                    if options["json"]:
                        report = self.json_line(entry, verdict, ms)
                    else:
                        report = "\n" * (number > 1) + self.describe(entry, verdict, seconds)
                    progress.clear()
                    emit(self.stdout, report)
            except PuzzleError as error:
                raise CommandError(error) from None

    def json_line(self, entry: PuzzleEntry, verdict: Verdict, ms: float) -> str:
        line = {
            "id": entry.id,
            "solutions": verdict.solutions,
            "solution": entry.grid.shading_rows(verdict.solution) if verdict.solution else None,
            "ms": round(ms, 2),
        }
        return json.dumps(line | {"gave_up": True} if verdict.solutions is None else line)

    def describe(self, entry: PuzzleEntry, verdict: Verdict, seconds: float) -> str:
        lines = []
        if entry.id is not None:
            lines.append(str(entry.id) if str(entry.id).isprintable() else ascii(entry.id))
        lines.append(draw(entry.grid, verdict.solution or frozenset()))
        if verdict.solutions is None:
            found = (
                "one solution found, but there may be more" if verdict.solution else "no solution found yet"
            )
            lines.append(f"Gave up after {seconds:g} s: {found}. Allow longer with --seconds.")
        elif verdict.solutions == 1:
            lines += ["One solution.", *_reasoning(entry.grid, seconds)]
        else:
            lines.append("Several solutions; this is one of them." if verdict.solutions else "No solution.")
        return "\n".join(lines)
