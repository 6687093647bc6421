"""A hint as an attempt stores it: codes and cells, with the `marks` that it was given for.

Those leave out the marks of an open trial, which `with_trial` has.

Hints from before they were data hold English sentences and no `code`. They are shown as they are.
"""

import json
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ..engine import hints
from ..engine.grid import Grid
from ..engine.levels import Level
from ..models import BLACK, GREY, WHITE, Attempt

MISTAKE = "mistake"

Stored = dict[str, Any]
Hint = dict[str, Any]  # in words, as docs/developers/api.md describes it


def is_mistake(stored: Stored) -> bool:
    return stored.get("code", stored.get("technique")) == MISTAKE


def told(stored: Stored) -> dict[int, str]:
    """The cells whose colour the hint gives away."""
    if is_mistake(stored):
        return {cell: WHITE if stored["marks"][cell] == BLACK else BLACK for cell in stored["cells"]}
    return dict.fromkeys(stored["black"], BLACK) | dict.fromkeys(stored["white"], WHITE)


def has_only_dots_left(stored: Stored, marks: str) -> bool:
    """Easy dots are optional, so a player who has marked the rest of such a step needs another."""
    return stored.get("rung") == Level.EASY and all(marks[cell] == BLACK for cell in stored["black"])


def dots_of(stored: Stored) -> dict[int, str]:
    """The Easy dots that come before its step."""
    return {cell: WHITE for step in stored.get("dots", ()) for cell in step["white"]}


def in_words(grid: Grid, stored: Stored) -> Hint:
    return _in_words(grid, json.dumps(stored, sort_keys=True), get_language())


@lru_cache(maxsize=512)  # every save's reply repeats the hint
def _in_words(grid: Grid, text: str, language: str) -> Hint:
    stored = json.loads(text)
    if is_mistake(stored):
        return _mistake(grid, stored)
    data = {name: value for name, value in stored.items() if name not in ("marks", "with_trial")}
    if "code" not in data:
        return {"title": data["technique"], "pattern": "", "spoken": "", "pictures": [], "dots": []} | data
    return as_json(hints.from_data(grid, data))


def as_json(hint: hints.Hint) -> Hint:
    fields = asdict(hint)
    del fields["data"]
    return fields


def _mistake(grid: Grid, stored: Stored) -> Hint:
    (cell,) = stored["cells"]
    row, column = divmod(cell, grid.width)
    place = {"row": row + 1, "column": column + 1}
    if stored["marks"][cell] == BLACK:
        text = _("The cell at row %(row)s, column %(column)s cannot be black.")
    else:
        text = _("The cell at row %(row)s, column %(column)s cannot be white.")
    return {
        "technique": MISTAKE,
        "title": _("A mistake"),
        "rung": None,
        "pattern": "",
        "look": list(range(row * grid.width, (row + 1) * grid.width)),
        "look_text": _("A mark in row %(row)s is wrong.") % place,
        "text": text % place,
        "spoken": "",
        "cells": [cell],
        "black": [],
        "white": [],
        "chain": [],
        "pictures": [],
        "dots": [],
        "rewind": stored["rewind"],
    }


def still_of_use(grid: Grid, stored: Stored, marks: str) -> Hint | None:
    """The hint in words, unless it has been acted on or has lost a mark that it rests on."""
    given_for, colours = stored["marks"], told(stored)
    # The trial that was open when the hint was given may have marked its cells already.
    is_fresh = marks == stored.get("with_trial")
    if is_mistake(stored):
        stands = is_fresh or all(marks[cell] == given_for[cell] for cell in colours)
        return in_words(grid, stored) if stands else None
    if not is_fresh and all(marks[cell] == colour for cell, colour in colours.items()):
        return None
    hint = in_words(grid, stored)
    changed = {cell for cell, mark in enumerate(marks) if mark != given_for[cell]} - set(colours)
    lost = {cell for cell in changed if given_for[cell] != GREY}
    if lost and not is_fresh and not lost.isdisjoint(_cells_spoken_of(grid, hint)):
        return None
    # The hint stays, as a black cell may be on its way to white.
    contradicted = any(marks[cell] not in (GREY, colour) for cell, colour in colours.items())
    dots = dots_of(stored)
    moved_on = contradicted or any(marks[cell] not in (GREY, dots.get(cell)) for cell in changed)
    is_spent = has_only_dots_left(stored, marks) and not (is_fresh or contradicted)
    return hint | {"moved_on": moved_on, "contradicted": contradicted, "only_dots_left": is_spent}


def standing_hint(attempt: Attempt) -> Hint | None:
    """The last hint, until the player has acted on it. It is shown again for free."""
    return still_of_use(attempt.puzzle.grid, attempt.hint, attempt.marks) if attempt.hint else None


def _cells_spoken_of(grid: Grid, hint: Hint) -> set[int | None]:
    named = [
        cell
        for move in (hint, *hint["chain"], *hint["dots"])
        for cell in (*move["cells"], *move["black"], *move["white"])
    ]
    return {near for cell in named for near in (cell, *grid.ring(cell))}
