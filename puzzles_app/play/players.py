"""Who is playing: an account, or a guest whose id is kept in the session."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.contrib.sessions.backends.base import UpdateError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from .. import days
from ..models import Player
from ..web import limits, storage
from ..web.database import with_write_lock
from ..web.refusals import Refusal

T = TypeVar("T")

GUEST = "guest"
FORMER = "former_guests"
SEEN = "seen_on"
# Read and deleted by static/js/site/boot.js.
SIGNED_OUT = "signed_out"


def _account_key(user_id: object) -> str:
    return f"account-{user_id}"


def key(player: Player) -> str:
    """What the browser files this player's unsent strokes under."""
    return _account_key(player.user_id) if player.user_id else f"guest-{player.pk}"


def find(request: HttpRequest) -> Player | None:
    """None until the visitor has opened a puzzle."""
    if user_id := request.user.pk:
        for player in Player.objects.filter(user=user_id):
            player.user = cast(Any, request.user)
            return player
    elif guest_id := request.session.get(GUEST):
        return next(iter(Player.objects.filter(pk=guest_id, user=None)), None)
    return None


def claimed(request: HttpRequest) -> Player:
    """Who the session says is playing, with no query for their row: only `user_id` or `pk` is set."""
    return Player(user_id=request.user.pk) if request.user.pk else Player(pk=request.session.get(GUEST))


@with_write_lock
@transaction.atomic
def as_new_guest(request: HttpRequest, act: Callable[[Player], T]) -> T:
    """One commit, as each waits for the disk and first visits come in crowds."""
    address = limits.address(request)
    limits.NEW_GUESTS.spend(address)
    storage.spend(2 * storage.ROW, None, address)  # with the session
    player = Player.objects.create()
    result = act(player)
    # Not before: the id of a guest that is rolled back goes to the next.
    request.session.update({GUEST: player.pk, SEEN: days.today().isoformat()})
    try:
        request.session.save()
    except UpdateError:  # a sign-in has replaced it meanwhile
        raise _signing_in() from None
    finally:
        request.session.modified = False
    return result


def refuse_during_sign_in(request: HttpRequest) -> None:
    """A request with the session's key from before a sign-in is neither a new guest's nor signed out."""
    if getattr(request.session, "was_replaced", False):
        raise _signing_in()


def signed_out(request: HttpRequest) -> Refusal:
    """For a page that speaks for an account whose session has ended."""
    refuse_during_sign_in(request)
    return Refusal(409, "signed_out", gettext("You were signed out; sign in to carry on."))


def _signing_in() -> Refusal:
    return Refusal(503, "busy", gettext("Signing in. Try again in a moment."), 1)


def find_or_create(request: HttpRequest) -> Player:
    return returning(request) or as_new_guest(request, lambda player: player)


def returning(request: HttpRequest) -> Player | None:
    """The player who has come to play, or None for a visitor who is new."""
    player = find(request)
    if player is None and request.user.is_authenticated:
        player, _ = Player.objects.get_or_create(user=request.user)
    elif player is None:
        refuse_during_sign_in(request)
        return None
    today = days.today()
    if request.session.get(SEEN) != today.isoformat():
        # Writing to the session renews it, so its year runs from the last visit.
        request.session[SEEN] = today.isoformat()
        if player.seen_on != today:
            Player.objects.filter(pk=player.pk).update(seen_on=today)
    return player


def forget_in_browser(request: HttpRequest, response: HttpResponse) -> None:
    """Tell the next page that the sign-out was meant, so that it deletes what it kept for the account."""
    if SIGNED_OUT not in request.COOKIES:  # a page sets it too, to the account's key
        response.set_cookie(SIGNED_OUT, "1", max_age=365 * 24 * 3600, samesite="Lax")


def account_key(request: HttpRequest) -> str:
    """Empty for a guest."""
    return _account_key(request.user.pk) if request.user.is_authenticated else ""
