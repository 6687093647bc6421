"""Typing in the key of a booklet's puzzle."""

import hashlib
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from ..models import Attempt, Entrant, Player, Puzzle
from ..paper import keys
from ..paper.forms import KeyForm
from ..paper.views import WRONG_KEY
from ..play import attempts, entrants, players, policy
from ..web import limits
from ..web.refusals import BadRequest, Missing, Refusal
from ..web.replies import form_page, refused_form
from . import versions

TEMPLATE = "sets/key.html"
# For a player at one puzzle of a round.
MOST_WRONG = 5
VERSION = "booklet_version"  # in the session: the last letter, by its set and entrant


class VersionKeyForm(KeyForm):
    version = forms.ChoiceField(
        label=gettext_lazy("Version"),
        choices=[(letter, letter) for letter in versions.VERSIONS],
        help_text=gettext_lazy("The letter at the top of your page. If it has none, leave A."),
    )


def _tries_left(entrant: Entrant, puzzle: Puzzle) -> int:
    return MOST_WRONG - len(entrant.wrong_keys.get(str(puzzle.pk), ()))


@transaction.atomic
def _hand_in_round(player: Player, puzzle: Puzzle, printed: Puzzle, typed: str, address: str) -> bool:
    """A room shares its address and a round can span two hours, so the count is the entrant's own."""
    entrant = entrants.at(attempts.lock(player).pk, puzzle)
    if entrant is None or _tries_left(entrant, puzzle) <= 0:
        raise Refusal(409, "no_tries", _("You have no tries left. You can still solve it on screen."))
    if keys.is_right(printed, typed):
        keys.finish(player, puzzle, address)
        return True
    # The same key again, as after a reload, costs nothing more.
    digest = hashlib.sha256(f"{printed.clues} {typed}".encode()).hexdigest()[:16]
    entrant.wrong_keys[str(puzzle.pk)] = sorted({*entrant.wrong_keys.get(str(puzzle.pk), ()), digest})
    entrant.save(update_fields=["wrong_keys"])
    return False


def _context(player: Player | None, puzzle: Puzzle) -> dict[str, Any]:
    entrant = entrants.at(player.pk, puzzle) if player else None
    return {
        "puzzle": puzzle,
        "item": puzzle.item,
        "set": entrants.round_of(puzzle) or puzzle.item.set,
        "entrant": entrant,
        "tries_left": _tries_left(entrant, puzzle) if entrant else keys.tries_left(player, puzzle),
        "is_solved": puzzle.attempts.filter(player=player, status=Attempt.Status.FINISHED).exists(),
    }


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def answer_key(request: HttpRequest, slug: str) -> HttpResponse:
    player = players.find(request)
    puzzle = policy.puzzle_for(player, slug)
    if not (puzzle.is_in_set and puzzle.key_url):
        raise Missing(_("There is no such puzzle."))
    context = _context(player, puzzle)
    booklet = f"{context['set'].pk} {context['entrant'] and context['entrant'].pk}"
    letter = request.POST.get("version", request.session.get(VERSION, {}).get(booklet))
    printed = versions.printed(puzzle, letter if letter in versions.VERSIONS else "A")
    form = VersionKeyForm(
        request.POST if request.method == "POST" else None, puzzle=printed, initial={"version": letter}
    )
    if form.is_bound and context["is_solved"]:
        return redirect(context["set"])
    if not form.is_valid():
        return form_page(request, TEMPLATE, form, **context)
    try:
        player = players.find_or_create(request)
        request.session[VERSION] = {booklet: letter}
        hand_in = _hand_in_round if context["entrant"] else keys.hand_in
        if not hand_in(player, puzzle, printed, form.cleaned_data["key"], limits.address(request)):
            raise BadRequest(_(WRONG_KEY))
    except Refusal as refusal:
        return refused_form(request, TEMPLATE, form, refusal, **_context(player, puzzle))
    messages.success(request, _("That is the key of puzzle %(number)s.") % {"number": puzzle.item.number})
    return redirect(context["set"])
