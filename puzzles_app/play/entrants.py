"""A player's part in a round. Its finishes, points and time follow from their attempts."""

from datetime import timedelta
from typing import Any, TypedDict

from django.dispatch import receiver

from ..models import Attempt, Entrant, Item, Player, Puzzle, Round
from ..signals import attempts_adopted

MS = timedelta(milliseconds=1)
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


@receiver(attempts_adopted)
def adopt(player: Player, guest_id: int, **kwargs: Any) -> None:
    """Where both were in one round, the attempts are now one history, timed from the earlier start."""
    for brought in Entrant.objects.filter(player=guest_id).select_related("round"):
        entrant = player.entries.filter(round=brought.round_id).first() or brought
        if entrant is not brought:
            if entrant.is_removed and not brought.is_removed:
                entrant, brought = brought, entrant
            entrant.started_at = min(filter(None, (entrant.started_at, brought.started_at)), default=None)
            entrant.admitted = sorted({*entrant.admitted, *brought.admitted})
            brought.delete()
        entrant.player = player
        entrant.save()
        recount(entrant)
