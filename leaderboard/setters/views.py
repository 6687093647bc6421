"""A setter's page, and the feedback on one of their puzzles."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles_app import days
from puzzles_app.engine.levels import Level
from puzzles_app.models import Closure, Puzzle
from puzzles_app.play import players
from puzzles_app.studio import sharing
from puzzles_app.web import limits
from puzzles_app.web.refusals import Missing

from ..profiles.records import account_named
from . import feedback

PUZZLES_ON_A_PAGE = 24
NAMED_CELLS = 3


@require_safe
def setter(request: HttpRequest, name: str) -> HttpResponse:
    name, player = account_named(name, request.user.pk)
    is_closed = Exists(Closure.objects.in_force().filter(link=OuterRef("pk")))
    listed = sharing.shared_by(player).filter(~is_closed, is_listed=True)
    dailies = (
        Puzzle.objects.filter(setter=player, date__lte=days.today()) if player else Puzzle.objects.none()
    )
    puzzles = (listed | dailies).order_by("-created_at", "-pk")
    page = Paginator(puzzles, PUZZLES_ON_A_PAGE).get_page(request.GET.get("page"))
    solvers, likes = sharing.solvers(page), sharing.likes(page)
    context = {
        "name": name,
        "is_own": name == request.user.get_username(),
        "page": page,
        "packs": player
        and player.sets.filter(is_listed=True, round=None).annotate(size=Count("items")).order_by("-pk"),
        "cards": [(puzzle, _level(puzzle), solvers[puzzle.pk], likes[puzzle.pk]) for puzzle in page],
    }
    return render(request, "setters/setter.html", context)


def _level(puzzle: Puzzle) -> str:
    """A daily's is its place, which keeps Mixed's surprise."""
    if puzzle.is_daily:
        return puzzle.title
    return Level(puzzle.rung or Level.EXPERT).label if puzzle.verdict == Puzzle.Verdict.ONE else ""


@never_cache
@require_safe
def how_it_went(request: HttpRequest, slug: str) -> HttpResponse:
    player = players.find(request)
    puzzle = player and player.puzzles_set.filter(slug=slug).first()
    if not puzzle:
        raise Missing(_("Only its setter can see how people fared at a puzzle."))
    mapped, stalled, wrong = feedback.maps(puzzle, limits.requester(request))
    context = {
        "puzzle": puzzle,
        "begun": feedback.first_attempts(puzzle).count(),
        "solvers": sharing.solvers([puzzle])[puzzle.pk],
        "likes": puzzle.likes.count(),
        "group": feedback.GROUP,
        "spread": feedback.spread(puzzle),
        "mapped": mapped,
        "maps": [
            _map(puzzle, _("Where they stalled"), stalled, mapped),
            _map(puzzle, _("Where they went wrong"), wrong, mapped),
        ],
    }
    return render(request, "setters/feedback.html", context)


def _map(puzzle: Puzzle, title: str, counts: dict[int, int], players: int) -> dict[str, Any]:
    """`heat` has a size from 1 to 4 for each cell, by the quarter of the players that its count falls in."""
    return {
        "title": title,
        "heat": {cell: -(-4 * count // players) for cell, count in counts.items()},
        "worst": [(puzzle.grid.place(cell), counts[cell]) for cell in list(counts)[:NAMED_CELLS]],
    }
