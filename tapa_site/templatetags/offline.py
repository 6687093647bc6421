from django import template

from ..offline import copies

register = template.Library()
register.simple_tag(copies.version, name="copies_version")
