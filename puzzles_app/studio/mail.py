"""Mail to setters. Their own page says the same, so a mail that fails is only logged."""

import logging

from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from ..models import Offer, Player, Puzzle

logger = logging.getLogger(__name__)


def about_offer(offer: Offer, link: str) -> None:
    with translation.override(offer.language):
        subject = _("Your Tapa was accepted") if offer.daily else _("About the Tapa that you offered")
        _send(offer.setter, subject, render_to_string("studio/decision.txt", {"offer": offer, "link": link}))


def about_take_down(puzzle: Puzzle, link: str) -> None:
    with translation.override(puzzle.language or "en"):
        text = render_to_string("studio/taken_down.txt", {"link": link})
        _send(puzzle.setter, _("About a Tapa that you shared"), text)


def _send(setter: Player | None, subject: str, text: str) -> None:
    if not (setter and setter.user and setter.user.has_confirmed_email):
        return
    try:
        send_mail(subject, text, None, [setter.user.email])
    except (OSError, ValueError) as error:
        logger.error("A mail to a setter could not be sent: %r", error)
