"""The three ways to add puzzles to a set: to order, from one's own, and pasted."""

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from ..engine.formats import PuzzleEntry
from ..engine.grid import PuzzleError
from ..models import Player
from ..studio import drafts, sharing
from ..studio.forms import PasteForm, too_large
from ..web import limits, uploads
from ..web.refusals import Refusal
from ..web.replies import form_page, refused_form
from . import adding, editing, orders
from .edit_views import owner_and_set
from .forms import OrderForm

OWN_ON_A_PAGE = 30
LATEST_SHARES = 200


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def to_order(request: HttpRequest, token: str) -> HttpResponse:
    player, found = owner_and_set(request, token)
    template, form = "sets/add_order.html", OrderForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return form_page(request, template, form, set=found)
    try:
        orders.place(
            player, token, form.cleaned_data["sorts"], form.cleaned_data["once"], limits.address(request)
        )
    except Refusal as refusal:
        return refused_form(request, template, form, refusal, set=found)
    return redirect("puzzles:edit_set", token)


def _own_puzzles(player: Player) -> dict[str, PuzzleEntry]:
    """Shares and then drafts, the latest first, and each grid once."""
    shared = sharing.shared_by(player).exclude(solution="").order_by("-pk")[:LATEST_SHARES]
    named = {f"shared-{each.slug}": PuzzleEntry(each.grid, None, each.theme, each.author) for each in shared}
    grids = {entry.grid for entry in named.values()}
    for draft in drafts.kept_by(player).order_by("-changed_at"):
        with suppress(PuzzleError):
            if (entry := adding.of_draft(draft)) and entry.grid not in grids:
                named[f"draft-{draft.name}"] = entry
    return named


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def from_own(request: HttpRequest, token: str) -> HttpResponse:
    player, found = owner_and_set(request, token)
    own = _own_puzzles(player)
    if request.method != "POST":
        page = Paginator(list(own.items()), OWN_ON_A_PAGE).get_page(request.GET.get("page"))
        return render(request, "sets/add_own.html", {"set": found, "page": page})
    for name in [name for name in dict.fromkeys(request.POST.getlist("chosen")) if name in own][
        : editing.MOST_PUZZLES
    ]:
        try:
            adding.add(player, token, own[name], limits.requester(request))
        except Refusal as refusal:
            words = {"title": own[name].title or _("Untitled"), "cause": refusal.message}
            messages.error(request, _("“%(title)s” was left out. %(cause)s") % words)
    return redirect("puzzles:edit_set", token)


@uploads.answers_too_large
@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def pasted(request: HttpRequest, token: str) -> HttpResponse:
    player, found = owner_and_set(request, token)
    template = "sets/add_pasted.html"
    if uploads.refusal(request):
        form = PasteForm(initial=uploads.typed_fields(request))
        return render(request, template, {"set": found, "form": form, "too_large": too_large()}, status=413)
    form = PasteForm(request.POST, request.FILES) if request.method == "POST" else PasteForm()
    if not form.is_valid():
        return form_page(request, template, form, set=found)
    entry: PuzzleEntry = form.cleaned_data["entry"]
    try:
        adding.add(player, token, entry, limits.requester(request))
    except Refusal as refusal:
        return refused_form(request, template, form, refusal, set=found)
    if entry.warning:
        messages.warning(request, entry.warning)
    return redirect("puzzles:edit_set", token)
