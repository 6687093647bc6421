"""A day's table: a line for each player, with their five results and their points."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import Min, QuerySet
from django.utils.translation import gettext as _

from puzzles_app import days
from puzzles_app.engine.levels import DAILY_LEVELS, Level
from puzzles_app.models import Attempt, Player, Puzzle
from puzzles_app.models.puzzles import daily_url

from ..boards import paging, results
from ..boards.paging import Page, Ranking
from ..boards.results import Result
from ..models import DayTotal, Time


class Column(NamedTuple):
    level: Level
    url: str


class Cell(NamedTuple):
    """One player's result at one level. `seconds` is None where no time is shown."""

    level: Level
    is_solved: bool = False
    seconds: int | None = None
    remark: str = ""
    is_fastest: bool = False
    # The attempt, if the viewer may watch it.
    replay: int | None = None


@dataclass(frozen=True)
class DayTable:
    """Each of the page's lines has `cells`, one for each column."""

    day: date
    columns: list[Column]
    page: Page

    @property
    def is_today(self) -> bool:
        return self.day == days.today()

    @property
    def earlier(self) -> date | None:
        return self._beside(-1)

    @property
    def later(self) -> date | None:
        return self._beside(1)

    def _beside(self, step: int) -> date | None:
        day = self.day + timedelta(days=step)
        return day if days.is_in_archive(day) else None


def _cell(result: Result, fastest: int | None, may_watch: bool, among_friends: bool) -> Cell:
    solve = result.solve
    is_shown = result.has_time if among_friends else solve.is_listable
    return Cell(
        Level(solve.level),
        is_solved=True,
        seconds=solve.seconds if is_shown else None,
        remark=_("late") if not solve.is_in_time else result.remark if is_shown or among_friends else "",
        is_fastest=solve.is_listable and solve.seconds == fastest,
        replay=solve.attempt if is_shown and may_watch else None,
    )


def of(
    day: date,
    viewer: Player | None,
    asked: str = "",
    among: QuerySet[Any] | None = None,
    lines: int | None = None,
) -> DayTable:
    """The page `asked` of everyone's table, or of those whom the subquery `among` names."""
    chosen = {} if among is None else {"player__in": among}
    rows = DayTotal.objects.filter(day=day, **chosen)
    page = Ranking(rows, "points", size=lines or paging.LINES, with_stars=False).page(asked, viewer)
    puzzles = list(Puzzle.objects.filter(date=day).values_list("pk", flat=True))
    finished = Attempt.objects.filter(player=viewer, puzzle__in=puzzles, status=Attempt.Status.FINISHED)
    solved = set(finished.values_list("puzzle", flat=True))
    times = Time.objects.filter(puzzle__in=puzzles, **chosen)
    fastest = dict(times.values_list("puzzle").annotate(Min("seconds")))
    cells = {
        (result.player, result.solve.level): _cell(
            result, fastest.get(result.solve.puzzle), result.solve.puzzle in solved, among is not None
        )
        for result in results.of([line["player"] for line in page.shown], puzzles)
    }
    for line in page.shown:
        line["cells"] = [cells.get((line["player"], level)) or Cell(level) for level in DAILY_LEVELS]
    return DayTable(day, [Column(level, daily_url(level, day)) for level in DAILY_LEVELS], page)
