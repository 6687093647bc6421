import time
from datetime import date
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import get_language

from puzzles_app import days

from ..sponsors import slot

register = template.Library()

KEPT_SECONDS = 10


def _draw(day: date) -> str:
    found = slot.on(day)
    return render_to_string("sponsors/sponsor.html", {"sponsor": found}) if found else ""


@lru_cache(maxsize=8)
def _kept(period: int, language: str) -> str:
    return _draw(days.today())


@register.simple_tag
def sponsor() -> str:
    """Today's sponsor, or nothing. Each of `tapa serve`'s workers asks the database only now and then."""
    return (
        _kept(int(time.time() // KEPT_SECONDS), get_language())
        if settings.TAPA_SERVING
        else _draw(days.today())
    )
