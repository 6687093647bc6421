"""Sheets to print, and the page where their answer keys are typed."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from ..engine.levels import DAILY_LEVELS
from ..models import Attempt, Player, Puzzle
from ..play import players
from ..publishing import lookup
from ..publishing.queue import Slot
from ..web import limits
from ..web.refusals import BadRequest, Refusal
from ..web.replies import being_made, form_page, refused_form
from . import keys
from .forms import KeyForm
from .sheets import sheet

CELL_ALONE_MM = 13
# A day's five then fit two pages.
CELL_OF_FIVE_MM = 8
WRONG_KEY = gettext_noop(
    "That is not the key. Check each marked row from left to right, then your wall against the rules."
)


def _print(request: HttpRequest, puzzles: list[Puzzle]) -> HttpResponse:
    sheets = [sheet(puzzle, CELL_ALONE_MM if len(puzzles) == 1 else CELL_OF_FIVE_MM) for puzzle in puzzles]
    context = {
        "sheets": sheets,
        "puzzle": puzzles[0],
        "has_unknown_clues": any(puzzle.has_unknown_clues for puzzle in puzzles),
    }
    return render(request, "paper/print.html", context)


def _print_slots(request: HttpRequest, slots: list[Slot]) -> HttpResponse:
    found = {slot: lookup.get_or_order(slot) for slot in slots}
    for slot, puzzle in found.items():
        if puzzle is None:
            return being_made(request, level_label=slot.level.label, date=slot.date)
    return _print(request, [puzzle for puzzle in found.values() if puzzle])


@require_safe
def print_daily(request: HttpRequest, level: str, day: str) -> HttpResponse:
    return _print_slots(request, [lookup.slot(level, day)])


@require_safe
def print_day(request: HttpRequest, day: str) -> HttpResponse:
    released = lookup.released_day(day)
    return _print_slots(request, [Slot(released, level) for level in DAILY_LEVELS])


@require_safe
def print_unscored(request: HttpRequest, slug: str) -> HttpResponse:
    return _print(request, [lookup.unscored(slug)])


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def answer_key(request: HttpRequest, level: str, day: str) -> HttpResponse:
    slot = lookup.slot(level, day)
    puzzle = lookup.get_or_order(slot)
    if puzzle is None:
        return being_made(request, level_label=slot.level.label, date=slot.date)
    template, player = "paper/key.html", players.find(request)
    form = KeyForm(request.POST if request.method == "POST" else None, puzzle=puzzle)
    if not form.is_valid():
        return form_page(request, template, form, **_key_context(puzzle, player))
    try:
        player = players.find_or_create(request)
        if not keys.hand_in(player, puzzle, puzzle, form.cleaned_data["key"], limits.address(request)):
            raise BadRequest(gettext(WRONG_KEY))
    except Refusal as refusal:
        return refused_form(request, template, form, refusal, **_key_context(puzzle, player))
    return redirect(puzzle)


def _key_context(puzzle: Puzzle, player: Player | None) -> dict[str, Any]:
    statuses = set(Attempt.objects.filter(player=player, puzzle=puzzle).values_list("status", flat=True))
    is_solved = Attempt.Status.FINISHED in statuses
    return {
        "puzzle": puzzle,
        "sheet": sheet(puzzle, CELL_ALONE_MM, has_blanks=False),
        "tries_left": keys.tries_left(player, puzzle),
        "is_solved": is_solved,
        # A key can still finish a second solve that is under way.
        "takes_key": not is_solved or Attempt.Status.OPEN in statuses,
    }
