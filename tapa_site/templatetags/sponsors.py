from typing import Any

from django import template

from puzzles_app import days

from ..sponsors import slot

register = template.Library()


@register.inclusion_tag("sponsors/sponsor.html")
def sponsor() -> dict[str, Any]:
    return {"sponsor": slot.on(days.today())}
