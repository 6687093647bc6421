from django import template
from django.conf import settings
from django.forms.utils import flatatt
from django.utils.safestring import SafeString

from puzzles_app import days

from ..offline import copies

register = template.Library()
register.simple_tag(copies.version, name="copies_version")


@register.simple_tag
def day_attributes() -> SafeString:
    """The date that the page was made for, and the time zone if that is one for all."""
    attributes = {"data-today": days.today().isoformat()}
    if settings.TAPA_TIME_ZONE:
        attributes |= {
            "data-zone": settings.TAPA_TIME_ZONE,
            "data-day-ends": days.next_midnight().isoformat(),
        }
    return flatatt(attributes)
