"""Reads what the page sends. Nothing in it is trusted."""

import json
import re
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, RawPostDataException

from ...engine.grid import Grid
from ...models import Stroke
from ...web import limits
from ...web.refusals import BadRequest, Refusal
from ..clock import MOST_WINDOWS, Presence, Report
from ..timeline import Span

KINDS = Stroke.Kind.values
STATES = ("black", "white", "grey")
LARGEST = 2**53
MOST_SPANS = 200
LONGEST_SPAN_MS = 7 * 24 * 3600 * 1000


@dataclass(frozen=True)
class Sent:
    stroke: Stroke
    # Only pages of the first release send one.
    spell: int | None


@dataclass(frozen=True)
class Save:
    base: int
    strokes: list[Sent]
    presence: Presence
    # All that it says of the clock, if it says more than `presence`.
    report: Report | None = None
    offer_seen: bool = False


@dataclass(frozen=True)
class Opening:
    slug: str
    again: bool
    # The attempt that the page last knew, and the account that it was drawn for.
    attempt: int | None
    account: str
    report: Report


def read_body(request: HttpRequest, *fields: str) -> dict[str, Any]:
    try:
        body = json.loads(request.body)
    except (ValueError, RecursionError, RawPostDataException):  # the last when it came as a form
        raise BadRequest("The body is not valid JSON.") from None
    return _record(body, "The body", fields)


def _record(value: object, name: str, fields: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadRequest(f"{name} must be a JSON object.")
    for field in value:
        if field not in fields:
            raise BadRequest(f"{name} has an unknown field {field[:20]!a}; it takes {', '.join(fields)}.")
    return value


def whole_number(value: object, name: str) -> int:
    if type(value) is not int or not 0 <= value < LARGEST:
        raise BadRequest(f"{name} must be a whole number, 0 or more.")
    return value


def _one_of(value: object, name: str, choices: list[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise BadRequest(f"{name} must be one of {', '.join(choices)}.")
    return value


def _yes_or_no(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise BadRequest(f"{name} must be true or false.")
    return value


def _id(value: object, name: str) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[A-Za-z0-9]{1,16}", value):
        raise BadRequest(f"{name} must be 1 to 16 letters or digits.")
    return value


def _read_spans(value: object) -> list[Span]:
    if not isinstance(value, list) or len(value) > MOST_SPANS:
        raise BadRequest(f"shown must be a list of at most {MOST_SPANS} spans.")
    for span in value:
        if not isinstance(span, list) or len(span) != 2:
            raise BadRequest("Each span in shown must be a start and an end.")
        start, end = (whole_number(moment, "Each time in shown") for moment in span)
        if not 0 <= end - start <= LONGEST_SPAN_MS:
            raise BadRequest("A span in shown must end after it starts, and within a week.")
    return value


def _read_report(body: dict[str, Any], timer: int = 0) -> Report:
    closed = body.get("closed", [])
    if not isinstance(closed, list) or len(closed) > MOST_WINDOWS:
        raise BadRequest(f"closed must be a list of at most {MOST_WINDOWS} windows.")
    return Report(
        presence=Presence(_one_of(body.get("clock", "running"), "clock", [*Presence])),
        window=_id(body["window"], "window") if "window" in body else "",
        now=whole_number(body["now"], "now") if "now" in body else None,
        shown=_read_spans(body.get("shown", [])),
        offline=whole_number(body.get("offline", 0), "offline"),
        pause=_yes_or_no(body["pause"], "pause") if "pause" in body else None,
        closed=[_id(window, "Each window in closed") for window in closed],
        timer=timer,
    )


def read_opening(request: HttpRequest) -> Opening:
    body = read_body(request, "puzzle", "again", "attempt", "account", "clock", "window")
    slug, account = body.get("puzzle"), body.get("account", "")
    if not isinstance(slug, str):
        raise BadRequest("puzzle must be a puzzle's slug, such as medium-2026-03-14.")
    if not isinstance(account, str):
        raise BadRequest("account must be a player's key.")
    attempt = whole_number(body["attempt"], "attempt") if "attempt" in body else None
    return Opening(slug, _yes_or_no(body.get("again", False), "again"), attempt, account, _read_report(body))


def _read_stroke(value: object, name: str) -> Sent:
    sent = _record(value, name, ("id", "kind", *STATES, "at", "spell"))
    uid = _id(sent.get("id"), f"{name}: id")
    changes = {}
    for state in STATES:
        cells = sent.get(state, [])
        if not isinstance(cells, list):
            raise BadRequest(f"{name}: {state} must be a list of cells.")
        if cells:
            changes[state] = [whole_number(cell, f"{name}: each {state} cell") for cell in cells]
    stroke = Stroke(
        uid=uid,
        kind=_one_of(sent.get("kind", "mark"), f"{name}: kind", KINDS),
        changes=changes,
        at=whole_number(sent.get("at", 0), f"{name}: at"),
    )
    spell = sent.get("spell")
    return Sent(stroke, None if spell is None else whole_number(spell, f"{name}: spell"))


def read_save(request: HttpRequest) -> Save:
    body = read_body(
        request,
        "base",
        "strokes",
        "clock",
        "window",
        "now",
        "shown",
        "offline",
        "pause",
        "closed",
        "offer_seen",
    )
    strokes = body.get("strokes", [])
    if not isinstance(strokes, list):
        raise BadRequest("strokes must be a list.")
    if len(strokes) > limits.STROKES_PER_SAVE:
        raise Refusal(413, "too_large", f"A save can hold {limits.STROKES_PER_SAVE} strokes at most.")
    base = whole_number(body.get("base"), "base")
    sent = [_read_stroke(stroke, f"Stroke {place}") for place, stroke in enumerate(strokes, 1)]
    timer = max((entry.stroke.at for entry in sent if entry.spell is not None), default=0)
    report = _read_report(body, timer)
    return Save(base, sent, report.presence, report, _yes_or_no(body.get("offer_seen", False), "offer_seen"))


def check_fit(save: Save, grid: Grid) -> None:
    for place, sent in enumerate(save.strokes, 1):
        seen = set()
        for state, cells in sent.stroke.changes.items():
            for cell in cells:
                if cell >= grid.size:
                    raise BadRequest(
                        f"Stroke {place}: cell {cell} is outside this {grid.width}x{grid.height} grid."
                    )
                if grid.clues[cell]:
                    raise BadRequest(
                        f"Stroke {place}: the clue at {grid.place(cell)} cannot be marked {state}."
                    )
                if cell in seen:
                    raise BadRequest(f"Stroke {place}: {grid.place(cell)} is changed twice.")
                seen.add(cell)
