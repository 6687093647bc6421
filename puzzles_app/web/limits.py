"""Limits on size and rate, all well above real play. All workers share the counts, in the database."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from ..engine.language import join_sentences
from ..models import Attempt, Tally
from .database import with_write_lock
from .refusals import Refusal

STROKES_PER_ATTEMPT = 20_000
STROKES_PER_SAVE = 500
DAY = 24 * 3600
ADDRESS = "tapa.address"  # a key of request.META


@with_write_lock
def _add(key: str, expires_at: datetime, amount: int, most: int) -> bool:
    """One statement, which the ORM cannot write, so that counts made at the same moment all add up."""
    table = Tally._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} (key, count, expires_at) VALUES (%s, %s, %s) ON CONFLICT (key)"
            f" DO UPDATE SET count = {table}.count + excluded.count WHERE {table}.count < %s",
            [key, amount, connection.ops.adapt_datetimefield_value(expires_at), most],
        )
        return bool(cursor.rowcount and most)


@with_write_lock
def _adjust(key: str, amount: int) -> None:
    Tally.objects.filter(key=key).update(count=F("count") + amount)


@dataclass(frozen=True)
class Rate:
    what: str
    count: int
    seconds: int
    message: str | Promise = ""  # "Too many ...", as a sentence that can be translated

    def refusal(self, wait: float) -> Refusal:
        seconds = max(1, math.ceil(wait))
        if seconds < 120:
            count = seconds
            when = ngettext("Try again in %(count)s second.", "Try again in %(count)s seconds.", count)
        elif seconds < 7200:
            count = math.ceil(seconds / 60)
            when = ngettext("Try again in %(count)s minute.", "Try again in %(count)s minutes.", count)
        else:
            count = math.ceil(seconds / 3600)
            when = ngettext("Try again in %(count)s hour.", "Try again in %(count)s hours.", count)
        cause = self.message or f"Too many {self.what}."
        return Refusal(429, "slow_down", join_sentences(str(cause), when % {"count": count}), seconds)

    def _window(self, who: object, now: float) -> tuple[str, float]:
        """The key of the present count, and when it runs out."""
        ends = (now // self.seconds + 1) * self.seconds
        # Hashed, so that no address is stored.
        return salted_hmac(self.what, f"{who} {ends}", algorithm="sha256").hexdigest(), ends

    def left(self, who: object) -> int:
        tally = Tally.objects.filter(key=self._window(who, timezone.now().timestamp())[0]).first()
        return max(0, self.count - (tally.count if tally else 0))

    def spend(self, who: object, amount: int = 1) -> str:
        """Count it and return the count's key, or refuse.

        Call it outside any transaction that a refusal would roll back.
        """
        now = timezone.now().timestamp()
        key, ends = self._window(who, now)
        if not _add(key, datetime.fromtimestamp(ends, UTC), amount, self.count):
            raise self.refusal(ends - now)
        return key

    def check(self, who: object) -> None:
        """Refuse if nothing is left."""
        if not self.left(who):
            raise self.refusal(self.seconds - timezone.now().timestamp() % self.seconds)


# For an attempt.
SAVES = Rate("saves", 300, 10, _("Too many saves."))
# For a player.
HINTS = Rate("hints", 60, 60, _("Too many hints."))
# For a player.
NEW_ATTEMPTS = Rate("new attempts", 300, 600, _("Too many puzzles opened."))
# For a player.
SETTINGS = Rate("changes of settings", 300, 600, _("Too many saves."))
# For a player.
TRAINING = Rate("training", 900, 600, _("Too many positions and answers."))
# For an address.
NEW_GUESTS = Rate("new players from this address", 1000, 600, _("Too many new players from this address."))
# For an address.
PASTES = Rate("puzzles pasted from this address", 120, 600, _("Too many puzzles pasted from this address."))
# For a person, and for an address: ms spent on grids of their own.
THINKING = Rate("hard grids", 180_000, 600, _("Too many hard grids."))
THINKING_BY_ADDRESS = Rate("hard grids by address", 600_000, 600, _("Too many hard grids from this address."))
# For a player at one puzzle.
KEY_TRIES = Rate("wrong keys for this puzzle", 5, 3600, _("Too many wrong keys for this puzzle."))
# For an address at one puzzle.
KEY_TRIES_BY_ADDRESS = Rate(
    "keys for this puzzle from this address", 200, 3600, _("Too many keys for this puzzle from this address.")
)


def take_back(key: str) -> None:
    """Undo one `spend`."""
    _adjust(key, -1)


def count_save(attempt: Attempt, now: datetime) -> None:
    """Saves are counted on the attempt's own row, which a save writes anyway."""
    age = (now - attempt.saves_since).total_seconds()
    if not 0 <= age < SAVES.seconds:
        attempt.saves, attempt.saves_since = 0, now
    elif attempt.saves >= SAVES.count:
        raise SAVES.refusal(SAVES.seconds - age)
    attempt.saves += 1


def address(request: HttpRequest) -> str:
    """The visitor's network address, as the site's middleware found it behind any proxies."""
    return str(request.META.get(ADDRESS) or request.META["REMOTE_ADDR"])


class Requester(NamedTuple):
    """Who asks for heavy work. A person may be invented by dropping a cookie, and an address cannot."""

    address: str
    person: str


def requester(request: HttpRequest) -> Requester:
    """A guest is known by the CSRF cookie, as their session may begin while a request waits."""
    if request.user.is_authenticated:
        return Requester(address(request), f"account {request.user.pk}")
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME) or request.session.session_key
    return Requester(address(request), f"guest {browser or address(request)}")
