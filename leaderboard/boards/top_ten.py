"""The month's top ten, as the play page shows it."""

from datetime import date
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from puzzles_app import days

from . import rankings


def draw(viewer: str) -> SafeString:
    """The lines are read every time and only their drawing is kept, so the list is never stale."""
    month = days.this_month()
    lines = rankings.top_ten(month)
    return _draw_top_ten(
        month, lines, next((name for name, _ in lines if name == viewer), None), get_language()
    )


@lru_cache(maxsize=64)
def _draw_top_ten(
    month: date, lines: tuple[tuple[str, int], ...], own: str | None, language: str
) -> SafeString:
    scores = [points for _, points in lines]
    ranked = [(scores.index(points) + 1, name, points) for name, points in lines]
    return render_to_string("boards/_top_ten.html", {"month": month, "lines": ranked, "own": own})
