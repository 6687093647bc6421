"""The page of a setter's own drafts, shared puzzles and offers."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods

from ..models import Offer, Player, Puzzle, TakenDown
from ..play import players
from . import offers, sharing

PUZZLES_ON_A_PAGE = 24


@never_cache
@ensure_csrf_cookie
@require_http_methods(["GET", "HEAD", "POST"])
def own_puzzles(request: HttpRequest) -> HttpResponse:
    player = players.find(request)
    if request.method == "POST":
        _change(request, player)
        return redirect(request.get_full_path())
    links = sharing.shared_by(player).order_by("-pk")
    shared = Paginator(links, PUZZLES_ON_A_PAGE).get_page(request.GET.get("page"))
    offered = list(Offer.objects.filter(setter=player).select_related("daily").order_by("-pk"))
    shown = [*shared, *(offer.daily for offer in offered if offer.daily)]
    solvers, likes = sharing.solvers(shown), sharing.likes(shared)
    context = {
        "page": shared,
        "shared": [(puzzle, solvers[puzzle.pk], likes[puzzle.pk]) for puzzle in shared],
        "taken_down": set(TakenDown.objects.filter(setter=player).values_list("puzzle", flat=True)),
        "offers": [(offer, solvers[offer.daily_id or 0]) for offer in offered],
    }
    return render(request, "studio/own_puzzles.html", context)


def _change(request: HttpRequest, player: Player | None) -> None:
    def named_in(field: str) -> QuerySet[Puzzle]:
        return sharing.shared_by(player).filter(slug=request.POST.get(field, "").replace("\0", ""))

    if "withdraw" in request.POST and offers.withdraw(offers.own(player, request.POST["withdraw"])):
        messages.success(request, _("The offer is gone. Its grid is among your drafts."))
    sharing.remove(named_in("remove"))
    named_in("list").filter(setter__user__isnull=False).update(is_listed=True)
    named_in("unlist").update(is_listed=False)
