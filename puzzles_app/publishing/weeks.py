"""Which specials a week has, and making them."""

from collections.abc import Callable
from datetime import date, timedelta

from django.db.models import Q, QuerySet

from .. import days
from ..engine.generator.sorts import GIANT, LARGEST, Sort
from ..engine.generator.variety import Used
from ..engine.levels import Level
from ..engine.variations import VARIATIONS, Rules
from ..models import Puzzle
from . import generating

Special = Puzzle.Special

WEEK = timedelta(weeks=1)
MADE_AHEAD = timedelta(days=2)
QUICKEST_FIRST = (Special.VARIATION, Special.GIANT, Special.EXPERT, Special.MONTHLY)


def variation_of(week: date) -> Rules:
    return VARIATIONS[week.toordinal() // 7 % len(VARIATIONS)]


def sort_of(special: str, week: date) -> Sort:
    return {
        Special.VARIATION: Sort(Level.HARD, variation_of(week)),
        Special.GIANT: Sort(Level.HARD, size=GIANT),
        Special.EXPERT: Sort(Level.EXPERT),
        Special.MONTHLY: Sort(Level.HARD, size=LARGEST),
    }[Special(special)]


def came_out(special: str, week: date) -> date:
    """The Monday of the one that a week has. The monthly comes on a month's first, and stays."""
    return week - (week.day - 1) // 7 * WEEK if special == Special.MONTHLY else week


def of_week(week: date) -> Q:
    return Q(week=week) | Q(special=Special.MONTHLY, week=came_out(Special.MONTHLY, week))


def released() -> QuerySet[Puzzle]:
    """Up to the player's own week, the newest first."""
    return Puzzle.objects.filter(week__lte=days.today()).order_by("-week", "special")


def current() -> QuerySet[Puzzle]:
    return released().filter(of_week(days.this_week()))


def due(ahead: timedelta = MADE_AHEAD) -> list[tuple[str, date]]:
    """The missing specials of this week and, so long before it begins, of the next."""
    weeks = sorted({days.week_of(days.earliest()), days.week_of(days.today() + ahead)})
    wanted = dict.fromkeys((special, came_out(special, week)) for week in weeks for special in QUICKEST_FIRST)
    stored = Puzzle.objects.filter(week__in={week for _, week in wanted}).values_list("special", "week")
    return [each for each in wanted if each not in stored]


def make_next(meanwhile: Callable[[], object], ahead: timedelta = MADE_AHEAD) -> Puzzle | None:
    for special, week in due(ahead):
        used, name = Used.by(list(released().filter(special=special)[:2])), f"{week} {special}"
        if puzzle := generating.new_puzzle(
            sort_of(special, week), name, meanwhile, used, special=special, week=week
        ):
            Puzzle.objects.bulk_create([puzzle], ignore_conflicts=True)
            return puzzle
    return None
