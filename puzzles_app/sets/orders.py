"""Puzzles that are made to order for a set. Its page asks for a short piece of the search at a time."""

import secrets
from collections.abc import Sequence

from ..engine.generator import GaveUp, Progress, work_on
from ..engine.generator.sorts import Sort
from ..engine.logic import late_rows
from ..models import Item, Player, Puzzle
from ..publishing import generating, published
from ..web import heavy_work, limits, storage
from ..web.refusals import Refusal
from . import editing

SECONDS_A_PIECE = 1.0


def _new_search(sort: Sort) -> dict[str, object]:
    return {"sort": sort.codes, "seed": secrets.token_hex(8), "progress": Progress()}


def sort_of(item: Item) -> Sort | None:
    return Sort.read(*item.order["sort"]) if item.order else None


def place(player: Player, token: str, sorts: Sequence[Sort], name: str, address: str) -> None:
    """An order whose `name` has been placed already, as by a double click, adds nothing."""
    named = {f"{name}-{number}": sort for number, sort in enumerate(sorts)}
    with editing.changing(player, token) as found:
        for item in editing.new_items(found, list(named)):
            storage.spend(storage.ROW, player, address)
            item.order = _new_search(named[item.name])
            item.save()


def _piece(sort: Sort, seed: str, progress: Progress) -> Puzzle | Progress:
    result = work_on(sort, seed, progress, SECONDS_A_PIECE)
    if isinstance(result, Progress):
        return result
    return generating.as_puzzle(result, key_rows=list(late_rows(result.grid)))


def go_on(player: Player, token: str, item: Item, requester: limits.Requester) -> None:
    """An order that cannot be made is taken out of the set, with a `Refusal`."""
    if not (item.order and (sort := sort_of(item))):
        return
    try:
        with heavy_work.turn(requester, "making"):
            result = heavy_work.run(_piece, sort, item.order["seed"], Progress(*item.order["progress"]))
            is_new = isinstance(result, Puzzle) and published.is_unlike_all(result)
    except GaveUp as error:
        editing.remove(player, token, item.pk)
        raise Refusal(422, "gave_up", str(error)) from None
    with editing.changing(player, token) as found:
        # Another tab may have made or removed it meanwhile.
        for waiting in found.items.filter(pk=item.pk, puzzle=None):
            if isinstance(result, Puzzle) and is_new:
                storage.spend(storage.of_grid(result.grid), player, requester.address)
                waiting.take(result, Puzzle.Kind.SET)
            else:
                waiting.order = (
                    item.order | {"progress": result} if isinstance(result, Progress) else _new_search(sort)
                )
                waiting.save()
