from django import template

from ..daily.specials.examples import EXAMPLES, Example
from ..engine.variations import Rules
from ..play import thumbnails

register = template.Library()
register.simple_tag(thumbnails.wall)
register.simple_tag(thumbnails.thumbnail)


@register.filter
def example(rules: Rules) -> Example | None:
    return EXAMPLES.get(rules)
