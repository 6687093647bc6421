"""Tags for reviews, and for the coach's part of a profile."""

from typing import Any

from django import template

from .. import days
from ..coach.reviews import trends
from ..models import Player
from ..web import limits

register = template.Library()
register.filter(days.as_time)

REVIEWS_SHOWN = 3


@register.inclusion_tag("coach/reviews/_trends.html", takes_context=True)
def own_trends(context: template.RequestContext, player: Player) -> dict[str, Any]:
    """For the player's own eyes only. The page needs css/coach/trends.css."""
    solves = trends.latest_solves(player)
    return {
        "trends": trends.trends(player),
        "slowest": trends.slowest_patterns(solves, limits.requester(context.request)),
        "solves": solves[:REVIEWS_SHOWN],
    }
