"""The editor's JSON routes. Each takes the draft as the page has it."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Annotated, Any, Literal, TypeVar

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from pydantic import BeforeValidator, Field

from ..engine import formats
from ..engine.formats.entry import one_line
from ..engine.generator.standards import every_clue
from ..engine.grid import Grid, PuzzleError, rules_named
from ..engine.levels import ALL_RUNGS, Level
from ..engine.studio import finishing, progress, review, suggestions
from ..engine.studio.drafts import Draft
from ..engine.symmetry import Symmetry
from ..play import players
from ..play.api import parse
from ..play.api.views import api
from ..publishing import published
from ..web import fair_queue, heavy_work, limits
from ..web.refusals import BadRequest, Refusal
from . import embedding, offers, sharing

T = TypeVar("T")

ANALYSIS_SECONDS = 1.0
SUGGESTION_SECONDS = 1.5
LONG_SECONDS = 3.0
FINISH_SECONDS = 6.0

Choices = Annotated[
    list[Annotated[str, Field(pattern="^[0-9]{1,4}$")]],
    Field(max_length=200, fail_fast=True, description='a list of clues such as "13"'),
]


class Sent(parse.Body):
    grid: list[str] = Field(fail_fast=True, description='a list of rows such as ". 13 _"')
    rules: object = "classic"
    # The locked cells.
    black: parse.Cells = Field(default_factory=list)
    white: parse.Cells = Field(default_factory=list)

    @property
    def draft(self) -> Draft:
        try:
            return Draft.from_rows(self.grid, rules_named(self.rules)).locked({*self.black}, {*self.white})
        except PuzzleError as error:
            raise BadRequest(str(error)) from None


class AtLevel(Sent):
    level: Literal["", *map(str, ALL_RUNGS)] = Field("", description=f"one of {', '.join(ALL_RUNGS)}")  # type: ignore[valid-type]


class ToDesign(AtLevel):
    symmetry: Symmetry = Field(Symmetry("none"), strict=False, description=f"one of {', '.join(Symmetry)}")
    choices: Choices = Field(default_factory=list)

    @property
    def goal(self) -> finishing.Goal:
        draft, choices = self.draft, frozenset(self.choices)
        if unknown := choices - every_clue(draft.grid.rules):
            raise BadRequest(f"Under these rules, {min(unknown)} is no clue to choose.")
        return finishing.Goal(
            draft, self.symmetry, Level(self.level) if self.level else None, choices or None
        )


class ToFinish(ToDesign):
    seed: parse.Whole = 0


class ToSuggest(ToDesign):
    cell: parse.Whole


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
        published.refuse_if_in_a_round(draft.grid, players.find(request))
        return heavy_work.run(work, *args)


@require_POST
@api
def analyse(request: HttpRequest) -> dict[str, Any]:
    sent = parse.read(request, AtLevel)
    draft, level = sent.draft, Level(sent.level) if sent.level else None
    found, reach = _think(request, "check", draft, progress.with_analysis, draft, level, ANALYSIS_SECONDS)
    if reach is None:
        return asdict(found)
    harder = reach.next and {"name": reach.next.label, "level": reach.next.rung.label}
    return asdict(found) | {"logic": vars(reach) | {"next": harder}}


@require_POST
@api
def suggest(request: HttpRequest) -> dict[str, Any]:
    sent = parse.read(request, ToSuggest)
    goal = sent.goal
    draft, choices = goal.draft, goal.choices or every_clue(goal.draft.grid.rules)
    if sent.cell >= draft.grid.size:
        raise BadRequest("cell must be a cell of the grid.")
    asked = draft, sent.cell, goal.symmetry, goal.level or Level.HARD, choices
    return asdict(_think(request, "grade", draft, suggestions.suggest, *asked, SUGGESTION_SECONDS))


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
    goal = sent.goal
    search = partial(finishing.finish, hurry=heavy_work.others_wait, seed=sent.seed)
    proposal = _think(request, "search", goal.draft, search, goal, FINISH_SECONDS)
    if proposal is None:
        raise Refusal(409, "no_solution", _("This draft has no solution, so adding clues cannot help."))
    return asdict(proposal) | {"label": proposal.level and proposal.level.label}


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
    published.refuse_if_in_a_round(grid, players.find(request))
    return {
        "puzzlink": formats.puzzlink_url(grid),
        "penpa": formats.penpa_url(grid, *words, set(wall) if wall else None),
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
    return {"url": puzzle.get_absolute_url(), "embed": embedding.line_to_paste(request, puzzle)}


@require_POST
@api
def offer(request: HttpRequest) -> dict[str, Any]:
    sent = parse.read(request, Titled)
    draft = sent.draft
    if not request.user.is_authenticated:
        raise Refusal(403, "signed_out", _("Sign in to offer a puzzle. Your draft is kept."))
    title, byline = sent.title, sent.byline or request.user.get_username()
    offers.offer(players.find_or_create(request), _whole(draft), title, byline, limits.requester(request))
    return {"url": reverse("puzzles:own_puzzles")}
