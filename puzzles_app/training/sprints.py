"""As many positions as one can solve in three minutes, by the server's clock."""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from ..models import Exercise, Player, Sprint

LENGTH = timedelta(minutes=3)
MISS = timedelta(seconds=10)
# An answer may be on its way when the time ends.
GRACE = timedelta(seconds=2)


def latest(player: Player | None) -> Sprint | None:
    return Sprint.objects.filter(player=player).order_by("pk").last()


def ms_left(sprint: Sprint) -> int:
    return max(0, round((sprint.ends_at - timezone.now()).total_seconds() * 1000))


def running(player: Player, *, begin: bool) -> Sprint | None:
    sprint = latest(player)
    if sprint and ms_left(sprint):
        return sprint
    return Sprint.objects.create(player=player, ends_at=timezone.now() + LENGTH) if begin else None


def takes_answers(sprint: Sprint) -> bool:
    return timezone.now() <= sprint.ends_at + GRACE


def note(sprint: Sprint, outcome: str) -> None:
    if outcome == Exercise.Outcome.SOLVED:
        sprint.solved += 1
    else:
        sprint.ends_at -= MISS
    sprint.save()


def best(player: Player | None, *, before: Sprint | None = None) -> int:
    own = Sprint.objects.filter(player=player).exclude(pk=before.pk if before else 0)
    return own.aggregate(most=Max("solved"))["most"] or 0
