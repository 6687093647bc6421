"""Running the generator for the site, so that one failure of it stops nothing else."""

import hmac
import logging
import secrets
import time
from collections.abc import Callable
from typing import Any

from django.db import Error as DatabaseError

from ..engine.generator import Generated, generate
from ..engine.generator.sorts import Sort
from ..engine.generator.variety import NOTHING_USED, Used
from ..models import Puzzle, Secret
from ..models.puzzles import sort_fields

logger = logging.getLogger(__name__)

SEEDS_TRIED = 3
REST_SECONDS = 600

_failed_at: dict[Sort, float] = {}


def is_failing(sort: Sort) -> bool:
    """Whether several seeds in a row have just failed. It is then left alone for a while."""
    return sort in _failed_at and time.monotonic() - _failed_at[sort] < REST_SECONDS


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
    sort: Sort, name: str, meanwhile: Callable[[], object], used: Used = NOTHING_USED, **fields: Any
) -> Puzzle | None:
    """An unsaved puzzle, seeded by its name and the site's secret. None if the sort `is_failing`."""
    if is_failing(sort):
        return None
    for each in (seed(name), *(secrets.token_hex(16) for _ in range(SEEDS_TRIED - 1))):
        try:
            made = generate(
                sort.level,
                each,
                every_half_second(meanwhile),
                rules=sort.rules,
                size=sort.size,
                technique=sort.technique,
                avoid=used,
            )
            return as_puzzle(made, **fields)
        except DatabaseError:
            raise
        except Exception:
            logger.exception("The generator failed on %s.", name)
    _failed_at[sort] = time.monotonic()
    return None


def as_puzzle(made: Generated, **fields: Any) -> Puzzle:
    return Puzzle.of(made.grid, made.solution, rung=made.rung, work=made.work, idea=made.idea or "", **fields)


def unseen_fields(sort: Sort, kind: str) -> dict[str, str]:
    """For a new puzzle of the stock or of practice. Its rules come with its grid."""
    fields = sort_fields(sort) | {"kind": kind, "slug": f"{kind}-{secrets.token_hex(6)}"}
    return {name: value for name, value in fields.items() if name != "rules"}


def store_if_new(puzzle: Puzzle) -> None:
    """Small grids can come up twice, and practice must not give a daily away."""
    if not Puzzle.objects.filter(fingerprint=puzzle.fingerprint).exists():
        puzzle.save()


def add_unseen(sort: Sort, kind: str, meanwhile: Callable[[], object], used: Used) -> bool:
    """Make and store a puzzle for the stock or for practice. False if the generator failed."""
    fields = unseen_fields(sort, kind)
    if puzzle := new_puzzle(sort, fields["slug"], meanwhile, used, **fields):
        store_if_new(puzzle)
    return puzzle is not None
