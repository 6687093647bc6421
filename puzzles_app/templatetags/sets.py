from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.formats import date_format

from ..sets import orders

register = template.Library()
register.filter(orders.sort_of)


@register.filter
def moment(when: datetime) -> str:
    """In the reader's time zone."""
    local = timezone.localtime(when)
    day = date_format(local, "MONTH_DAY_FORMAT").replace(" ", "\N{NO-BREAK SPACE}")
    return f"{day}, {local:%H:%M}"
