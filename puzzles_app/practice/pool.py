"""Which practice puzzle a player gets next: always one that they have not opened."""

from django.db.models import QuerySet

from ..engine.generator.sorts import Sort
from ..models import Attempt, Player, Puzzle
from ..models.puzzles import Puzzles, sort_fields
from ..publishing import practice_stock


def attempts_of(player: Player | None) -> QuerySet[Attempt]:
    return Attempt.objects.filter(player=player, puzzle__kind=Puzzle.Kind.PRACTICE)


def unopened(player: Player | None) -> Puzzles:
    """In the order in which the player will get them."""
    return practice_stock.not_in(attempts_of(player))


def in_hand(player: Player | None, sort: Sort) -> Puzzle | None:
    """The puzzle of this sort that the player opened last, if they are still at it."""
    attempts = attempts_of(player).filter(
        **{f"puzzle__{name}": code for name, code in sort_fields(sort).items()}
    )
    last = attempts.select_related("puzzle").order_by("opened_at", "pk").last()
    return last.puzzle if last and last.is_open and not last.gave_up else None


def draw(player: Player | None, sort: Sort) -> Puzzle | None:
    """None if the player has opened every one that there is."""
    return unopened(player).of_sort(sort).first()
