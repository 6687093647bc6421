"""Telling whether a grid is one that players compete on, so that nothing helps with it elsewhere."""

import threading
from dataclasses import replace
from functools import lru_cache

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from .. import days
from ..engine.grid import Grid
from ..engine.studio.lookalikes import Lookalikes
from ..engine.symmetry import fingerprint
from ..engine.variations import CLASSIC
from ..models import Player, Puzzle, Round
from ..web.refusals import Refusal

# Filed by fingerprint, so no entry can go stale. Whether it is out is asked of the database each time.
_index = Lookalikes()
_lock = threading.Lock()
LOADED_AT_ONCE = 500


def puzzles() -> QuerySet[Puzzle]:
    """The dailies and specials that are out, the latest first."""
    latest = days.latest()
    return Puzzle.objects.filter(Q(date__lte=latest) | Q(week__lte=latest)).order_by("-date", "-week")


def copied_by(grid: Grid) -> Puzzle | None:
    """One of which this grid is a copy or nearly so, under whatever rules."""
    out = set(puzzles().order_by().values_list("fingerprint", flat=True))
    with _lock:
        names = _names_near(grid, _load(_index, sorted(out - _index.names)))
    return puzzles().filter(fingerprint__in=names & out).first() if names & out else None


def is_unlike_all(puzzle: Puzzle) -> bool:
    """Of one that has just been generated. Small grids can come up twice, or come out nearly as a daily."""
    return not (Puzzle.objects.filter(fingerprint=puzzle.fingerprint).exists() or copied_by(puzzle.grid))


def is_in_a_round(grid: Grid, player: Player | None) -> bool:
    """Whether it is nearly a grid of a round that is running.

    Such a grid cannot be shared or put in a set, so a player who has it there had it first, and is exempt.
    """
    running = Puzzle.objects.filter(item__set__in=Round.objects.running().values("pk"))
    if not (names := frozenset(running.values_list("fingerprint", flat=True))):
        return False
    found = names & _names_near(grid, _index_of(names))
    if found and player:
        own = Puzzle.objects.filter(Q(setter=player) | Q(item__set__owner=player), fingerprint__in=found)
        found -= set(own.values_list("fingerprint", flat=True))
    return bool(found)


def refuse_if_in_a_round(grid: Grid, player: Player | None) -> None:
    if is_in_a_round(grid, player):
        raise Refusal(409, "released", shut_for_a_round())


def shut_for_a_round() -> str:
    return _("This grid is being played in a round. Help with it opens when that has ended.")


@lru_cache(maxsize=1)
def _index_of(names: frozenset[str]) -> Lookalikes:
    return _load(Lookalikes(), sorted(names))


def _names_near(grid: Grid, index: Lookalikes) -> set[str]:
    return index.of(grid) | {fingerprint(replace(grid, rules=rules)) for rules in (grid.rules, CLASSIC)}


def _load(index: Lookalikes, names: list[str]) -> Lookalikes:
    for start in range(0, len(names), LOADED_AT_ONCE):
        rows = Puzzle.objects.filter(fingerprint__in=names[start : start + LOADED_AT_ONCE])
        for name, clues in dict(rows.values_list("fingerprint", "clues")).items():
            index.add(name, Grid.from_rows(clues.splitlines()).clue_rows())
    return index
