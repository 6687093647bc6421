"""Keeps the totals and times in step with the attempts. Every change is made under the player's lock."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date

from django.db import connection, transaction

from puzzles_app.models import Attempt, Player

from ..models import ALL_TIME, DayTotal, Leaderboard, Time, Total
from . import bands, solves
from .solves import Solve, Sum

PLAYERS_AT_ONCE = 200


@dataclass
class Entries:
    """One player's lines: a name and a sum by board, a puzzle and seconds by attempt, and points by day."""

    totals: dict[Leaderboard, tuple[str, Sum]] = field(default_factory=dict)
    times: dict[int, tuple[int, int]] = field(default_factory=dict)
    days: dict[date, int] = field(default_factory=dict)


def _names_on_boards(players: Collection[int]) -> dict[int, str]:
    listed = Player.objects.filter(pk__in=players, user__on_boards=True)
    return {player: str(name) for player, name in listed.values_list("pk", "user__username")}


def _times(solved: list[Solve]) -> dict[int, tuple[int, int]]:
    return {solve.attempt: (solve.puzzle, solve.seconds) for solve in solved if solve.is_listable}


def _due(players: Collection[int]) -> dict[int, Entries]:
    due = {player: Entries() for player in players}
    names = _names_on_boards(players)
    specials = solves.specials_of_players(list(names))
    for player, solved in solves.of_players(list(names)).items():
        due[player] = Entries(
            {board: (names[player], total) for board, total in solves.add_up(solved).items()},
            _times(solved + specials[player]),
            solves.points_by_day(solved),
        )
    return due


def _stored(players: Collection[int]) -> dict[int, Entries]:
    stored = {player: Entries() for player in players}
    totals = Total.objects.filter(player__in=players)
    for player, month, level, name, points, solved in totals.values_list(
        "player", "month", "level", "name", "points", "solved"
    ):
        stored[player].totals[Leaderboard(month, level)] = name, Sum(points, solved)
    times = Time.objects.filter(player__in=players)
    for player, attempt, puzzle, seconds in times.values_list("player", "attempt", "puzzle", "seconds"):
        stored[player].times[attempt] = puzzle, seconds
    for player, day, points in DayTotal.objects.filter(player__in=players).values_list(
        "player", "day", "points"
    ):
        stored[player].days[day] = points
    return stored


def _replace(player: int, old: Entries, new: Entries) -> None:
    _replace_times(player, old, new)
    _replace_days(player, old, new)
    _replace_totals(player, old, new)


def _replace_times(player: int, old: Entries, new: Entries) -> None:
    if stale := [attempt for attempt, time in old.times.items() if new.times.get(attempt) != time]:
        Time.objects.filter(pk__in=stale).delete()
    Time.objects.bulk_create(
        Time(attempt_id=attempt, player_id=player, puzzle_id=puzzle, seconds=seconds)
        for attempt, (puzzle, seconds) in new.times.items()
        if old.times.get(attempt) != (puzzle, seconds)
    )


def _replace_days(player: int, old: Entries, new: Entries) -> None:
    if stale := old.days.keys() - new.days.keys():
        DayTotal.objects.filter(player=player, day__in=stale).delete()
    DayTotal.objects.bulk_create(
        [
            DayTotal(player_id=player, day=day, points=points)
            for day, points in new.days.items() - old.days.items()
        ],
        update_conflicts=True,
        unique_fields=["player", "day"],
        update_fields=["points"],
    )


def _replace_totals(player: int, old: Entries, new: Entries) -> None:
    kept = old.totals
    if old.totals.keys() - new.totals.keys():
        Total.objects.filter(player=player).delete()
        kept = {}
    Total.objects.bulk_create(
        [
            Total(player_id=player, name=name, **board._asdict(), **total._asdict())
            for board, (name, total) in new.totals.items()
            if kept.get(board) != (name, total)
        ],
        update_conflicts=True,
        unique_fields=["player", "month", "level"],
        update_fields=["name", "points", "solved"],
    )
    moves = Counter((board, bands.floor(total.points)) for board, (_, total) in new.totals.items())
    moves.subtract((board, bands.floor(total.points)) for board, (_, total) in old.totals.items())
    bands.shift(moves)


