"""What a host is shown beside the table: where each player is, who is stuck, and which finishes came late."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from puzzles_app.coach import history
from puzzles_app.models import GREY, Attempt, Entrant, Item, Round
from puzzles_app.play import entrants

STUCK_AFTER = timedelta(minutes=2)
# A page that shows a grid reports every 10 s.
HEARD_WITHIN = timedelta(seconds=30)


@dataclass(frozen=True)
class Activity:
    """`idle` is the seconds since their last move at any puzzle."""

    number: int
    percent: int
    idle: int
    has_wrong_mark: bool

    @property
    def idle_minutes(self) -> int:
        return self.idle // 60

    @property
    def is_stuck(self) -> bool:
        return self.idle >= STUCK_AFTER.total_seconds()


def activities(found: Round) -> dict[int, Activity]:
    """By the id of each player who has an unsolved puzzle on their screen."""
    now = timezone.now()
    made = {puzzle.pk: (item, puzzle.wall, puzzle.free_cells) for item, puzzle in found.made()}
    played = Attempt.objects.filter(puzzle__in=made)
    last_move = dict(played.values_list("player").annotate(Max("played_at")))
    heard = played.filter(status=Attempt.Status.OPEN, heard_at__gte=now - HEARD_WITHIN).order_by("heard_at")
    shown = {}
    for player, puzzle_id, marks, timeline in heard.values_list("player", "puzzle", "marks", "timeline"):
        if timeline and timeline["windows"]:
            item, wall, free_cells = made[puzzle_id]
            idle = round((now - last_move.get(player, now)).total_seconds())
            percent = 100 * (len(marks) - marks.count(GREY)) // free_cells
            shown[player] = Activity(item.number, percent, idle, bool(history.wrong_cells(marks, wall)))
    return shown


@dataclass(frozen=True)
class LateFinish:
    entrant: Entrant
    item: Item
    finish: entrants.Finish

    @property
    def seconds(self) -> int:
        return -(-self.finish["late_ms"] // 1000)


def late_finishes(found: Round, players: Iterable[Entrant]) -> list[LateFinish]:
    """Admitted or not, the earliest first."""
    items = {str(item.puzzle_id): item for item in found.items.all()}
    late = (
        LateFinish(entrant, items[puzzle_id], finish)
        for entrant in players
        for puzzle_id, finish in entrant.finishes.items()
        if finish["late_ms"] and puzzle_id in items
    )
    return sorted(late, key=lambda each: each.seconds)
