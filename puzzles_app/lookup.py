"""From what a URL or a request names to a puzzle that the visitor may see."""

import re

from . import days, publisher
from .engine.levels import Level
from .models import Puzzle
from .publishing import Slot
from .refusals import Missing


def level(name: str) -> Level:
    try:
        return Level(name)
    except ValueError:
        raise Missing(f"There is no such level. The levels are {', '.join(Level)}.") from None


def slot(level_name: str, day: str | None) -> Slot:
    return Slot(days.today() if day is None else days.released_day(day), level(level_name))


def daily(wanted: Slot) -> Puzzle | None:
    """The puzzle, or None after ordering it."""
    for puzzle in wanted.puzzle():
        return puzzle
    publisher.order(wanted)
    return None


def by_slug(slug: str) -> Puzzle:
    for puzzle in Puzzle.objects.filter(slug=slug) if re.fullmatch(r"[\w-]{1,40}", slug, re.ASCII) else ():
        if puzzle.date is None or days.is_released(puzzle.date):
            return puzzle
    raise Missing("There is no such puzzle.")


def unscored(slug: str) -> Puzzle:
    puzzle = by_slug(slug)
    if puzzle.is_scored:
        raise Missing("There is no such puzzle.")
    return puzzle
