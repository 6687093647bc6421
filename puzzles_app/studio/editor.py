"""The editor's page."""

from functools import cache
from itertools import combinations_with_replacement

from csp.constants import SELF
from csp.decorators import csp_update
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from ..engine.formats import PuzzleEntry
from ..engine.generator.standards import every_clue
from ..engine.grid import MAX_SIDE
from ..engine.levels import ALL_RUNGS
from ..engine.variations import RULES, Rules
from ..play import players
from ..web.public_pages import public_page, render_public
from . import offers, pasting, sharing

TEMPLATE = "studio/editor.html"
ROUTES = ("analyse", "suggest", "grade", "path", "finish", "export", "share", "offer", "queue")

# The editor makes a PNG by drawing its SVG.
allows_own_images = csp_update({"img-src": [SELF, "blob:"]})


@allows_own_images
@require_safe
def editor(request: HttpRequest) -> HttpResponse:
    if "from" in request.GET:
        return _with_shared(request, request.GET["from"])
    if "offer" in request.GET:
        offer = offers.own(players.find(request), request.GET["offer"])
        return opened_on(request, PuzzleEntry(offer.grid, None, offer.title, offer.byline))
    return _on_own_draft(request)


@public_page()
def _on_own_draft(request: HttpRequest) -> HttpResponse:
    return render_public(request, TEMPLATE, _context(None))


def _with_shared(request: HttpRequest, slug: str) -> HttpResponse:
    """Only one's own comes with its title and byline."""
    puzzle = pasting.by_slug(slug)
    if not sharing.may_edit(request, puzzle):
        messages.info(request, _("The editor shows the solution, so solve the puzzle or give up first."))
        return redirect(puzzle)
    if sharing.shared_by(players.find(request)).filter(pk=puzzle.pk).exists():
        return opened_on(request, PuzzleEntry(puzzle.grid, None, puzzle.theme, puzzle.author))
    return opened_on(request, PuzzleEntry(puzzle.grid))


@ensure_csrf_cookie
def opened_on(request: HttpRequest, entry: PuzzleEntry) -> HttpResponse:
    return render(request, TEMPLATE, _context(entry))


@cache
def _possible_clues(rules: Rules) -> list[str]:
    spellings = (combinations_with_replacement("0123456789?", length) for length in range(1, 5))
    return [clue for each in spellings for clue in map("".join, each) if rules.rings(clue)]


def _context(entry: PuzzleEntry | None) -> dict[str, object]:
    config = {
        "urls": {name: reverse(f"puzzles:editor_{name}") for name in ROUTES},
        "page": reverse("puzzles:editor"),
        "clues": {code: " ".join(_possible_clues(rules)) for code, rules in RULES.items()},
        "choices": {
            code: " ".join(clue for clue in _possible_clues(rules) if clue in every_clue(rules))
            for code, rules in RULES.items()
        },
        "opened": entry
        and {
            "width": entry.grid.width,
            "cells": entry.grid.clues,
            "rules": entry.grid.rules.code,
            "title": entry.title,
            "byline": entry.author,
        },
    }
    return {
        "config": config,
        "all_rules": RULES.values(),
        "sides": range(1, MAX_SIDE + 1),
        "levels": ALL_RUNGS,
        "pens": [("black", _("Lock cells black")), ("white", _("Lock cells white"))],
    }
