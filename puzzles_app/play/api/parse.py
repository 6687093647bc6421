"""Reads what the page sends. Nothing in it is trusted. A field's description ends "... must be"."""

import json
from typing import Annotated, Any, Literal, TypeVar

from django.http import HttpRequest, RawPostDataException
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from ...engine.grid import Grid
from ...models import Stroke
from ...web import limits
from ...web.refusals import BadRequest, Refusal
from ..clock import MOST_WINDOWS, Presence, Report

LARGEST = 2**53
MOST_SPANS = 200
LONGEST_SPAN_MS = 7 * 24 * 3600 * 1000


def _check_span(span: list[int]) -> list[int]:
    start, end = span
    if not 0 <= end - start <= LONGEST_SPAN_MS:
        raise ValueError
    return span


Whole = Annotated[int, Field(ge=0, lt=LARGEST, description="a whole number, 0 or more")]
Flag = Annotated[bool, Field(description="true or false")]
Id = Annotated[str, Field(pattern="^[A-Za-z0-9]{1,16}$", description="1 to 16 letters or digits")]
Cells = Annotated[list[Whole], Field(fail_fast=True, description="a list of cells, each a whole number")]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Window(Body):
    clock: Presence = Field("running", description="one of running, paused, away")
    window: Id = ""


class Opening(Window):
    puzzle: str = Field(description="a puzzle's slug, such as medium-2026-03-14")
    again: Flag = False
    attempt: Whole | None = Field(None, description="a whole number, 0 or more")
    account: str = Field("", description="a player's key")


class SentStroke(Body):
    id: Id
    kind: Literal[*Stroke.Kind.values] = Field("mark", description=f"one of {', '.join(Stroke.Kind)}")  # type: ignore[valid-type]
    black: Cells = Field(default_factory=list)
    white: Cells = Field(default_factory=list)
    grey: Cells = Field(default_factory=list)
    at: Whole = 0

    def as_row(self) -> Stroke:
        changes = {state: cells for state in ("black", "white", "grey") if (cells := getattr(self, state))}
        return Stroke(uid=self.id, kind=self.kind, changes=changes, at=self.at)


class Hint(Body):
    base: Whole


class Save(Window):
    base: Whole
    strokes: list[SentStroke] = Field(default_factory=list, fail_fast=True, description="a list")
    now: Whole | None = Field(None, description="a whole number, 0 or more")
    shown: list[Annotated[Cells, AfterValidator(_check_span)]] = Field(
        default_factory=list,
        max_length=MOST_SPANS,
        description=f"a list of at most {MOST_SPANS} spans, each a start and an end in whole numbers."
        " A span must end after it starts, and within a week",
    )
    offline: Whole = 0
    pause: bool | None = Field(None, description="true or false")
    closed: list[Id] = Field(
        default_factory=list,
        max_length=MOST_WINDOWS,
        description=f"a list of at most {MOST_WINDOWS} windows, each 1 to 16 letters or digits",
    )
    offer_seen: Flag = False

    @property
    def report(self) -> Report:
        return Report(self.clock, self.window, self.now, self.shown, self.offline, self.pause, self.closed)


B = TypeVar("B", bound=Body)


def read(request: HttpRequest, model: type[B]) -> B:
    try:
        return model.model_validate(json.loads(request.body))
    except ValidationError as error:
        raise BadRequest(_cause(model, error.errors()[0]["loc"])) from None
    except (ValueError, RecursionError, RawPostDataException):  # the last when it came as a form
        raise BadRequest("The body is not valid JSON.") from None


def _cause(model: type[Body], path: tuple[Any, ...], stroke: str = "") -> str:
    name, fields = stroke or "The body", model.model_fields
    if not path:
        return f"{name} must be a JSON object."
    if path[0] not in fields:
        return f"{name} has an unknown field {path[0][:20]!a}; it takes {', '.join(fields)}."
    if path[0] == "strokes" and len(path) > 1:
        return _cause(SentStroke, path[2:], f"Stroke {path[1] + 1}")
    return f"{stroke and f'{stroke}: '}{path[0]} must be {fields[path[0]].description}."


def read_save(request: HttpRequest) -> Save:
    save = read(request, Save)
    if len(save.strokes) > limits.STROKES_PER_SAVE:
        raise Refusal(413, "too_large", f"A save can hold {limits.STROKES_PER_SAVE} strokes at most.")
    return save


def check_fit(strokes: list[Stroke], grid: Grid) -> None:
    for place, stroke in enumerate(strokes, 1):
        seen = set()
        for state, cells in stroke.changes.items():
            for cell in cells:
                if cell >= grid.size:
                    cause = f"cell {cell} is outside this {grid.width}x{grid.height} grid"
                elif grid.clues[cell]:
                    cause = f"the clue at {grid.place(cell)} cannot be marked {state}"
                elif cell in seen:
                    cause = f"{grid.place(cell)} is changed twice"
                else:
                    seen.add(cell)
                    continue
                raise BadRequest(f"Stroke {place}: {cause}.")
