"""The pattern book, and each pattern's drills."""

import secrets
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ..engine.hints.drills import drill, example
from ..engine.hints.pattern import Pattern
from ..engine.hints.patterns import PATTERNS
from ..engine.language import join_sentences
from ..engine.levels import ALL_RUNGS
from ..engine.variations import CLASSIC
from ..models import BLACK, GREY, WHITE
from ..play import stored_hints
from ..web import heavy_work, limits
from ..web.refusals import Missing

DRILLS = limits.Rate("drills", 600, 600, gettext_lazy("Too many drills."))  # an address


def _entry(pattern: Pattern) -> dict[str, Any]:
    """A pattern with its example, drawn with the step made."""
    shown = example(pattern)
    hint = shown.hint
    marks = dict.fromkeys([*shown.black, *hint.black], BLACK) | dict.fromkeys(
        [*shown.white, *hint.white], WHITE
    )
    return {
        "pattern": pattern,
        "is_classic": pattern.rules == CLASSIC,
        "example": shown,
        "marks": "".join(marks.get(cell, GREY) for cell in range(shown.grid.size)),
        "label": join_sentences(hint.look_text, hint.text, hint.spoken),
        "decided": hint.black + hint.white,
    }


@require_safe
def book(request: HttpRequest) -> HttpResponse:
    classic = [each for each in PATTERNS.values() if each.rules == CLASSIC]
    chapters = [
        (rung.value, rung.label, [_entry(each) for each in classic if each.rung is rung])
        for rung in ALL_RUNGS
    ]
    variations = [_entry(each) for each in PATTERNS.values() if each.rules != CLASSIC]
    chapters.append(("special", _("Variations"), variations))
    return render(request, "coach/patterns/book.html", {"chapters": chapters})


@require_safe
@never_cache
def pattern(request: HttpRequest, code: str) -> HttpResponse:
    """Each visit has a new drill, unless `drill` names one."""
    if code not in PATTERNS:
        raise Missing(_("There is no such pattern."))
    DRILLS.spend(limits.address(request))
    with heavy_work.turn(limits.requester(request), "drill", is_counted=False):
        made = heavy_work.run(drill, code, request.GET.get("drill", "")[:32] or secrets.token_hex(8))
    codes = list(PATTERNS)
    following = codes[codes.index(code) + 1 :]
    context = {
        "entry": _entry(PATTERNS[code]),
        "next": PATTERNS[following[0]] if following else None,
        "drill": made,
        "data": {
            "black": sorted(made.black),
            "white": sorted(made.white),
            "hint": stored_hints.as_json(made.hint),
        },
    }
    return render(request, "coach/patterns/pattern.html", context)
