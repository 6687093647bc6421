from typing import Any

from django import template

from puzzles_app import days

from .. import sponsors

register = template.Library()


@register.inclusion_tag("sponsors/sponsor.html")
def sponsor() -> dict[str, Any]:
    return {"sponsor": sponsors.on(days.today())}
