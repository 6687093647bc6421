"""The JSON routes through which a browser keeps its drafts in step with the server's."""

from typing import Annotated, Any, Literal, Self

from django.http import HttpRequest
from django.views.decorators.http import require_POST, require_safe
from pydantic import BeforeValidator, Field, model_validator

from ..engine.formats.entry import one_line
from ..engine.grid import MAX_SIDE
from ..engine.levels import ALL_RUNGS
from ..engine.symmetry import Symmetry
from ..engine.variations import RULES
from ..models import SavedDraft
from ..play import players
from ..play.api import parse
from ..play.api.views import api
from ..web import limits
from . import drafts
from .api import Choices

MOST_STAMPS = 20
CELL = r"([0-9?]{1,4}|[_#o])"


class Content(parse.Body):
    """static/js/studio/draft.js describes it."""

    width: int = Field(ge=1, le=MAX_SIDE)
    cells: list[Annotated[str, Field(pattern=f"^{CELL}?$")]] = Field(min_length=1, fail_fast=True)
    outside: dict[
        Annotated[str, Field(pattern="^[1-4]?[0-9],[1-4]?[0-9]$")],
        Annotated[str, Field(pattern=f"^{CELL}_?$")],
    ] = Field(default_factory=dict)
    rules: Literal[*RULES] = "classic"  # type: ignore[valid-type]
    symmetry: Symmetry = Field(Symmetry.NONE, strict=False)
    level: Literal["", *map(str, ALL_RUNGS)] = ""  # type: ignore[valid-type]
    choices: Choices = Field(default_factory=list)
    title: Annotated[str, BeforeValidator(one_line)] = ""
    byline: Annotated[str, BeforeValidator(one_line)] = ""

    @model_validator(mode="after")
    def has_whole_rows(self) -> Self:
        if len(self.cells) % self.width or len(self.cells) > self.width * MAX_SIDE:
            raise ValueError
        return self


class Change(parse.Body):
    account: str = Field("", description="a player's key")
    id: parse.Id
    draft: Content | None = Field(description="a draft of the editor, or null to delete it")
    stamp: parse.Id
    after: list[parse.Id] = Field(
        max_length=MOST_STAMPS, description=f"a list of at most {MOST_STAMPS} stamps"
    )


def _described(draft: SavedDraft) -> dict[str, Any]:
    return {
        "id": draft.name,
        "draft": draft.content,
        "stamp": draft.stamp,
        "revision": draft.revision,
        "changed": round(draft.changed_at.timestamp() * 1000),
    }


@require_safe
@api
def listing(request: HttpRequest) -> dict[str, Any]:
    found = SavedDraft.objects.filter(player=players.find(request))
    return {"account": players.account_key(request), "drafts": [_described(draft) for draft in found]}


@require_POST
@api
def save(request: HttpRequest) -> dict[str, Any]:
    sent = parse.read(request, Change)
    if sent.account and sent.account != players.account_key(request):
        raise players.signed_out(request)
    player, content = players.find_or_create(request), sent.model_dump(mode="json")["draft"]
    drafts.SAVES.spend(player.pk)
    return _described(drafts.save(player, sent.id, content, sent.stamp, sent.after, limits.address(request)))
