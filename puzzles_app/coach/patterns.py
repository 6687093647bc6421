"""The pattern book, and each pattern's page."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ..engine.hints.examples import example
from ..engine.hints.pattern import Pattern
from ..engine.hints.patterns import PATTERNS
from ..engine.language import join_sentences
from ..engine.levels import ALL_RUNGS
from ..engine.variations import CLASSIC
from ..models import BLACK, GREY, WHITE
from ..web.public_pages import public_page, render_public
from ..web.refusals import Missing


def entry(pattern: Pattern) -> dict[str, Any]:
    """A pattern with its example, drawn with the step made."""
    shown = example(pattern)
    hint = shown.hint

    def marks(black: Iterable[int], white: Iterable[int]) -> str:
        signs = dict.fromkeys(black, BLACK) | dict.fromkeys(white, WHITE)
        return "".join(signs.get(cell, GREY) for cell in range(shown.grid.size))

    return {
        "pattern": pattern,
        "is_classic": pattern.rules == CLASSIC,
        "example": shown,
        "given": marks(shown.black, shown.white),
        "marks": marks([*shown.black, *hint.black], [*shown.white, *hint.white]),
        "label": join_sentences(hint.look_text, hint.text, hint.spoken),
        "decided": hint.black + hint.white,
    }


@require_safe
def book(request: HttpRequest) -> HttpResponse:
    classic = [each for each in PATTERNS.values() if each.rules == CLASSIC]
    chapters = [
        (rung.value, rung.label, [entry(each) for each in classic if each.rung is rung]) for rung in ALL_RUNGS
    ]
    variations = [entry(each) for each in PATTERNS.values() if each.rules != CLASSIC]
    chapters.append(("special", _("Variations"), variations))
    return render(request, "coach/patterns/book.html", {"chapters": chapters})


@public_page()
def pattern(request: HttpRequest, code: str) -> HttpResponse:
    if code not in PATTERNS:
        raise Missing(_("There is no such pattern."))
    codes = list(PATTERNS)
    following = codes[codes.index(code) + 1 :]
    context = {"entry": entry(PATTERNS[code]), "next": PATTERNS[following[0]] if following else None}
    return render_public(request, "coach/patterns/pattern.html", context)
