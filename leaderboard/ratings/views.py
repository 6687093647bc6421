from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from puzzles_app.play import players

from ..boards.paging import Ranking
from . import heats, history, update


@require_safe
def ratings(request: HttpRequest) -> HttpResponse:
    viewer, asked = players.find(request), request.GET.get("show")
    # In a site's first week every rating is provisional.
    provisional = asked == "provisional" or (not asked and not history.listed(provisional=False).exists())
    ranking = Ranking(history.listed(provisional=provisional), "value", ("puzzles",))
    context = {
        "period": "ratings",
        "provisional": provisional,
        "page": ranking.page(request.GET.get("page", ""), viewer),
        "rating": history.of(viewer),
        "start": heats.START,
        "enough_puzzles": update.ENOUGH_PUZZLES,
        "recent_days": update.RECENT.days,
    }
    return render(request, "ratings/ratings.html", context)
