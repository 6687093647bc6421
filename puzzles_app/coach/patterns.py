"""The pattern book, and each pattern's drills."""

import secrets
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ..engine.grid import Grid
from ..engine.hints.drills import Drill, drill, example
from ..engine.hints.patterns import PATTERNS, Pattern
from ..engine.levels import ALL_RUNGS
from ..engine.variations import CLASSIC
from ..models import BLACK, GREY, WHITE
from ..play import stored_hints
from ..web import heavy_work, limits
from ..web.refusals import Missing

DRILLS = limits.Rate("drills", 600, 600, gettext_lazy("Too many drills."))  # an address


@dataclass(frozen=True)
class DrawnPattern:
    """A pattern with its example, drawn with the step made."""

    pattern: Pattern

    @cached_property
    def example(self) -> Drill:
        return example(self.pattern)

    @property
    def is_classic(self) -> bool:
        return self.pattern.rules == CLASSIC

    @property
    def marks(self) -> str:
        example = self.example
        return _as_text(
            example.grid, {*example.black, *example.hint.black}, {*example.white, *example.hint.white}
        )

    @property
    def label(self) -> str:
        hint = self.example.hint
        return f"{hint.look_text} {hint.text} {hint.spoken}"

    @property
    def decided(self) -> tuple[int, ...]:
        hint = self.example.hint
        return hint.black + hint.white


def _as_text(grid: Grid, black: Set[int], white: Set[int]) -> str:
    return "".join(BLACK if cell in black else WHITE if cell in white else GREY for cell in range(grid.size))


@require_safe
def book(request: HttpRequest) -> HttpResponse:
    entries = [DrawnPattern(pattern) for pattern in PATTERNS.values()]
    classic = [entry for entry in entries if entry.is_classic]
    chapters = [
        (rung.value, rung.label, [entry for entry in classic if entry.pattern.rung is rung])
        for rung in ALL_RUNGS
    ]
    chapters.append(("special", _("Variations"), [entry for entry in entries if not entry.is_classic]))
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
        "entry": DrawnPattern(PATTERNS[code]),
        "next": PATTERNS[following[0]] if following else None,
        "drill": made,
        "data": {
            "black": sorted(made.black),
            "white": sorted(made.white),
            "hint": stored_hints.as_json(made.hint),
        },
    }
    return render(request, "coach/patterns/pattern.html", context)
