"""The review of a finished attempt."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ...engine.grid import Grid
from ...models import BLACK, WHITE, Attempt
from ...play import attempts, players, stored_hints
from ...web import limits
from ...web.refusals import Missing
from .. import history
from . import stalls
from .timeline import Timeline, WrongMarks, is_too_long

MOST_WRONG_MARKS = 50
CHART_POINTS = 121


@require_safe
@never_cache
def review(request: HttpRequest, attempt_id: int) -> HttpResponse:
    try:
        attempt = attempts.fetch(players.find(request), attempt_id)
    except Missing:
        attempt = None
    if attempt is None or attempt.is_open:
        raise Missing(_("A review is shown only to its own player, once the puzzle is solved."))
    context: dict[str, Any] = {"attempt": attempt, "puzzle": attempt.puzzle}
    if not attempt.on_paper and not is_too_long(attempt):
        context |= _findings(attempt, limits.address(request))
    return render(request, "coach/reviews/review.html", context)


def _findings(attempt: Attempt, address: str) -> dict[str, Any]:
    grid, timeline = attempt.puzzle.grid, Timeline(attempt)
    given = list(attempt.given_hints.all())

    def span(start: int, end: int) -> dict[str, Any]:
        return {
            "start": start,
            "at": start // 1000,
            "seconds": round((end - start) / 1000),
            "left": _percent(start, timeline.ms),
            "middle": _percent((start + end) // 2, timeline.ms),
            "right": _percent(end, timeline.ms),
            "width": _percent(end - start, timeline.ms),
        }

    longest = [
        _stall(grid, stall)
        | span(stall["start"], stall["end"])
        | {"was_hinted": any(stall["start"] <= hint.ms <= stall["end"] for hint in given)}
        for stall in stalls.of(attempt, address)
    ]
    every_wrong = timeline.wrong_marks()
    costliest = sorted(every_wrong, key=lambda wrong: -wrong.ms)[:MOST_WRONG_MARKS]
    pointed_out = [hint for hint in given if stored_hints.is_mistake(hint.hint)]
    wrong_marks = [
        _wrong_marks(grid, timeline, wrong)
        | span(wrong.made.ms, wrong.fixed.ms)
        | {"was_hinted": any(_points_at(hint.hint, hint.ms, wrong) for hint in pointed_out)}
        for wrong in sorted(costliest, key=lambda wrong: wrong.made.length)
    ]
    shares = enumerate(timeline.progress(CHART_POINTS))
    return {
        "ms": timeline.ms,
        "stalls": longest,
        "stalled_seconds": sum(stall["seconds"] for stall in longest),
        "wrong_marks": wrong_marks,
        "wrong_count": sum(len(wrong.cells) for wrong in every_wrong),
        "left_out": len(every_wrong) - len(costliest),
        "hint_places": [_percent(hint.ms, timeline.ms) for hint in given],
        "curve": " ".join(f"{x},{100 - 100 * share:.0f}" for x, share in shares),
        "curve_width": CHART_POINTS - 1,
        "data": {
            "strokes": [
                {"kind": stroke.kind, **stroke.changes, "at": position.ms}
                for stroke, position in zip(attempt.log(), timeline.positions[1:], strict=True)
            ],
            "stalls": longest,
            "wrong": wrong_marks,
        },
    }


def _percent(part: int, whole: int) -> str:
    return f"{100 * min(1, part / max(1, whole)):.1f}%"


def _marks(marks: str) -> dict[str, list[int]]:
    return {"black": sorted(history.cells_of(marks, BLACK)), "white": sorted(history.cells_of(marks, WHITE))}


def _stall(grid: Grid, stall: stalls.Found) -> dict[str, Any]:
    notes = {
        _("A wrong mark was in the way. It is left out here."): stall["had_wrong_mark"],
        _("The dots that follow at once are filled in."): stall["added_dots"],
    }
    return {
        "marks": _marks(stall["marks"]),
        "hint": stall["step"] and stored_hints.in_words(grid, stall["step"]),
        "note": " ".join(note for note, applies in notes.items() if applies),
    }


def _wrong_marks(grid: Grid, timeline: Timeline, wrong: WrongMarks) -> dict[str, Any]:
    mistake = {"code": stored_hints.MISTAKE, "marks": wrong.made.marks, "rewind": 0}
    return {
        "cells": wrong.cells,
        "place": grid.place(wrong.cells[0]),
        "text": stored_hints.in_words(grid, mistake | {"cells": wrong.cells[:1]})["text"],
        "marks": _marks(wrong.made.marks),
        "before": _marks(timeline.positions[wrong.made.length - 1].marks),
        "taken_back": timeline.taken_back(wrong),
    }


def _points_at(hint: stored_hints.Stored, ms: int, wrong: WrongMarks) -> bool:
    # The hint's time is the server's, and the marks' times are the page's.
    return hint["cells"][0] in wrong.cells and wrong.made.ms - 2000 <= ms <= wrong.fixed.ms + 2000
