"""The editor's JSON routes. Each takes the draft, which only the browser stores."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Annotated, Any, TypeVar

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from pydantic import BeforeValidator, Field

from ..engine import formats
from ..engine.formats.entry import one_line
from ..engine.grid import Grid, PuzzleError, rules_named
from ..engine.studio import analysis, finishing, review
from ..engine.studio.drafts import Draft
from ..engine.symmetry import Symmetry
from ..play import players
from ..play.api import parse
from ..play.api.views import api
from ..publishing import published
from ..web import fair_queue, heavy_work, limits
from ..web.refusals import BadRequest, Refusal
from . import offers, sharing

T = TypeVar("T")

ANALYSIS_SECONDS = 1.0
LONG_SECONDS = 3.0


class Sent(parse.Body):
    grid: list[str] = Field(fail_fast=True, description='a list of rows such as ". 13 _"')
    rules: object = "classic"

    @property
    def draft(self) -> Draft:
        try:
            return Draft.from_rows(self.grid, rules_named(self.rules))
        except PuzzleError as error:
            raise BadRequest(str(error)) from None


class ToFinish(Sent):
    symmetry: Symmetry = Field(Symmetry("none"), strict=False, description=f"one of {', '.join(Symmetry)}")


class Titled(Sent):
    title: Annotated[str, BeforeValidator(one_line)] = ""
    byline: Annotated[str, BeforeValidator(one_line)] = ""


class ToExport(Titled):
    solution: parse.Cells | None = Field(None, description="a list of cells")


def _whole(draft: Draft) -> Grid:
    if draft.blanks:
        raise Refusal(
            409, "blanks", _("Some places for clues have no numbers yet. Fill them in, or remove them.")
        )
    return draft.grid


def _think(
    request: HttpRequest, kind: heavy_work.Kind, draft: Draft, work: Callable[..., T], *args: Any
) -> T:
    with heavy_work.turn(limits.requester(request), kind):
        if published.copied_by(draft.grid):
            message = _(
                "This grid is one of our published puzzles, or nearly, so the editor does not help with it."
            )
            raise Refusal(409, "released", message)
        return heavy_work.run(work, *args)


@require_POST
@api
def analyse(request: HttpRequest) -> dict[str, Any]:
    draft = parse.read(request, Sent).draft
    return asdict(_think(request, "check", draft, analysis.analyse, draft, ANALYSIS_SECONDS))


@require_POST
@api
def grade(request: HttpRequest) -> dict[str, Any]:
    draft = parse.read(request, Sent).draft
    found = _think(request, "grade", draft, review.review, _whole(draft), LONG_SECONDS)
    if found is None:
        raise Refusal(409, "not_unique", _("Only a puzzle with one solution has a level."))
    return asdict(found) | {"label": found.level and found.level.label}


@require_POST
@api
def path(request: HttpRequest) -> dict[str, Any]:
    draft = parse.read(request, Sent).draft
    steps = _think(request, "grade", draft, review.path, _whole(draft), LONG_SECONDS)
    shown = ("title", "text", "look", "black", "white")
    return {
        "steps": [
            {"level": step.rung.label} | {name: getattr(step, name) for name in shown} for step in steps
        ]
    }


@require_POST
@api
def finish(request: HttpRequest) -> dict[str, Any]:
    sent = parse.read(request, ToFinish)
    draft = sent.draft
    search = partial(finishing.finish, hurry=heavy_work.others_wait)
    proposal = _think(request, "search", draft, search, draft, sent.symmetry, LONG_SECONDS)
    if proposal is None:
        raise Refusal(409, "no_solution", _("These clues have no solution, so adding more cannot help."))
    return asdict(proposal)


@require_safe
@api
def queue(request: HttpRequest) -> dict[str, Any]:
    """The page asks this while one of its other requests waits."""
    return {"place": fair_queue.place(limits.requester(request))}


@require_POST
@api
def export(request: HttpRequest) -> dict[str, Any]:
    """Nothing is solved here: the solution in Grandmaster's text is the one that the page sends."""
    sent = parse.read(request, ToExport)
    grid, words, wall = _whole(sent.draft), (sent.title, sent.byline), sent.solution
    return {
        "puzzlink": formats.puzzlink_url(grid),
        "penpa": formats.penpa_url(grid, *words),
        "text": formats.grandmaster_text(grid, *words, set(wall) if wall else None),
        "svg": formats.svg(grid, *words),
    }


@require_POST
@api
def share(request: HttpRequest) -> dict[str, Any]:
    sent = parse.read(request, Titled)
    grid, words = _whole(sent.draft), (sent.title, sent.byline)
    requester = limits.requester(request)  # before a new guest gets a session that the page does not have yet
    puzzle = sharing.share(players.find_or_create(request), grid, *words, requester)
    return {"url": puzzle.get_absolute_url()}


@require_POST
@api
def offer(request: HttpRequest) -> dict[str, Any]:
    sent = parse.read(request, Titled)
    draft = sent.draft
    if not request.user.is_authenticated:
        raise Refusal(403, "signed_out", _("Sign in to offer a puzzle. Your draft stays in this browser."))
    title, byline = sent.title, sent.byline or request.user.get_username()
    offers.offer(players.find_or_create(request), _whole(draft), title, byline, limits.requester(request))
    return {"url": reverse("puzzles:own_puzzles")}
