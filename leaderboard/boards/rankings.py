"""The leaderboards."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from puzzles_app.models import Player

from ..models import Leaderboard, Total
from . import bands, solves
from .paging import Page, Ranking
from .solves import Sum


class Standing(NamedTuple):
    board: Leaderboard
    points: int
    solved: int
    rank: int | None
    players: int


def page(board: Leaderboard, asked: str, viewer: Player | None) -> Page:
    rows = Total.objects.filter(**board._asdict())
    ranking = Ranking(rows, "points", ("name", "solved"), place=lambda own: bands.places([(board, own)])[0])
    return ranking.page(asked, viewer)


def standings(
    player: Player | None, sums: Mapping[Leaderboard, Sum], boards: Iterable[Leaderboard]
) -> list[Standing]:
    """On each of these boards where the player has points. A guest gets what registering would give."""
    scored = [board for board in boards if board in sums]
    if player is None or is_off_the_boards(player):
        return [Standing(board, *sums[board], None, 0) for board in scored]
    places = bands.places([(board, sums[board].points) for board in scored])
    return [
        Standing(board, *sums[board], place.rank, place.players + (player.user_id is None))
        for board, place in zip(scored, places, strict=True)
    ]


def is_off_the_boards(player: Player) -> bool:
    return player.user is not None and not player.user.on_boards


def guest_standing(viewer: Player | None, board: Leaderboard) -> Standing | None:
    if viewer is None or viewer.user_id:
        return None
    return next(iter(standings(viewer, solves.add_up(solves.of_player(viewer)), [board])), None)


def top_ten(month: date) -> tuple[tuple[str, int], ...]:
    """Names and points."""
    best = Total.objects.filter(month=month, level="").order_by("-points", "player")
    return tuple(best.values_list("name", "points")[:10])
