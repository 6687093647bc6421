"""Going through a long log is heavy work."""

from collections.abc import Callable
from typing import TypeVar

from django.db.models import prefetch_related_objects

from ...models import Attempt
from ...web import heavy_work
from ...web.limits import Requester

T = TypeVar("T")

# Strokes times cells. This many take about 30 ms.
SHORT = 40_000


def compute(function: Callable[..., T], attempt: Attempt, requester: Requester, *args: object) -> T:
    """Call a function that reads only the attempt, its puzzle and its log."""
    if attempt.stroke_count * len(attempt.marks) <= SHORT:
        return function(attempt, *args)
    prefetch_related_objects([attempt], "puzzle", "strokes")
    return heavy_work.run_for(requester, "review", function, attempt, *args)
