"""Reads what the page sends. Nothing in it is trusted. A field's description ends "... must be"."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Annotated, Any, Literal, TypeVar

from django.http import HttpRequest, RawPostDataException
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from ...engine.grid import Grid
from ...models import Stroke, notes
from ...models.packed_logs import STATES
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
SentNotes = Annotated[
    dict[Annotated[str, Field(pattern=notes.PLACE)], Literal[*notes.ALL]],  # type: ignore[valid-type]
    Field(description=f'an object from places, such as "9" or "9-10", to "" or {", ".join(notes.ALL[1:])}'),
]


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
    notes: SentNotes = Field(default_factory=dict)
    at: Whole = 0

    def as_row(self) -> Stroke:
        changes = {name: each for name in (*STATES, "notes") if (each := getattr(self, name))}
        return Stroke(uid=self.id, kind=self.kind, changes=changes, at=self.at)


class Hint(Body):
    base: Whole


class Settings(Body):
    """Those that have changed. `account` is the key of the player who changed them."""

    account: str = Field(description="a player's key")
    theme: Literal["system", "light", "dark"] = Field("system", description="one of system, light, dark")
    mouse: Literal["cycle", "puzzlink", "swapped", "penpa"] = Field(
        "cycle", description="one of cycle, puzzlink, swapped, penpa"
    )
    check: Flag = True
    fade: Flag = True
    tint: Flag = False
    dots: Flag = False
    timer: Flag = True
    tools: Flag = False
    welcomed: Flag = False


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
    for number, stroke in enumerate(strokes, 1):
        if cause := next(chain(_unfit_marks(stroke, grid), _unfit_notes(stroke, grid)), None):
            raise BadRequest(f"Stroke {number}: {cause}.")


def _outside(cell: int, grid: Grid) -> str:
    return f"cell {cell} is outside this {grid.width}x{grid.height} grid"


def _unfit_marks(stroke: Stroke, grid: Grid) -> Iterator[str]:
    seen = set()
    for state in STATES:
        for cell in stroke.changes.get(state, ()):
            if cell >= grid.size:
                yield _outside(cell, grid)
            elif grid.clues[cell]:
                yield f"the clue at {grid.place(cell)} cannot be marked {state}"
            elif cell in seen:
                yield f"{grid.place(cell)} is changed twice"
            seen.add(cell)


def _unfit_notes(stroke: Stroke, grid: Grid) -> Iterator[str]:
    for place, note in stroke.notes.items():
        cells = notes.cells_of(place)
        first, is_pair = cells[0], len(cells) == 2
        if max(cells) >= grid.size:
            yield _outside(max(cells), grid)
        elif clues := [cell for cell in cells if grid.clues[cell]]:
            yield f"the clue at {grid.place(clues[0])} cannot have a note"
        elif is_pair and (cells[1] < first or cells[1] not in grid.ring(first)):
            yield f"{place} is not two cells that touch, the lower first"
        elif note in (notes.COLOURS if is_pair else notes.LINKS):
            yield f"{note} is a note for {'one cell' if is_pair else 'two cells'}"