def _lock(player: int) -> None:
    list(Player.objects.filter(pk=player).select_for_update().values_list("pk"))


def enter(attempt: Attempt) -> None:
    """Add an attempt that has just been finished, without reading the player's others."""
    if not attempt.player.user_id or not (attempt.month_points or attempt.puzzle.is_special):
        return
    player = attempt.player_id
    name = _names_on_boards([player]).get(player)
    if name is None:
        return
    solve = Solve.of(attempt)
    _replace_times(player, Entries(), Entries(times=_times([solve])))
    if not attempt.puzzle.is_special:
        _add(player, name, solve)


def _add(player: int, name: str, solve: Solve) -> None:
    """A statement a table, which the ORM cannot write: it makes each line, or adds to it."""
    boards, points = solves.boards_for(solve.month, solve.level), solve.added_points
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO leaderboard_daytotal AS line (player_id, day, points) VALUES (%s, %s, %s)"
            " ON CONFLICT (player_id, day) DO UPDATE SET points = line.points + excluded.points",
            [player, solve.day, points * solve.is_in_time],
        )
        cursor.execute(
            "INSERT INTO leaderboard_total AS line (player_id, name, month, level, points, solved)"
            f" VALUES {', '.join(['(%s, %s, %s, %s, %s, %s)'] * len(boards))}"
            " ON CONFLICT (player_id, month, level)"
            " DO UPDATE SET points = line.points + excluded.points, solved = line.solved + excluded.solved",
            [each for board in boards for each in (player, name, *board, points, int(solve.is_first_solve))],
        )
    lines = Total.objects.filter(
        player=player, month__in=[solve.month, ALL_TIME], level__in=[solve.level, ""]
    )
    rows = lines.values_list("month", "level", "points")
    totals = {Leaderboard(month, level): total for month, level, total in rows}
    moves = Counter((board, bands.floor(total)) for board, total in totals.items())
    moves.subtract((board, bands.floor(total - points)) for board, total in totals.items() if total > points)
    bands.shift(moves)


@transaction.atomic
def recount(player: int, *, mend: bool = True) -> list[str]:
    """Compare a player's lines with their attempts, and say how they differed. `mend` also fixes them."""
    _lock(player)
    stored, due = _stored([player])[player], _due([player])[player]
    if mend:
        _replace(player, stored, due)
    return list(_differences(stored, due))


@transaction.atomic
def remove(player: int) -> None:
    _lock(player)
    _replace(player, _stored([player])[player], Entries())


def _differences(stored: Entries, due: Entries) -> Iterator[str]:
    def describe(line: tuple[str, Sum] | None) -> str:
        return f"{line[0]} with {line[1].points} points and {line[1].solved} solved" if line else "no line"

    for board in sorted(stored.totals.keys() | due.totals.keys()):
        has, needs = stored.totals.get(board), due.totals.get(board)
        if has != needs:
            yield f"{board.url} has {describe(has)}; the attempts give {describe(needs)}."
    for attempt in sorted(stored.times.keys() | due.times.keys()):
        if stored.times.get(attempt) != due.times.get(attempt):
            yield f"The table of times is wrong about attempt {attempt}."
    for day in sorted({day for day, _ in stored.days.items() ^ due.days.items()}):
        yield f"The table of {day} has {stored.days.get(day)} points; the attempts give {due.days.get(day)}."


def audit(*, mend: bool) -> Iterator[str]:
    """Every difference between the boards and the attempts."""
    everyone = list(Player.objects.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(everyone), PLAYERS_AT_ONCE):
        players = everyone[start : start + PLAYERS_AT_ONCE]
        stored, due = _stored(players), _due(players)
        for player in players:
            # Read without a lock, this may be only a finish between the two reads. `recount` makes sure.
            if stored[player] != due[player]:
                yield from (f"Player {player}: {fault}" for fault in recount(player, mend=mend))
    drift = bands.drift()
    if mend:
        bands.shift(drift)
    for board in sorted({board for board, _ in drift}):
        yield f"{board.url} has the wrong number of players for its ranks."
