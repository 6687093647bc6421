"""Making a set, and changing what it holds."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from ..models import Item, Player, PuzzleSet
from ..play import attempts
from ..studio import take_downs
from ..web import storage
from ..web.refusals import Missing, Refusal

MOST_SETS = 100
MOST_PUZZLES = 30


def packs() -> QuerySet[PuzzleSet]:
    """The sets that are no round."""
    return PuzzleSet.objects.filter(round=None)


def find(token: str, among: QuerySet[PuzzleSet]) -> PuzzleSet:
    for found in among.filter(token=token):
        return found
    raise Missing(_("There is no such set."))


def own(player: Player | None, token: str) -> PuzzleSet:
    return find(token, packs().filter(owner=player) if player else packs().none())


@contextmanager
def changing(player: Player, token: str) -> Iterator[PuzzleSet]:
    """The set as it stands under its owner's lock. Afterwards its items are numbered without a gap."""
    with transaction.atomic():
        found = own(attempts.lock(player), token)
        yield found
        _number(list(found.items.all()))


def _number(items: list[Item]) -> None:
    for number, item in enumerate(items, 1):
        if item.number != number:
            Item.objects.filter(pk=item.pk).update(number=number)


@transaction.atomic
def create(player: Player, title: str, address: str) -> PuzzleSet:
    """Asked twice, as by a double click, it gives the same set."""
    take_downs.refuse(player, title)
    theirs = packs().filter(owner=attempts.lock(player))
    if empty := theirs.filter(title=title, items=None).first():
        return empty
    if theirs.count() >= MOST_SETS:
        message = _("You have %(count)s sets, the most that are kept. Delete one first.")
        raise Refusal(409, "too_many_sets", message % {"count": MOST_SETS})
    storage.spend(storage.of_text(title), player, address)
    return PuzzleSet.objects.create(owner=player, title=title)


def new_items(found: PuzzleSet, names: list[str]) -> list[Item]:
    """Unsaved, to follow the last. A name that the set has already gives none."""
    known = set(found.items.values_list("name", flat=True))
    fresh = [name for name in names if name not in known]
    if len(known) + len(fresh) > MOST_PUZZLES:
        message = _("A set holds up to %(most)s puzzles, and this one has %(count)s.")
        raise Refusal(409, "set_full", message % {"most": MOST_PUZZLES, "count": len(known)})
    return [Item(set=found, number=number, name=name) for number, name in enumerate(fresh, len(known) + 1)]


def change(player: Player, token: str, title: str, is_listed: bool, points: Mapping[int, int]) -> None:
    """`points` is by each item's id."""
    take_downs.refuse(player, title)
    with changing(player, token) as found:
        packs().filter(pk=found.pk).update(title=title, is_listed=is_listed)
        for item in found.items.filter(pk__in=points):
            if item.points != points[item.pk]:
                found.items.filter(pk=item.pk).update(points=points[item.pk])


def move(player: Player, token: str, item_id: int, by: int) -> None:
    with changing(player, token) as found:
        items = list(found.items.all())
        for place in [place for place, item in enumerate(items) if item.pk == item_id]:
            items.insert(max(0, place + by), items.pop(place))
        _number(items)


def remove(player: Player, token: str, item_id: int) -> None:
    with changing(player, token) as found:
        found.items.filter(pk=item_id).delete()
