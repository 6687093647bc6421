"""What each first attempt at a puzzle counts as: a time, a finish with help, or giving up."""

from datetime import date, timedelta

from django.db.models import Q

from puzzles_app.models import Attempt, Puzzle

from ..boards import solves
from ..boards.solves import GRACE, Solve
from .heats import Outcome

TIMED, HELPED, GAVE_UP = range(3)
# The home page opens an attempt for every visitor, and an answer key draws the wall in one stroke.
ONLY_LOOKED = Q(hints=0) & (Q(stroke_count=0, finished_at=None) | Q(on_paper=True, stroke_count__lte=1))


def _finished(solve: Solve) -> Outcome | None:
    if solve.is_listable:
        return TIMED, solve.seconds
    if solve.hints or solve.on_paper or not solve.is_first_solve:
        return HELPED, solve.hints, solve.seconds
    return None  # too fast to believe, or not known


def of(puzzle: Puzzle, today: date) -> dict[int, Outcome]:
    """By player, as things stood when their own days of grace ended, or when their `today` began."""
    assert puzzle.date
    deadline = min(today, puzzle.date + GRACE + timedelta(days=1))
    counted = (
        Attempt.objects.filter(
            puzzle=puzzle, is_first=True, begun_on__lt=deadline, player__user__on_boards=True
        )
        .exclude(ONLY_LOOKED)
        .exclude(status=Attempt.Status.FINISHED, score=None)
        .exclude(player=puzzle.setter_id)
    )
    outcomes: dict[int, Outcome | None] = {}
    # Signing in can leave a player with two first attempts. The one that solved the puzzle comes last.
    rows = counted.order_by("is_first_solve", "-pk").values_list("player", "finished_on", *solves.COLUMNS)
    for player, finished_on, *row in rows:
        outcomes[player] = (
            _finished(Solve.read(row)) if finished_on and finished_on < deadline else (GAVE_UP,)
        )
    return {player: outcome for player, outcome in outcomes.items() if outcome is not None}
