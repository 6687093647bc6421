"""The usual sorts of practice puzzle, made ahead.

All players draw on one pool. The worker keeps a few that nobody has opened, so the pool grows only as fast as
its keenest player solves, and a crawler cannot drain it.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from django.db.models import Exists, OuterRef, QuerySet

from ..engine.generator.sorts import Size, Sort
from ..engine.generator.variety import Used
from ..engine.levels import DAILY_LEVELS, Level
from ..engine.variations import VARIATIONS
from ..models import Attempt, Puzzle
from ..models.puzzles import SORT_FIELDS, Puzzles
from . import generating, queue

IN_STOCK = 3
CLASSIC_LEVELS = (*DAILY_LEVELS, Level.EXPERT)
VARIATION_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD)
DAILY_SORTS = tuple(Sort(level) for level in DAILY_LEVELS)
COMPETITION = Sort(Level.TOUGH, size=Size(10, 10))
# A new site makes them in this order, so that each card of the menu soon has one.
OFFERED = (
    *DAILY_SORTS,
    *(Sort(Level.EASY, rules) for rules in VARIATIONS),
    Sort(Level.EXPERT),
    COMPETITION,
    *(Sort(level, rules) for level in VARIATION_LEVELS[1:] for rules in VARIATIONS),
)


def _pool() -> Puzzles:
    return Puzzle.objects.practice().order_by("pk")


def not_in(attempts: QuerySet[Attempt]) -> Puzzles:
    return _pool().exclude(Exists(attempts.filter(puzzle=OuterRef("pk"))))


def refill(
    up_to: int | None = None,
    *,
    among: Sequence[Sort] = OFFERED,
    meanwhile: Callable[[], object] = queue.make_awaited,
) -> bool:
    """Make one puzzle of the sort with the fewest unopened. False if every sort has `up_to`, or its share."""
    count = Counter(not_in(Attempt.objects.all()).values_list(*SORT_FIELDS))
    stock = {sort: count[sort.codes] for sort in among}
    short = [sort for sort in among if stock[sort] < (_kept(sort) if up_to is None else up_to)]
    return any(_add(sort, meanwhile) for sort in sorted(short, key=lambda sort: stock[sort]))


def _kept(sort: Sort) -> int:
    """The next is made while a player solves, so one is enough of the sorts that few will skip through."""
    return IN_STOCK if sort in (*DAILY_SORTS, COMPETITION) else 1


def _add(sort: Sort, meanwhile: Callable[[], object]) -> bool:
    latest = _pool().of_sort(sort).reverse()[:3]
    return generating.add_unseen(sort, Puzzle.Kind.PRACTICE, meanwhile, Used.by(list(latest)))
