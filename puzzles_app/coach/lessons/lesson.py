"""What a lesson is made of."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from ...engine.levels import Level
from .drawing import Drawing, Words


@dataclass(frozen=True)
class Sketch(Drawing):
    """A line of play that fails, at the cells in `wrong`."""

    says: Words
    wrong: tuple[int, ...]


@dataclass(frozen=True)
class LessonStep:
    """`ask` leads up to the step, and `answer` gives it away. A clue in `look` stands for its ring.

    The words are shown only while the cells in `look`, `needs` and the sketch are as the earlier steps leave
    them. They must be true however many of the step's own cells are marked.
    """

    look: tuple[int, ...]
    ask: Words
    answer: Words
    sketch: Sketch | None = None
    needs: tuple[int, ...] = ()

    def as_json(self, board: Drawing) -> dict[str, Any]:
        sketch = self.sketch
        return {
            "about": self.look,
            "look": board.around(self.look),
            "needs": self.needs,
            "ask": str(self.ask),
            "answer": str(self.answer),
            "sketch": sketch and _marks(sketch) | {"says": str(sketch.says), "wrong": sketch.wrong},
        }


@dataclass(frozen=True)
class Lesson:
    """In `board`, `#` and `o` are given. The first step makes `A` black and `a` white, and so on.

    `rung` is the level whose reasoning it teaches, or None if it teaches a rule.
    """

    slug: str
    title: Words
    intro: Words
    board: Drawing
    steps: tuple[LessonStep, ...]
    moral: Words
    rung: Level | None = None

    def decided(self) -> list[tuple[list[int], list[int]]]:
        """The black and the white cells of each step."""
        letters = ascii_uppercase[: len(self.steps)]
        return [(self.board.cells(letter), self.board.cells(letter.lower())) for letter in letters]

    @property
    def wall(self) -> frozenset[int]:
        return frozenset(self.board.cells("#")).union(*(black for black, _ in self.decided()))

    def as_json(self) -> dict[str, Any]:
        """What static/js/coach/lessons/advice.js reads."""
        return {
            "slug": self.slug,
            "isRule": self.rung is None,
            "given": _marks(self.board),
            "wall": sorted(self.wall),
            "moral": str(self.moral),
            "steps": [
                step.as_json(self.board) | {"black": black, "white": white}
                for step, (black, white) in zip(self.steps, self.decided(), strict=True)
            ],
        }


def _marks(drawing: Drawing) -> dict[str, Any]:
    return {"black": drawing.cells("#"), "white": drawing.cells("o")}
