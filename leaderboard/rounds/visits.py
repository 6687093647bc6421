"""A round as one visitor meets it. To anybody who has no part in it, it looks as if it did not exist."""

from dataclasses import dataclass
from datetime import datetime, time
from typing import Any, Literal

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from puzzles_app.days import MS
from puzzles_app.models import Entrant, Player, Round
from puzzles_app.play import players
from puzzles_app.web.refusals import Missing

from ..models import Membership

# "open" is for who has yet to start, and for the host. "done" lasts from one's own deadline to the end.
Stage = Literal["waiting", "open", "playing", "done", "over", "removed"]


@dataclass(frozen=True)
class Visit:
    round: Round
    player: Player | None
    entrant: Entrant | None

    @property
    def is_host(self) -> bool:
        return self.round.is_owned_by(self.player)

    @property
    def opens_at(self) -> datetime | None:
        """A weekly round waits for the visitor's own Saturday."""
        if self.round.weekend and self.round.opens_at:
            return max(
                self.round.opens_at, timezone.make_aware(datetime.combine(self.round.weekend, time.min))
            )
        return self.round.opens_at

    @property
    def stage(self) -> Stage:
        entrant = None if self.is_host else self.entrant
        if entrant and entrant.is_removed:
            return "removed"
        if entrant and entrant.is_playing:
            return "playing"
        if self.round.is_over:
            return "over"
        if entrant and entrant.has_started:
            return "done"
        return "open" if self.opens_at and self.opens_at <= timezone.now() else "waiting"

    @property
    def left(self) -> int | None:
        """In ms, until the stage changes by itself."""
        ends = self.round.ends_at
        moments = {
            "waiting": self.opens_at,
            "open": ends,
            "playing": self.entrant and self.entrant.deadline,
            "done": ends,
        }
        moment = moments.get(self.stage)
        return -((timezone.now() - moment) // MS) if moment else None

    @property
    def is_short(self) -> bool:
        """Who starts now has less than the whole time."""
        return self.round.ends_at is not None and self.round.ends_at < timezone.now() + self.round.duration

    @property
    def may_pass_on(self) -> bool:
        is_guest = self.player is not None and self.player.user_id is None
        return is_guest and bool(self.round.code) and self.stage not in ("over", "removed")

    @property
    def has_begun(self) -> bool:
        return self.entrant is not None and self.entrant.has_started

    def context(self) -> dict[str, Any]:
        """What every page of a round begins with."""
        points = list(self.round.items.values_list("points", flat=True))
        return {
            "visit": self,
            "round": self.round,
            "stage": self.stage,
            "size": len(points),
            "most_points": sum(points),
        }


def of_clubs(player: Player | None) -> QuerySet[Round]:
    return Round.objects.filter(of_club__club__in=Membership.objects.filter(player=player).values("club"))


def of_player(player: Player | None) -> QuerySet[Round]:
    """Those that they host, have entered, or may enter through a club."""
    if player is None:
        return Round.objects.none()
    entered = player.entries.filter(is_removed=False).values("round")
    return Round.objects.filter(Q(owner=player) | Q(pk__in=entered) | Q(pk__in=of_clubs(player).values("pk")))


def find(request: HttpRequest, token: str) -> Visit:
    player = players.find(request)
    for entrant in Entrant.objects.filter(player=player, round__token=token).select_related("round"):
        return Visit(entrant.round, player, entrant)
    for found in Round.objects.filter(token=token):
        if found.weekend or found.is_owned_by(player) or of_clubs(player).filter(pk=found.pk).exists():
            return Visit(found, player, None)
    raise _missing()


def hosted(request: HttpRequest, token: str) -> Visit:
    visit = find(request, token)
    if not visit.is_host:
        raise _missing()
    return visit


def _missing() -> Missing:
    return Missing(
        _("There is no such round, or you are not in it. You may need to sign in, or to type its code.")
    )
