"""Offering a puzzle as a daily, and the staff's decision."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from .. import days
from ..engine.grid import Grid
from ..engine.levels import Level
from ..engine.symmetry import fingerprint
from ..models import Offer, Player
from ..play import attempts
from ..publishing import published
from ..web import heavy_work, limits, storage
from ..web.refusals import Missing, Refusal
from . import closing, drafts, mail, pasting, setter_puzzles

MOST_WAITING = 5
OFFERS = limits.Rate("offers", 20, limits.DAY, gettext_lazy("Too many offers for one day."))


def offer(player: Player, grid: Grid, title: str, byline: str, requester: limits.Requester) -> Offer:
    """Offering a grid again changes its title and byline. With other words, a declined one waits again."""
    OFFERS.spend(player.pk)
    with heavy_work.turn(requester, "judge"):
        if published.copied_by(grid):
            raise Refusal(409, "released", _("This grid has been published here already, or nearly."))
        published.refuse_if_in_a_round(grid, player)
        judged = heavy_work.run(pasting.judge, grid, setter_puzzles.THINKING_SECONDS)
        links = closing.own_links_near(grid, player)
    if reason := setter_puzzles.why_unfit(grid, judged):
        raise Refusal(409, "unfit", reason)
    name = fingerprint(grid)
    with transaction.atomic():
        attempts.lock(player)
        others = player.offers.exclude(fingerprint=name)
        before = player.offers.filter(fingerprint=name).select_for_update().first()
        if before and before.daily_id:
            raise Refusal(409, "decided", _("This puzzle has been accepted already."))
        if before and before.declined and (before.title, before.byline) == (title, byline):
            message = _(
                "This puzzle was declined. To offer it again, change its clues, its title or your name."
            )
            raise Refusal(409, "decided", message)
        if others.filter(Offer.WAITING).count() >= MOST_WAITING:
            raise Refusal(409, "waiting", _("You have as many offers waiting as one person can have."))
        storage.spend(storage.of_grid(grid), player, requester.address)
        content = {
            "title": title,
            "byline": byline,
            "clues": "\n".join(grid.rows()),
            "solution": "\n".join(grid.shading_rows(judged.solution or frozenset())),
            "rung": judged.rung or "",
            "language": translation.get_language(),
            "declined": False,
        }
        offered = player.offers.update_or_create(fingerprint=name, defaults=content)[0]
        closing.close(links, offer=offered)
    return offered


def accept(offer: Offer, day: date, level: Level, note: str, *, replace: bool) -> None:
    puzzle = setter_puzzles.draft(offer.grid, day, level, offer.byline)
    puzzle.theme, puzzle.setter = offer.title, offer.setter
    with transaction.atomic():
        _lock_waiting(offer)
        offer.daily, offer.note = setter_puzzles.schedule(puzzle, replace=replace), note
        offer.undone_for = None
        offer.save(update_fields=["daily", "note", "title", "byline", "undone_for"])
    closing.close_for_daily(offer.daily)


@transaction.atomic
def decline(offer: Offer, note: str) -> None:
    _lock_waiting(offer)
    offer.declined, offer.note, offer.undone_for = True, note, None
    offer.save(update_fields=["declined", "note", "undone_for"])


def _lock_waiting(offer: Offer) -> None:
    if not Offer.objects.filter(Offer.WAITING, pk=offer.pk).select_for_update():
        raise ValidationError("This offer has been answered or withdrawn meanwhile.")


@contextmanager
def telling_of_undone(link: str) -> Iterator[None]:
    """Around a change to coming dailies: a setter whose puzzle has lost its day is told so."""
    coming = dict(Offer.objects.filter(daily__date__gt=days.latest()).values_list("pk", "daily__date"))
    yield
    for undone in Offer.objects.filter(Offer.WAITING, pk__in=coming):
        undone.undone_for, undone.note = coming[undone.pk], ""
        undone.save(update_fields=["undone_for", "note"])
        mail.about_offer(undone, link)


def own(player: Player | None, number: str) -> Offer:
    is_number = number.isascii() and number.isdecimal() and len(number) < 10
    for found in Offer.objects.filter(setter=player, pk=number) if is_number else ():
        return found
    raise Missing(_("There is no such puzzle."))


@transaction.atomic
def withdraw(offer: Offer) -> bool:
    """Unless it is accepted. It may be the only copy of its grid, so that becomes a draft."""
    attempts.lock(offer.setter)
    if not Offer.objects.filter(pk=offer.pk, daily=None).delete()[0]:
        return False
    drafts.keep_grid_of(offer)
    return True
