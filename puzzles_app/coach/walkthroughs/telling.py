"""A puzzle's walkthrough, which is the same for all its players."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, cast

from django.core.cache import caches
from django.utils.translation import get_language

from ...engine.grid import Grid
from ...engine.hints import story
from ...engine.levels import ALL_RUNGS, Level
from ...models import BLACK, GREY, WHITE, Puzzle
from ...play import policy, stored_hints
from ...web import heavy_work
from ...web.limits import Requester


@dataclass(frozen=True)
class Walkthrough:
    """`steps` are hints in words."""

    steps: list[dict[str, Any]]
    moments: list[story.Moment]

    @property
    def counts(self) -> list[tuple[Level, int]]:
        counts = Counter(step["rung"] for step in self.steps)
        return [(rung, counts[rung]) for rung in ALL_RUNGS if counts[rung]]

    def marks_before(self, place: int, size: int) -> str:
        marks = [GREY] * size
        for step in self.steps[:place]:
            for name, mark in (("black", BLACK), ("white", WHITE)):
                for cell in step[name]:
                    marks[cell] = mark
        return "".join(marks)


def tell(grid: Grid, wall: frozenset[int], idea: str) -> Walkthrough:
    path = story.whole_path(grid, wall or None)
    steps = [stored_hints.as_json(step) | {"text": story.reason(grid, step)} for step in path]
    return Walkthrough(steps, story.moments(grid, path, idea))


def of(puzzle: Puzzle, wall: frozenset[int], requester: Requester) -> Walkthrough:
    """To this wall, or with an empty one as far as logic goes. It may raise a `Refusal`."""
    cache = caches["walkthroughs"]
    key = f"{hash((puzzle.clues, puzzle.rules, puzzle.idea, wall))}-{get_language()}"
    if not (told := cache.get(key)):
        with heavy_work.turn(requester, "walkthrough", is_counted=policy.limits_thinking(puzzle)):
            # Whoever was ahead in the queue may have asked for the same.
            told = cache.get(key) or heavy_work.run(tell, puzzle.grid, wall, puzzle.idea)
            cache.set(key, told)
    return cast(Walkthrough, told)
