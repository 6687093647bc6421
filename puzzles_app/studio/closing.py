"""Keeping an offer, a coming daily or a round private: links to its grids and to near copies are closed."""

from collections.abc import Iterable
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.dispatch import receiver
from django.utils.translation import gettext as _

from .. import days
from ..engine.grid import Grid
from ..engine.studio.lookalikes import near_copies
from ..engine.symmetry import fingerprint
from ..models import Attempt, Closure, Offer, Player, Puzzle, Round
from ..publishing import published
from ..signals import upkeep_due
from ..web import heavy_work
from ..web.refusals import Refusal
from . import pasting

# So many of the latest links are compared clue by clue, which takes about two seconds.
MOST_COMPARED = 10_000


def _ids_near(grids: list[Grid], links: QuerySet[Puzzle]) -> list[int]:
    latest = dict(links.order_by("-pk").values_list("pk", "clues")[:MOST_COMPARED])
    return heavy_work.run(near_copies, grids, latest) if latest else []


def links_near(grid: Grid, links: QuerySet[Puzzle] | None = None) -> list[Puzzle]:
    """Of visitors' puzzles, or of some, those that are this grid or nearly. It is heavy work."""
    links = Puzzle.objects.brought() if links is None else links
    found = _ids_near([grid], links)
    return list(links.filter(Q(pk__in=found) | Q(fingerprint=fingerprint(grid))).order_by("pk"))


def _with_opener(links: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
    first = Attempt.objects.filter(puzzle=OuterRef("pk")).order_by("pk").values("player")[:1]
    return links.annotate(opener=Subquery(first))


def hosts_links_near(grids: list[Grid], host: Player) -> list[Puzzle]:
    """Their shares, their packs, and the plain pastes that they opened first. It is heavy work."""
    opened = Puzzle.objects.pasted().filter(setter=None, pk__in=host.attempts.values("puzzle"))
    own = (
        Q(kind=Puzzle.Kind.PASTED, setter=host)
        | Q(kind=Puzzle.Kind.SET, item__set__owner=host)
        | Q(pk__in=_with_opener(opened).filter(Q(opener=host.pk)).values("pk"))
    )
    return list(Puzzle.objects.filter(pk__in=_ids_near(grids, Puzzle.objects.filter(own))))


def own_links_near(grid: Grid, setter: Player) -> list[Puzzle]:
    """Anybody can offer any grid, so an offer leaves the links that are known to be other people's.

    A link that was removed from a list has no owner. That of a plain paste belongs to who opened it first.
    """
    is_ownerless = Q(kind=Puzzle.Kind.PASTED, setter=None)
    links = Puzzle.objects.brought().filter(Q(setter=setter) | Q(item__set__owner=setter) | is_ownerless)
    near = links_near(grid, _with_opener(links))
    return [
        link
        for link in near
        if link.slug != pasting.slug_of(link.grid) or vars(link)["opener"] in (None, setter.pk)
    ]


def close(links: Iterable[Puzzle], **cause: Offer | Puzzle | Round) -> None:
    """`cause` is an `offer`, a `daily` or a `round`."""
    Closure.objects.bulk_create([Closure(link=link, **cause) for link in links], ignore_conflicts=True)


def close_for_offers(offers: QuerySet[Offer]) -> None:
    for offer in offers.filter(Offer.WAITING):
        close(own_links_near(offer.grid, offer.setter), offer=offer)


def close_for_daily(daily: Puzzle) -> None:
    """Everybody's links, now that the staff have chosen it."""
    close(links_near(daily.grid), daily=daily)


@receiver(upkeep_due)
def close_new_links(**kwargs: Any) -> None:
    close_for_offers(Offer.objects.all())
    for daily in Puzzle.objects.filter(date__gt=days.latest()).exclude(author="", setter=None):
        close_for_daily(daily)


def refuse_if_private(player: Player | None, grid: Grid) -> None:
    """Before a grid gets a link: it is in a running round or in one of the player's, or is their offer."""
    published.refuse_if_in_a_round(grid, player)
    if player is None:
        return
    asked = {"": "\n".join(grid.rows())}
    hosted = Puzzle.objects.filter(item__set__in=Round.objects.unfinished().filter(owner=player).values("pk"))
    if near_copies([grid], dict(hosted.values_list("pk", "clues"))):
        message = _("This puzzle is in a round of yours, so it stays private until that has ended.")
        raise Refusal(409, "closed", message)
    private: list[Offer | Puzzle] = [
        *player.offers.filter(Offer.WAITING),
        *player.puzzles_set.filter(date__gt=days.latest()),
    ]
    if near_copies((each.grid for each in private), asked):
        message = _("You have offered this puzzle as a daily, or one very like it, so it stays private.")
        raise Refusal(409, "offered", message)


def refuse_if_closed(link: Puzzle) -> None:
    if not link.is_released:
        raise Refusal(409, "closed", _("The link to this grid is closed for now."))
