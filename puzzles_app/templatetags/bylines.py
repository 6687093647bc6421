from django import template
from django.utils.html import format_html

from ..models import Puzzle

register = template.Library()


@register.filter
def byline(puzzle: Puzzle) -> str:
    """Its author's name, which leads to its setter's page where that shows it."""
    url = puzzle.setter_url
    return format_html('<a href="{}">{}</a>', url, puzzle.author) if url else puzzle.author
