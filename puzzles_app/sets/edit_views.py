"""The pages on which an account makes its sets."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from ..models import Item, Player, PuzzleSet
from ..play import players
from ..play.api import parse
from ..play.api.views import api
from ..web import limits
from ..web.refusals import Refusal
from ..web.replies import form_page, refused_form
from . import deleting, editing, orders
from .forms import SetForm, TitleForm

# Where a button leads, once the form around it is saved.
ONWARD = {
    "add": "puzzles:order_for_set",
    "round": "leaderboard:new_round",
    "booklet": "puzzles:booklet",
    "pack": "puzzles:pack",
}


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def own_sets(request: HttpRequest) -> HttpResponse:
    player = players.find(request)
    theirs = editing.packs().filter(owner=player).annotate(size=Count("items")).order_by("-pk")
    context = {"sets": theirs if player else []}
    form = TitleForm(request.POST if request.method == "POST" and request.user.is_authenticated else None)
    if form.is_valid():
        try:
            new = editing.create(
                players.find_or_create(request), form.cleaned_data["title"], limits.address(request)
            )
        except Refusal as refusal:
            return refused_form(request, "sets/own.html", form, refusal, **context)
        return redirect("puzzles:order_for_set", new.token)
    return form_page(request, "sets/own.html", form, **context)


def owner_and_set(request: HttpRequest, token: str) -> tuple[Player, PuzzleSet]:
    player = players.find(request)
    found = editing.own(player, token)
    assert player is not None
    return player, found


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, token: str) -> HttpResponse:
    player, found = owner_and_set(request, token)
    if "delete" in request.POST:
        deleting.delete(found)
        messages.success(request, _("The set is deleted."))
        return redirect("puzzles:sets")
    items, initial = (
        list(found.items.select_related("puzzle")),
        {"title": found.title, "is_listed": found.is_listed},
    )
    form = SetForm(request.POST if request.method == "POST" else None, items=items, initial=initial)
    context = {
        "set": found,
        "rounds": found.rounds.order_by("-pk"),
        "is_full": len(items) >= editing.MOST_PUZZLES,
    }
    if not form.is_valid():
        return form_page(request, "sets/edit.html", form, **context)
    try:
        editing.change(
            player, token, form.cleaned_data["title"], form.cleaned_data["is_listed"], form.points()
        )
    except Refusal as refusal:
        return refused_form(request, "sets/edit.html", form, refusal, **context)
    return redirect(_after_button(request, player, token, items))


def _after_button(request: HttpRequest, player: Player, token: str, items: list[Item]) -> str:
    """Do what the pressed button asks for, and return where to go."""
    by_id = {str(item.pk): item for item in items}
    if route := ONWARD.get(request.POST.get("then", "")):
        return reverse(route, args=[token])
    for button, by in (("up", -1), ("down", 1)):
        if item := by_id.get(request.POST.get(button, "")):
            editing.move(player, token, item.pk, by)
            return f"{request.path}#item-{item.pk}"
    if item := by_id.get(request.POST.get("remove", "")):
        editing.remove(player, token, item.pk)
    else:
        messages.success(request, _("The set is saved."))
    return request.path


class Making(parse.Body):
    item: parse.Whole


@require_POST
@api
def make(request: HttpRequest, token: str) -> dict[str, Any]:
    """Work for a second on an order. `html` is its line on the set's page, or empty if it was removed."""
    asked = parse.read(request, Making).item
    player, found = owner_and_set(request, token)
    for item in found.items.filter(pk=asked):
        orders.go_on(player, token, item, limits.requester(request))
    for item, points in SetForm(items=list(found.items.filter(pk=asked))).rows():
        html = render_to_string("sets/_item.html", {"item": item, "points": points})
        return {"is_done": item.order is None, "html": html}
    return {"is_done": True, "html": ""}
