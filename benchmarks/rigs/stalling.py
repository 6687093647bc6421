"""Simulated players who follow the logic, place some of the dots, and get stuck on one chosen step."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from puzzles_app.coach.reviews import stalls
from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.hints import Hint, solve_path
from puzzles_app.engine.levels import Level
from puzzles_app.models import GREY, Attempt, Puzzle, Stroke, packed_logs

from .server import CHECKOUT

STALL_MS = 60_000


@dataclass
class Tally:
    """Of the stalls that were planted, those that a log can tell apart are `clear`."""

    planted: int = 0
    named: int = 0
    clear: int = 0
    clear_named: int = 0


def plant(share_of_dots: float, every: int = 1) -> Tally:
    """A solve for each step above Easy of the sample of generated puzzles, or of one puzzle in `every`."""
    tally, chance = Tally(), Random(1)
    for made in map(json.loads, (CHECKOUT / "tests/generated.jsonl").read_text().splitlines()[::every]):
        puzzle = Puzzle.of(Grid.from_rows(made["grid"]), shading(made["solution"]))
        path = list(solve_path(puzzle.grid))
        marks = marked(path, share_of_dots, chance)
        for place, is_clear in hard_steps(path, marks):
            longest = stalls.study(attempt(puzzle, marks, place, chance))[0]
            tally.planted += 1
            tally.named += path[place].pattern in (longest["pattern"], *longest["other_patterns"])
            tally.clear += is_clear
            tally.clear_named += is_clear and longest["pattern"] == path[place].pattern
    return tally


def marked(path: Sequence[Hint], share: float, chance: Random) -> list[tuple[list[int], list[int]]]:
    """The black cells of each step, and those of its dots that the player places."""
    return [(list(step.black), [cell for cell in step.white if chance.random() < share]) for step in path]


def attempt(
    puzzle: Puzzle, marks: Sequence[tuple[list[int], list[int]]], planted: int, chance: Random
) -> Attempt:
    """Unsaved. Each mark is a click of its own, in any order within its step."""
    strokes, at, now = [], 0, GREY * puzzle.grid.size
    for place, (black, white) in enumerate(marks):
        at += STALL_MS * (place == planted)
        clicks = [{"black": [cell]} for cell in black] + [{"white": [cell]} for cell in white]
        for changes in chance.sample(clicks, len(clicks)):
            at += chance.randrange(300, 3000)
            strokes.append(("mark", changes, at))
            now = Stroke(changes=changes).applied_to(now)
    return Attempt(puzzle=puzzle, marks=now, stroke_count=len(strokes), packed_log=packed_logs.pack(strokes))


def hard_steps(
    path: Sequence[Hint], marks: Sequence[tuple[list[int], list[int]]]
) -> Iterator[tuple[int, bool]]:
    """Each step above Easy, and whether a log can tell a stall on it from one on another pattern.

    It cannot if the player marks nothing between two such steps, or nothing black after them.
    """
    waiting: list[int] = []
    for place, step in enumerate(path):
        waiting += [place] * (step.rung is not Level.EASY)
        if any(marks[place]) and any(black for black, _ in marks[place:]):
            yield from ((each, len({path[other].pattern for other in waiting}) == 1) for each in waiting)
            waiting = []
