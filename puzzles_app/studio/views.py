"""The pages for pasting a puzzle, for making one, and for one's own."""

from contextlib import suppress
from functools import cache
from itertools import combinations_with_replacement

from csp.constants import SELF
from csp.decorators import csp_update
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from ..engine.formats import PuzzleEntry
from ..engine.grid import MAX_SIDE
from ..engine.levels import Level
from ..engine.variations import RULES, Rules
from ..models import Offer, Player, Puzzle
from ..play import players
from ..play.views import page_context
from ..publishing import lookup
from ..web import limits, storage, uploads
from ..web.public_pages import render_public
from ..web.refusals import Missing, Refusal
from ..web.replies import refused_form
from . import pasting, sharing
from .forms import PasteForm, too_large

# The session keeps the last text that was pasted, for "Paste another". It is read with every request.
LAST_PASTE = "last_paste"
LONGEST_KEPT = 4000
ROUTES = ("analyse", "grade", "path", "finish", "export", "share", "offer", "queue")
PUZZLES_ON_A_PAGE = 24

# The editor makes a PNG by drawing its SVG.
allows_own_images = csp_update({"img-src": [SELF, "blob:"]})


@uploads.answers_too_large
@allows_own_images
@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest) -> HttpResponse:
    template = "studio/paste.html"
    if uploads.refusal(request):
        return render(request, template, {"form": PasteForm(), "too_large": too_large()}, status=413)
    if request.method != "POST":
        return render(request, template, {"form": PasteForm(initial=_last_paste(request))})
    form = PasteForm(request.POST, request.FILES)
    if not form.is_valid():
        return render(request, template, {"form": form}, status=400)
    entry: PuzzleEntry = form.cleaned_data["entry"]
    try:
        puzzle = None if "edit" in request.POST else _keep(request, entry)
    except Refusal as refusal:
        return refused_form(request, template, form, refusal)
    if entry.warning:
        messages.warning(request, entry.warning)
    if puzzle is None:
        return _editor(request, entry)
    text = form.cleaned_data["text"]
    if 0 < len(text) <= LONGEST_KEPT:
        with suppress(Refusal):
            storage.spend(storage.of_text(text), None, limits.address(request))
            request.session[LAST_PASTE] = [puzzle.slug, text]
    return redirect(puzzle)


def _keep(request: HttpRequest, entry: PuzzleEntry) -> Puzzle:
    requester = limits.requester(request)
    if entry.title or entry.author:
        player = players.find_or_create(request)
        return sharing.share(player, entry.grid, entry.title, entry.author, requester, rename=False)
    return pasting.keep(entry.grid, requester)


def _pasted(slug: str) -> Puzzle:
    puzzle = lookup.by_slug(slug)
    if not puzzle.is_pasted:
        raise Missing(_("There is no such puzzle."))
    return puzzle


def _last_paste(request: HttpRequest) -> dict[str, str]:
    """What led to the puzzle that `from` names: the text as it was pasted, or else its grid."""
    if "from" not in request.GET:
        return {}
    puzzle = _pasted(request.GET["from"])
    slug, text = request.session.get(LAST_PASTE, ("", ""))
    return {"text": text if slug == puzzle.slug else puzzle.clues, "rules": puzzle.rules}


def pasted_page(request: HttpRequest, puzzle: Puzzle) -> HttpResponse:
    title = puzzle.theme or puzzle.title
    if puzzle.author:
        title = _("%(title)s, by %(name)s") % {"title": title, "name": puzzle.author}
    about = {
        "share_title": title,
        "twin": pasting.daily_twin(puzzle),
        "level": Level(puzzle.rung or Level.EXPERT),
        "solvers": sharing.solvers([puzzle])[puzzle.pk],
    }
    return render_public(request, "studio/pasted.html", page_context(puzzle) | about)


@allows_own_images
@require_safe
@ensure_csrf_cookie
def editor(request: HttpRequest) -> HttpResponse:
    return _editor(request, _opened(request))


def _opened(request: HttpRequest) -> PuzzleEntry | None:
    """The puzzle that the address names. Only one's own comes with its title and byline."""
    if "from" in request.GET:
        puzzle = _pasted(request.GET["from"])
        if sharing.shared_by(players.find(request)).filter(pk=puzzle.pk).exists():
            return PuzzleEntry(puzzle.grid, None, puzzle.theme, puzzle.author)
        return PuzzleEntry(puzzle.grid)
    if "offer" in request.GET:
        offer = _own_offer(players.find(request), request.GET["offer"])
        return PuzzleEntry(offer.grid, None, offer.title, offer.byline)
    return None


def _own_offer(player: Player | None, number: str) -> Offer:
    is_number = number.isascii() and number.isdecimal() and len(number) < 10
    for offer in Offer.objects.filter(setter=player, pk=number) if is_number else ():
        return offer
    raise Missing(_("There is no such puzzle."))


@cache
def _possible_clues(rules: Rules) -> list[str]:
    spellings = (combinations_with_replacement("0123456789?", length) for length in range(1, 5))
    return [clue for each in spellings for clue in map("".join, each) if rules.rings(clue)]


def _editor(request: HttpRequest, entry: PuzzleEntry | None) -> HttpResponse:
    config = {
        "urls": {name: reverse(f"puzzles:editor_{name}") for name in ROUTES},
        "page": reverse("puzzles:editor"),
        "clues": {code: " ".join(_possible_clues(rules)) for code, rules in RULES.items()},
        "byline": request.user.get_username(),
        "opened": entry
        and {
            "width": entry.grid.width,
            "cells": entry.grid.clues,
            "rules": entry.grid.rules.code,
            "title": entry.title,
            "byline": entry.author,
        },
    }
    context = {"config": config, "all_rules": RULES.values(), "sides": range(1, MAX_SIDE + 1)}
    return render(request, "studio/editor.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def own_puzzles(request: HttpRequest) -> HttpResponse:
    player = players.find(request)
    if request.method == "POST":
        if "withdraw" in request.POST:
            offer = _own_offer(player, request.POST["withdraw"])
            Offer.objects.filter(pk=offer.pk, daily=None).delete()
        else:
            sharing.take_down(sharing.shared_by(player).filter(pk=_pasted(request.POST.get("remove", "")).pk))
        return redirect("puzzles:own_puzzles")
    links = sharing.shared_by(player).exclude(sharing.is_offered()).order_by("-pk")
    shared = Paginator(links, PUZZLES_ON_A_PAGE).get_page(request.GET.get("page"))
    offers = list(Offer.objects.filter(setter=player).select_related("daily").order_by("-pk"))
    shown = [*shared, *(offer.daily for offer in offers if offer.daily)]
    solvers = sharing.solvers(shown)
    context = {
        "page": shared,
        "shared": [(puzzle, solvers[puzzle.pk]) for puzzle in shared],
        "offers": [(offer, solvers[offer.daily_id or 0]) for offer in offers],
    }
    return render(request, "studio/own_puzzles.html", context)
