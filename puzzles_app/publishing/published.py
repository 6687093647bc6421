"""Telling whether a grid is a daily or a special that is out, so that nothing helps with it elsewhere."""

import threading
from dataclasses import replace

from django.db.models import Q, QuerySet

from .. import days
from ..engine.grid import Grid
from ..engine.studio.lookalikes import Lookalikes
from ..engine.symmetry import fingerprint
from ..engine.variations import CLASSIC
from ..models import Puzzle

# Filed by fingerprint, so no entry can go stale. Whether it is out is asked of the database each time.
_index = Lookalikes()
_lock = threading.Lock()
LOADED_AT_ONCE = 500


def puzzles() -> QuerySet[Puzzle]:
    """The latest first."""
    latest = days.latest()
    return Puzzle.objects.filter(Q(date__lte=latest) | Q(week__lte=latest)).order_by("-date", "-week")


def copied_by(grid: Grid) -> Puzzle | None:
    """One of which this grid is a copy or nearly so, under whatever rules."""
    out = set(puzzles().order_by().values_list("fingerprint", flat=True))
    with _lock:
        _load(sorted(out - _index.names))
        names = _index.of(grid)
    names |= {fingerprint(replace(grid, rules=rules)) for rules in (grid.rules, CLASSIC)}
    return puzzles().filter(fingerprint__in=names & out).first() if names & out else None


def _load(names: list[str]) -> None:
    for start in range(0, len(names), LOADED_AT_ONCE):
        rows = Puzzle.objects.filter(fingerprint__in=names[start : start + LOADED_AT_ONCE])
        for name, clues in dict(rows.values_list("fingerprint", "clues")).items():
            _index.add(name, Grid.from_rows(clues.splitlines()).clue_rows())
