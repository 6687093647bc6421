"""Missed positions and own stalls come back, after longer and longer waits."""

from datetime import timedelta

from django.db.models import QuerySet

from .. import days
from ..models import Exercise, Player, Repeat

# Days until a position comes back, by how often in a row it has been solved. After the last it is done with.
WAITS = (1, 3, 7, 21, 60)


def due(player: Player | None, *, within_days: int = 0) -> QuerySet[Repeat]:
    """The longest overdue first."""
    last_day = days.today() + timedelta(within_days)
    return Repeat.objects.filter(player=player, due_on__lte=last_day).order_by("due_on", "pk")


def note(exercise: Exercise) -> None:
    """After an answer."""
    successes = 0
    if exercise.outcome == Exercise.Outcome.SOLVED:
        repeat = due(exercise.player).filter(position=exercise.position).first()
        if not repeat:
            return
        if (successes := repeat.successes + 1) == len(WAITS):
            repeat.delete()
            return
    due_on = days.today() + timedelta(WAITS[successes])
    changes = {"due_on": due_on, "successes": successes, "turn": exercise.turn}
    Repeat.objects.update_or_create(changes, player=exercise.player, position=exercise.position)
