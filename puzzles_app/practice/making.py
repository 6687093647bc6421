"""Making a practice puzzle while its player watches.

The page asks again and again, and each request does a short piece of the search in the fair queue. So a large
grid holds up nobody's hint, and nothing is made for a player who has left. The page carries the search from
one request to the next, signed, and the site stores only the finished puzzle.
"""

import secrets
from typing import Any

from django.core import signing
from django.http import HttpRequest
from django.utils.translation import gettext
from django.views.decorators.http import require_POST
from pydantic import Field

from ..engine.generator import GaveUp, Progress, work_on
from ..engine.generator.sorts import Sort
from ..engine.grid import Grid
from ..models import Puzzle
from ..play import players, thumbnails
from ..play.api import parse
from ..play.api.views import api
from ..publishing import generating
from ..web import heavy_work, limits, storage
from ..web.refusals import Refusal
from . import pool

SECONDS_A_PIECE = 1.0
SALT = "practice search"


class Request(parse.Body):
    search: str = Field(max_length=8000, description="the search that the page or the last reply gave")


def new_search(sort: Sort) -> str:
    return _signed(sort, secrets.token_hex(8), Progress())


def _signed(sort: Sort, seed: str, progress: Progress) -> str:
    return signing.dumps([sort.codes, seed, progress], salt=SALT, compress=True)


def _read(search: str) -> tuple[Sort, str, Progress]:
    try:
        codes, seed, progress = signing.loads(search, salt=SALT, max_age=limits.DAY)
    except (signing.BadSignature, UnicodeError):
        raise Refusal(
            400, "old_search", gettext("This search is too old. Reload the page to start anew.")
        ) from None
    return Sort.read(*codes), seed, Progress(*progress)


@require_POST
@api
def go_on(request: HttpRequest) -> dict[str, Any]:
    """The `url` of a puzzle that the player has not opened, or else how far the search has come."""
    sort, seed, progress = _read(parse.read(request, Request).search)
    player = players.find(request)
    # Others may be waiting for the same sort, and the first to be made will do for all.
    if not pool.draw(player, sort):
        try:
            with heavy_work.turn(limits.requester(request), "making"):
                result = heavy_work.run(work_on, sort, seed, progress, SECONDS_A_PIECE)
        except GaveUp as error:
            raise Refusal(422, "gave_up", str(error)) from None
        if isinstance(result, Progress):
            progress = result
        else:
            storage.spend(storage.of_grid(result.grid), None, limits.address(request))
            generating.store_if_new(
                generating.as_puzzle(result, **generating.unseen_fields(sort, Puzzle.Kind.PRACTICE))
            )
            # If the site had it already, the search starts anew.
            seed, progress = secrets.token_hex(8), Progress()
    if puzzle := pool.draw(player, sort):
        return {"url": puzzle.get_absolute_url()}
    return {"search": _signed(sort, seed, progress)} | _shown(progress)


def _shown(progress: Progress) -> dict[str, Any]:
    percent = int(100 * progress.decided)
    if not progress.rows:
        stage = gettext("Placing the clues.")
    elif percent < 100:
        stage = gettext("Changing clues, until logic reaches every cell.")
    else:
        stage = gettext("Logic reaches every cell. Now the solve is being shaped.")
    counts = {"layout": progress.tries + 1, "changes": progress.revisions}
    draft = Puzzle.of(Grid.from_rows(progress.rows), None) if progress.rows else None
    return {
        "percent": percent,
        "stage": stage,
        "count": gettext("Layout %(layout)s · changes tried: %(changes)s") % counts,
        "picture": thumbnails.thumbnail(draft) if draft else "",
    }
