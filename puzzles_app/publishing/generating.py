"""Running the generator for the site, so that one failure of it stops nothing else."""

import hmac
import logging
import secrets
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Self

from django.db import Error as DatabaseError

from ..engine.generator import generate
from ..engine.levels import Level
from ..engine.logic import grade
from ..engine.symmetry import layout_key
from ..engine.variations import CLASSIC, Rules
from ..models import Puzzle, Secret

logger = logging.getLogger(__name__)

SEEDS_TRIED = 3
REST_SECONDS = 600


class Recipe(NamedTuple):
    """A sort of puzzle that the generator makes."""

    level: Level
    rules: Rules = CLASSIC
    is_giant: bool = False


class Used(NamedTuple):
    """The layouts and ideas that a new puzzle must not have."""

    layouts: frozenset[str] = frozenset()
    ideas: frozenset[str] = frozenset()

    @classmethod
    def by(cls, layouts_of: Iterable[Puzzle], ideas_of: Iterable[Puzzle]) -> Self:
        return cls(
            frozenset(layout_key(puzzle.grid) for puzzle in layouts_of),
            frozenset(puzzle.idea for puzzle in ideas_of if puzzle.idea),
        )

    def allows(self, puzzle: Puzzle) -> bool:
        return puzzle.idea not in self.ideas and layout_key(puzzle.grid) not in self.layouts


NOTHING_USED = Used()
_failed_at: dict[Recipe, float] = {}


def is_failing(recipe: Recipe) -> bool:
    """Whether several seeds in a row have just failed. It is then left alone for a while."""
    return recipe in _failed_at and time.monotonic() - _failed_at[recipe] < REST_SECONDS


def seed(name: str) -> str:
    return hmac.new(Secret.read().encode(), name.encode(), "sha256").hexdigest()


def every_half_second(action: Callable[[], object]) -> Callable[[], None]:
    """A `tick` for the generator, which calls it far more often than the database should be asked."""
    last = time.monotonic()

    def tick() -> None:
        nonlocal last
        if time.monotonic() - last >= 0.5:
            action()
            last = time.monotonic()

    return tick


def new_puzzle(
    recipe: Recipe, name: str, meanwhile: Callable[[], object], used: Used = NOTHING_USED, **fields: Any
) -> Puzzle | None:
    """An unsaved puzzle, seeded by its name and the site's secret. None if the recipe `is_failing`."""
    if is_failing(recipe):
        return None
    for each in (seed(name), *(secrets.token_hex(16) for _ in range(SEEDS_TRIED - 1))):
        try:
            made = generate(
                recipe.level,
                each,
                every_half_second(meanwhile),
                rules=recipe.rules,
                giant=recipe.is_giant,
                avoid_layouts=used.layouts,
                avoid_ideas=used.ideas,
            )
            fields |= {"rung": made.rung, "work": grade(made.grid).work, "idea": made.idea or ""}
            return Puzzle.of(made.grid, made.solution, **fields)
        except DatabaseError:
            raise
        except Exception:
            logger.exception("The generator failed on %s.", name)
    _failed_at[recipe] = time.monotonic()
    return None


def add_unseen(recipe: Recipe, kind: str, meanwhile: Callable[[], object], used: Used) -> bool:
    """Make and store a puzzle for the stock or for practice. False if the generator failed."""
    slug = f"{kind}-{secrets.token_hex(6)}"
    puzzle = new_puzzle(recipe, slug, meanwhile, used, slug=slug, kind=kind, level=recipe.level)
    # Small grids can come up twice, and practice must not give a daily away.
    if puzzle and not Puzzle.objects.filter(fingerprint=puzzle.fingerprint).exists():
        puzzle.save()
    return puzzle is not None
