"""Offering a puzzle as a daily, and the staff's decision."""

import logging
from datetime import date

from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ..engine.grid import Grid
from ..engine.levels import Level
from ..engine.symmetry import fingerprint
from ..models import Offer, Player
from ..play import attempts
from ..publishing import published
from ..web import heavy_work, limits, storage
from ..web.refusals import Refusal
from . import pasting, setter_puzzles

logger = logging.getLogger(__name__)

MOST_WAITING = 5
OFFERS = limits.Rate("offers", 20, limits.DAY, gettext_lazy("Too many offers for one day."))


def offer(player: Player, grid: Grid, title: str, byline: str, requester: limits.Requester) -> Offer:
    """Offering a grid that is waiting changes its title and byline."""
    OFFERS.spend(player.pk)
    with heavy_work.turn(requester, "judge"):
        if published.copied_by(grid):
            raise Refusal(409, "released", _("This grid has been published here already, or nearly."))
        judged = heavy_work.run(pasting.judge, grid, setter_puzzles.THINKING_SECONDS)
    if reason := setter_puzzles.why_unfit(grid, judged):
        raise Refusal(409, "unfit", reason)
    name = fingerprint(grid)
    with transaction.atomic():
        attempts.lock(player)
        others = player.offers.exclude(fingerprint=name)
        if player.offers.filter(fingerprint=name).exclude(Offer.WAITING).exists():
            raise Refusal(
                409, "decided", _("You have offered this puzzle before, and it has had its answer.")
            )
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
        }
        return player.offers.update_or_create(fingerprint=name, defaults=content)[0]


def accept(offer: Offer, day: date, level: Level, note: str, *, replace: bool) -> None:
    puzzle = setter_puzzles.draft(offer.grid, day, level, offer.byline)
    puzzle.theme, puzzle.setter = offer.title, offer.setter
    with transaction.atomic():
        _lock_waiting(offer)
        offer.daily, offer.note = setter_puzzles.schedule(puzzle, replace=replace), note
        offer.save(update_fields=["daily", "note", "title", "byline"])


@transaction.atomic
def decline(offer: Offer, note: str) -> None:
    _lock_waiting(offer)
    offer.declined, offer.note = True, note
    offer.save(update_fields=["declined", "note"])


def _lock_waiting(offer: Offer) -> None:
    if not Offer.objects.filter(Offer.WAITING, pk=offer.pk).select_for_update():
        raise ValidationError("This offer has been answered or withdrawn meanwhile.")


def mail_decision(offer: Offer, link: str) -> None:
    """The setter sees it on the site too, so a mail that fails is only logged."""
    user = offer.setter.user
    if not user or not user.has_confirmed_email:
        return
    with translation.override(offer.language):
        subject = _("Your Tapa was accepted") if offer.daily else _("About the Tapa that you offered")
        text = render_to_string("studio/decision.txt", {"offer": offer, "link": link})
    try:
        send_mail(subject, text, None, [user.email])
    except (OSError, ValueError) as error:
        logger.error("The answer to an offer could not be mailed: %r", error)
