"""What the review page shows."""

from typing import Any

from django.utils.html import json_script
from django.utils.translation import gettext as _

from ...engine.grid import Grid
from ...engine.hints.patterns import PATTERNS
from ...engine.language import join_sentences
from ...models import BLACK, WHITE, Attempt, GivenHint
from ...play import stored_hints
from .. import history
from . import stalls
from .mark_history import MarkHistory, WrongMarks, is_too_long

MOST_WRONG_MARKS = 50
CHART_POINTS = 121


def findings(attempt: Attempt, found: list[stalls.Found], given: list[GivenHint]) -> dict[str, Any]:
    if is_too_long(attempt):
        return {}
    grid, solve = attempt.puzzle.grid, MarkHistory(attempt)

    def span(start: int, end: int) -> dict[str, Any]:
        return {
            "start": start,
            "at": start // 1000,
            "seconds": round((end - start) / 1000),
            "left": _percent(start, solve.ms),
            "middle": _percent((start + end) // 2, solve.ms),
            "right": _percent(end, solve.ms),
            "width": _percent(end - start, solve.ms),
        }

    longest = [
        _stall(grid, stall)
        | span(stall["start"], stall["end"])
        | {"was_hinted": any(stall["start"] <= hint.ms <= stall["end"] for hint in given)}
        for stall in found
    ]
    every_wrong = solve.wrong_marks()
    costliest = sorted(every_wrong, key=lambda wrong: -wrong.ms)[:MOST_WRONG_MARKS]
    pointed_out = [hint for hint in given if stored_hints.is_mistake(hint.hint)]
    wrong_marks = [
        _wrong_marks(grid, solve, wrong)
        | span(wrong.made.ms, wrong.fixed.ms)
        | {"was_hinted": any(_points_at(hint.hint, hint.ms, wrong) for hint in pointed_out)}
        for wrong in sorted(costliest, key=lambda wrong: wrong.made.length)
    ]
    shares = enumerate(solve.progress(CHART_POINTS))
    return {
        "ms": solve.ms,
        "stalls": longest,
        "stalled_seconds": sum(stall["seconds"] for stall in longest),
        "wrong_marks": wrong_marks,
        "wrong_count": sum(len(wrong.cells) for wrong in every_wrong),
        "left_out": len(every_wrong) - len(costliest),
        "hint_places": [_percent(hint.ms, solve.ms) for hint in given],
        "curve": " ".join(f"{x},{100 - 100 * share:.0f}" for x, share in shares),
        "curve_width": CHART_POINTS - 1,
        "data": json_script(
            {
                "strokes": [
                    {"kind": stroke.kind, **stroke.changes, "at": position.ms}
                    for stroke, position in zip(attempt.log(), solve.positions[1:], strict=True)
                ],
                "stalls": longest,
                "wrong": wrong_marks,
            },
            "review-data",
        ),
    }


def _percent(part: int, whole: int) -> str:
    return f"{100 * min(1, part / max(1, whole)):.1f}%"


def _marks(marks: str) -> dict[str, list[int]]:
    return {"black": sorted(history.cells_of(marks, BLACK)), "white": sorted(history.cells_of(marks, WHITE))}


def _stall(grid: Grid, stall: stalls.Found) -> dict[str, Any]:
    notes = {
        _("A wrong mark was in the way. It is left out here."): stall["had_wrong_mark"],
        _("Dots that follow from your marks are filled in."): stall["added_dots"],
    }
    for code in stall["other_patterns"]:
        notes[_("Your next mark also needed “%(pattern)s”.") % {"pattern": PATTERNS[code].name}] = True
    return {
        "marks": _marks(stall["marks"]),
        "hint": stall["step"] and stored_hints.in_words(grid, stall["step"]),
        "note": join_sentences(*(note for note, applies in notes.items() if applies)),
    }


def _wrong_marks(grid: Grid, solve: MarkHistory, wrong: WrongMarks) -> dict[str, Any]:
    mistake = {"code": stored_hints.MISTAKE, "marks": wrong.made.marks, "rewind": 0}
    return {
        "cells": wrong.cells,
        "place": grid.place(wrong.cells[0]),
        "text": stored_hints.in_words(grid, mistake | {"cells": wrong.cells[:1]})["text"],
        "marks": _marks(wrong.made.marks),
        "before": _marks(solve.positions[wrong.made.length - 1].marks),
        "taken_back": solve.taken_back(wrong),
    }


def _points_at(hint: stored_hints.Stored, ms: int, wrong: WrongMarks) -> bool:
    # The hint's time is the server's, and the marks' times are the page's.
    return hint["cells"][0] in wrong.cells and wrong.made.ms - 2000 <= ms <= wrong.fixed.ms + 2000
