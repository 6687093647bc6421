"""A player's part in a round. Its finishes, points and time follow from their attempts."""

from datetime import datetime, timedelta
from typing import Any, TypedDict

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver

from ..days import MS
from ..models import Attempt, Entrant, Item, Player, Puzzle, Round
from ..signals import attempts_adopted
from ..web.database import with_write_lock

# A finish that comes longer after the deadline is no part of the round.
LATEST = timedelta(days=1)


class Finish(TypedDict):
    """`ms` runs from the player's start to its arrival, which was `late_ms` after their deadline."""

    attempt: int
    ms: int
    late_ms: int
    counts: bool
    hints: int
    on_paper: bool
    was_offline: bool


def round_of(puzzle: Puzzle) -> Round | None:
    return Round.objects.filter(items__puzzle=puzzle).first() if puzzle.is_in_round else None


def at(player_id: int, puzzle: Puzzle) -> Entrant | None:
    """The player in this puzzle's round."""
    if not puzzle.is_in_round:
        return None
    found = Entrant.objects.filter(player=player_id, round__items__puzzle=puzzle).select_related("round")
    return next(iter(found), None)


def finish_of(entrant: Entrant, puzzle_id: int | None) -> Finish | None:
    finish: Finish | None = entrant.finishes.get(str(puzzle_id))
    return finish


def _is_for_fun(attempt: Attempt, found: Round, deadline: datetime) -> bool:
    """It had help that the round did not allow, or was begun on screen after the deadline."""
    is_begun_late = attempt.opened_at > deadline and not (attempt.on_paper or attempt.was_offline)
    return is_begun_late or bool(attempt.hints and not found.allows_hints)


def recount(entrant: Entrant) -> None:
    """The caller holds the player's lock. A late finish that is admitted has the time of the deadline."""
    start, deadline = entrant.start, entrant.deadline
    if start is None or deadline is None:
        return
    points = dict(Item.objects.filter(set=entrant.round_id).values_list("puzzle", "points"))
    finished = Attempt.objects.filter(
        player=entrant.player_id, puzzle__in=points, gave_up=False, finished_at__lte=deadline + LATEST
    )
    finishes: dict[int, Finish] = {}
    for attempt in finished.defer("packed_log").order_by("-finished_at"):
        assert attempt.finished_at is not None
        if attempt.finished_at > deadline and _is_for_fun(attempt, entrant.round, deadline):
            continue
        finishes[attempt.puzzle_id] = Finish(
            attempt=attempt.pk,
            ms=max(0, (attempt.finished_at - start) // MS),
            late_ms=max(0, (attempt.finished_at - deadline) // MS),
            counts=attempt.finished_at < deadline + MS or attempt.puzzle_id in entrant.admitted,
            hints=attempt.hints,
            on_paper=attempt.on_paper,
            was_offline=attempt.was_offline,
        )
    counted = {puzzle: finish for puzzle, finish in finishes.items() if finish["counts"]}
    entrant.finishes = {str(puzzle): finish for puzzle, finish in finishes.items()}
    entrant.points = sum(points[puzzle] for puzzle in counted)
    entrant.ms = max((finish["ms"] - finish["late_ms"] for finish in counted.values()), default=0)
    entrant.save(update_fields=["finishes", "points", "ms"])


def hand_over(entrant: Entrant, player: Player) -> None:
    """The entry goes, with its play, to a player who has none in that round. The caller holds both locks."""
    Attempt.objects.filter(puzzle__item__set=entrant.round_id, player=entrant.player_id).update(player=player)
    Entrant.objects.filter(pk=entrant.pk).update(player=player, may_return_until=None)


def set_apart(entrant: Entrant) -> None:
    """It stays in its round as it is, with a guest of its own, until the host lets somebody back in."""
    hand_over(entrant, Player.objects.create())


@with_write_lock
@transaction.atomic
def keep_apart(account: Player, guest_id: int) -> None:
    """Before a sign-in. Devices are shared, so a round that the account hosts or is in keeps both results."""
    list(Player.objects.filter(pk=guest_id).select_for_update())
    own = Q(round__owner=account) | Q(round__in=account.entries.values("round"))
    for entrant in Entrant.objects.filter(own, player=guest_id, player__user=None):
        set_apart(entrant)


@receiver(attempts_adopted)
def adopt(player: Player, guest_id: int, **kwargs: Any) -> None:
    brought = Entrant.objects.filter(player=guest_id)
    brought.exclude(round__in=player.entries.values("round")).update(player=player)
