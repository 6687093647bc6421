"""Friends' times on a puzzle that the player has just finished."""

from typing import NamedTuple

from puzzles_app.models import Player, Puzzle

from ..boards import friends, results
from ..boards.results import Result
from ..models import Membership

SHOWN_AT_THE_FINISH = 5


class Line(NamedTuple):
    # None without a time to rank by.
    rank: int | None
    name: str
    result: Result
    is_own: bool


def times_on(puzzle: Puzzle, player: Player) -> list[Line]:
    """The best few and the player's own; or none, until a friend has solved the puzzle too."""
    if not player.user_id or not puzzle.has_times or not Membership.objects.filter(player=player).exists():
        return []
    found = sorted(
        results.of(friends.of(player), [puzzle.pk]), key=lambda result: (result.order, result.player)
    )
    if all(result.player == player.pk for result in found):
        return []
    orders = [result.order for result in found]
    shown = [
        each for place, each in enumerate(found) if place < SHOWN_AT_THE_FINISH or each.player == player.pk
    ]
    named = Player.objects.filter(pk__in=[each.player for each in shown]).select_related("user").in_bulk()
    return [
        Line(
            orders.index(each.order) + 1 if each.has_time else None,
            str(named[each.player]),
            each,
            each.player == player.pk,
        )
        for each in shown
        if each.player in named
    ]
