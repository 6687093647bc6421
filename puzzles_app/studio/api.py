"""The editor's JSON routes. Each takes the draft, which only the browser stores."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeVar

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from ..engine import formats
from ..engine.formats.entry import one_line
from ..engine.grid import Grid, PuzzleError, rules_named
from ..engine.studio import analysis, finishing, review
from ..engine.studio.drafts import Draft
from ..engine.symmetry import Symmetry
from ..play import players
from ..play.api.parse import read_body
from ..play.api.views import api
from ..publishing import published
from ..web import heavy_work, limits
from ..web.refusals import BadRequest, Refusal
from . import offers, sharing

T = TypeVar("T")

ANALYSIS_SECONDS = 1.0
LONG_SECONDS = 3.0
# An address: ms spent on its drafts. An analysis mostly takes under ten.
THINKING = limits.Rate("editor", 180_000, 600, gettext_lazy("Too much checking from this address."))


def _read(request: HttpRequest, *fields: str) -> tuple[Draft, dict[str, Any]]:
    body = read_body(request, "grid", "rules", *fields)
    rows = body.get("grid")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise BadRequest('grid must be a list of rows such as ". 13 _".')
    try:
        return Draft.from_rows(rows, rules_named(body.get("rules", "classic"))), body
    except PuzzleError as error:
        raise BadRequest(str(error)) from None


def _whole(draft: Draft) -> Grid:
    if draft.blanks:
        raise Refusal(
            409, "blanks", _("Some places for clues have no numbers yet. Fill them in, or remove them.")
        )
    return draft.grid


def _think(request: HttpRequest, queue: str, draft: Draft, work: Callable[..., T], *args: Any) -> T:
    with heavy_work.turn(queue), THINKING.spend_time(limits.address(request)):
        if published.copied_by(draft.grid):
            message = _(
                "This grid is one of our published puzzles, or nearly, so the editor does not help with it."
            )
            raise Refusal(409, "released", message)
        return heavy_work.run(work, *args)


@require_POST
@api
def analyse(request: HttpRequest) -> dict[str, Any]:
    """It follows every change, so it has a queue in which nothing slow waits."""
    draft = _read(request)[0]
    return asdict(_think(request, "editor", draft, analysis.analyse, draft, ANALYSIS_SECONDS))


@require_POST
@api
def grade(request: HttpRequest) -> dict[str, Any]:
    draft = _read(request)[0]
    found = _think(request, "grids", draft, review.review, _whole(draft), LONG_SECONDS)
    if found is None:
        raise Refusal(409, "not_unique", _("Only a puzzle with one solution has a level."))
    return asdict(found) | {"label": found.level and found.level.label}


@require_POST
@api
def path(request: HttpRequest) -> dict[str, Any]:
    draft = _read(request)[0]
    steps = _think(request, "grids", draft, review.path, _whole(draft), LONG_SECONDS)
    shown = ("title", "text", "look", "black", "white")
    return {
        "steps": [
            {"level": step.rung.label} | {name: getattr(step, name) for name in shown} for step in steps
        ]
    }


@require_POST
@api
def finish(request: HttpRequest) -> dict[str, Any]:
    draft, body = _read(request, "symmetry")
    name = body.get("symmetry", "none")
    if name not in list(Symmetry):
        raise BadRequest(f"symmetry must be one of {', '.join(Symmetry)}.")
    proposal = _think(request, "grids", draft, finishing.finish, draft, Symmetry(name), LONG_SECONDS)
    if proposal is None:
        raise Refusal(409, "no_solution", _("These clues have no solution, so adding more cannot help."))
    return asdict(proposal)


@require_POST
@api
def export(request: HttpRequest) -> dict[str, Any]:
    """Nothing is solved here: the solution in Grandmaster's text is the one that the page sends."""
    draft, body = _read(request, "title", "byline", "solution")
    grid, words = _whole(draft), (one_line(body.get("title")), one_line(body.get("byline")))
    wall = body.get("solution")
    if wall is not None and not (isinstance(wall, list) and all(type(cell) is int for cell in wall)):
        raise BadRequest("solution must be a list of cells.")
    return {
        "puzzlink": formats.puzzlink_url(grid),
        "penpa": formats.penpa_url(grid, *words),
        "text": formats.grandmaster_text(grid, *words, set(wall) if wall else None),
        "svg": formats.svg(grid, *words),
    }


@require_POST
@api
def share(request: HttpRequest) -> dict[str, Any]:
    draft, body = _read(request, "title", "byline")
    grid, words = _whole(draft), (one_line(body.get("title")), one_line(body.get("byline")))
    puzzle = sharing.share(players.find_or_create(request), grid, *words, limits.address(request))
    return {"url": puzzle.get_absolute_url()}


@require_POST
@api
def offer(request: HttpRequest) -> dict[str, Any]:
    draft, body = _read(request, "title", "byline")
    if not request.user.is_authenticated:
        raise Refusal(403, "signed_out", _("Sign in to offer a puzzle. Your draft stays in this browser."))
    title, byline = one_line(body.get("title")), one_line(body.get("byline")) or request.user.get_username()
    offers.offer(players.find_or_create(request), _whole(draft), title, byline, limits.address(request))
    return {"url": reverse("puzzles:own_puzzles")}
