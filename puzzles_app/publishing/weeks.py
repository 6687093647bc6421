"""Which specials a week has, and making them."""

from collections.abc import Callable
from datetime import date, timedelta

from django.db.models import QuerySet

from .. import days
from ..engine.levels import Level
from ..engine.variations import VARIATIONS, Rules
from ..models import Puzzle
from . import generating
from .generating import Recipe, Used

WEEK = timedelta(weeks=1)
MADE_AHEAD = timedelta(days=2)


def variation_of(week: date) -> Rules:
    return VARIATIONS[week.toordinal() // 7 % len(VARIATIONS)]


def recipe(special: str, week: date) -> Recipe:
    if special == Puzzle.Special.GIANT:
        return Recipe(Level.HARD, is_giant=True)
    return Recipe(Level.HARD, variation_of(week))


def released() -> QuerySet[Puzzle]:
    """Up to the player's own week, the newest first."""
    return Puzzle.objects.filter(week__lte=days.today()).order_by("-week", "special")


def current() -> QuerySet[Puzzle]:
    return released().filter(week=days.this_week())


def due() -> list[tuple[str, date]]:
    """The missing specials of this week and, shortly before it begins, of the next. The quickest first."""
    weeks = sorted({days.week_of(days.earliest()), days.week_of(days.today() + MADE_AHEAD)})
    stored = set(Puzzle.objects.filter(week__in=weeks).values_list("special", "week"))
    specials = (Puzzle.Special.VARIATION, Puzzle.Special.GIANT)
    return [(special, week) for week in weeks for special in specials if (special, week) not in stored]


def make_next(meanwhile: Callable[[], object]) -> Puzzle | None:
    for special, week in due():
        earlier = released().filter(special=special)[:4]
        used = Used.by(earlier, earlier[:1])
        name = f"{week} {special}"
        if puzzle := generating.new_puzzle(
            recipe(special, week), name, meanwhile, used, special=special, week=week
        ):
            Puzzle.objects.bulk_create([puzzle], ignore_conflicts=True)
            return puzzle
    return None
