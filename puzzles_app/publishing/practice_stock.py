"""Practice puzzles, made ahead.

All players draw on one pool. The worker keeps a few that nobody has opened, so the pool grows only as fast as
its keenest player solves, and a crawler cannot drain it.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from django.db.models import Exists, OuterRef, QuerySet

from ..engine.levels import DAILY_LEVELS, Level
from ..engine.variations import VARIATIONS
from ..models import Attempt, Puzzle
from . import generating, queue
from .generating import Recipe, Used

IN_STOCK = 3
CLASSIC_LEVELS = (*DAILY_LEVELS, Level.EXPERT)
VARIATION_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD)
DAILY_SORTS = tuple(Recipe(level) for level in DAILY_LEVELS)
OFFERED = (
    *DAILY_SORTS,
    *(Recipe(level, rules) for level in VARIATION_LEVELS for rules in VARIATIONS),
    Recipe(Level.EXPERT),
)


def _pool() -> QuerySet[Puzzle]:
    return Puzzle.objects.practice().order_by("pk")


def not_in(attempts: QuerySet[Attempt]) -> QuerySet[Puzzle]:
    return _pool().exclude(Exists(attempts.filter(puzzle=OuterRef("pk"))))


def refill(
    up_to: int | None = None,
    *,
    among: Sequence[Recipe] = OFFERED,
    meanwhile: Callable[[], object] = queue.make_awaited,
) -> bool:
    """Make one puzzle of the sort with the fewest unopened. False if every sort has `up_to`, or its share."""
    count = Counter(not_in(Attempt.objects.all()).values_list("level", "rules"))
    stock = {recipe: count[recipe.level, recipe.rules.code] for recipe in among}
    short = [recipe for recipe in among if stock[recipe] < (_kept(recipe) if up_to is None else up_to)]
    return any(_add(recipe, meanwhile) for recipe in sorted(short, key=lambda recipe: stock[recipe]))


def _kept(recipe: Recipe) -> int:
    """The next is made while a player solves, so one is enough of the sorts that few will skip through."""
    return IN_STOCK if recipe in DAILY_SORTS else 1


def _add(recipe: Recipe, meanwhile: Callable[[], object]) -> bool:
    latest = _pool().filter(level=recipe.level, rules=recipe.rules.code).reverse()[:3]
    return generating.add_unseen(recipe, Puzzle.Kind.PRACTICE, meanwhile, Used.by(latest, latest[:1]))
