"""Limits on the account pages, with room for a few classrooms behind one address.

They are not left to allauth, which locks a count for each request and refuses any that waits a second for
the lock, as some do when a whole class presses Register. Its limits by name, in the settings, see no crowd.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from puzzles_app.web import limits
from puzzles_app.web.refusals import Refusal

from .mail import NotSent

SIGN_UPS = limits.Rate("sign-ups from this address", 300, 600, _("Too many sign-ups from this address."))
SIGN_INS = limits.Rate("sign-ins from this address", 400, 600, _("Too many sign-ins from this address."))
RESETS = limits.Rate(
    "password resets from this address", 60, 3600, _("Too many password resets from this address.")
)
RESETS_BY_MAIL = limits.Rate(
    "password resets for this e-mail address", 5, 3600, _("Too many password resets for this e-mail address.")
)
TOO_MANY_MAILS = _("Too many mails to confirm an address.")
CONFIRMATIONS = limits.Rate("confirmations from this address", 100, limits.DAY, TOO_MANY_MAILS)
CONFIRMATIONS_BY_ACCOUNT = limits.Rate("confirmations for this account", 5, limits.DAY, TOO_MANY_MAILS)
CONFIRMATIONS_BY_MAILBOX = limits.Rate("confirmations for this mailbox", 5, limits.DAY, TOO_MANY_MAILS)
# For a name, from all addresses together. A browser that its owner has used is counted apart.
GUESSES = limits.Rate("guesses at this name", 30, 3600, _("Too many wrong passwords for this name."))
DOWNLOADS = limits.Rate("downloads", 10, 600, _("Too many downloads."))  # a player

View = Callable[[HttpRequest], HttpResponse]


def by_address(rate: limits.Rate, view: View) -> View:
    """Count each time that the view's form is sent."""

    @wraps(view)
    def counted(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            rate.spend(limits.address(request))
        return view(request)

    return counted


@contextmanager
def unless_unsent(rate: limits.Rate, who: object) -> Iterator[None]:
    """Count one, and take it back if the mail server fails or another limit holds the mail back."""
    key = rate.spend(who)
    try:
        yield
    except (NotSent, Refusal):
        limits.take_back(key)
        raise
