import pytest

from puzzles_app.engine.generator import Generated
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.levels import Level
from puzzles_app.engine.variations import CLASSIC
from puzzles_app.models import puzzles
from puzzles_app.publishing import generating
from tests.cast import Visitor


class QuickGenerator:
    """Hands out numbered grids at once. `seeds` is what it was given; `before` is called first, if set."""

    def __init__(self):
        self.seeds, self.before = [], None

    def __call__(self, level, seed, tick, rules=CLASSIC, **options):
        if self.before:
            self.before(level, seed, tick)
        self.seeds.append(seed)
        self.options = options
        # A ring around an 8, and far below it the count, in binary, as 0s and empty cells.
        ring = [". . . . . . . . .", ". 8 . . . 0 . 0 .", ". . . . . . . . .", ". . . . . . . . ."]
        grid = Grid.from_rows([*ring, " ".join(f"{len(self.seeds):09b}").replace("1", ".")], rules)
        rung = Level.HARD if level == Level.MIXED else level
        return Generated(grid, frozenset({0, 1, 2, 9, 11, 18, 19, 20}), rung, None, 2)


@pytest.fixture
def generator(monkeypatch):
    quick = QuickGenerator()
    monkeypatch.setattr(generating, "generate", quick)
    monkeypatch.setattr(generating, "_failed_at", {})
    monkeypatch.setattr(puzzles, "late_rows", lambda grid: (0, 1, 2, 3))
    return quick


@pytest.fixture
def guest(puzzle):
    """A guest who has opened the test module's `puzzle`."""
    visitor = Visitor()
    visitor.open(puzzle)
    return visitor
