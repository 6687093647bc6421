"""A puzzle's table of times, and the replays behind it."""

from itertools import accumulate

from django.utils.translation import gettext as _

from puzzles_app.models import Attempt, Player, Puzzle, Stroke
from puzzles_app.play import policy
from puzzles_app.web.refusals import Missing

from ..boards import friends, results
from ..boards.paging import Page, Ranking
from ..boards.spread import Spread
from ..models import Time


def first_solve(player: Player | None, puzzle: Puzzle) -> Attempt | None:
    if player is None:
        return None
    finished = player.attempts.filter(puzzle=puzzle, status=Attempt.Status.FINISHED)
    attempt = finished.order_by("-is_first_solve", "finished_at", "pk").first()
    if attempt:
        attempt.puzzle = puzzle
    return attempt


def page(puzzle: Puzzle, spread: Spread, asked: str, viewer: Player | None) -> Page:
    clock = [f"attempt__{column}" for column in results.CLOCK_COLUMNS]
    rows = Time.objects.filter(puzzle=puzzle)
    ranking = Ranking(rows, "seconds", ("attempt", *clock), highest_first=False, place=spread.place)
    found = ranking.page(asked, viewer)
    for line in found.shown:
        line["remark"] = results.clock_remark(*(line[column] for column in clock))
    return found


def paced_log(attempt: Attempt) -> list[tuple[Stroke, int]]:
    log = attempt.log()
    return list(zip(log, pace([stroke.at for stroke in log], attempt.ms), strict=True))


def pace(claimed: list[int], ms: int) -> list[int]:
    """The page's offsets are not trusted: they are put in order and fitted to the server's time."""
    ordered = list(accumulate(claimed, max))
    if ordered and not ordered[-1]:
        ordered = list(range(1, len(ordered) + 1))
    return [at * ms // ordered[-1] for at in ordered]


def _is_shown(attempt: Attempt, viewer: Player | None) -> bool:
    if attempt.player == viewer or Time.objects.filter(attempt=attempt).exists():
        return True
    is_a_result = attempt.is_first_solve and policy.competes(attempt)
    return is_a_result and friends.of(viewer).filter(pk=attempt.player_id).exists()


def replayable(attempt_id: int, viewer: Player | None) -> Attempt:
    """A listed attempt, one of the viewer's own, or a first solve by someone in one of their clubs."""
    timed = Attempt.objects.filter(status=Attempt.Status.FINISHED, on_paper=False)
    for attempt in timed.select_related("puzzle", "player__user").filter(pk=attempt_id):
        if attempt.puzzle.has_times and attempt.puzzle.is_released and _is_shown(attempt, viewer):
            return attempt
    raise Missing(_("There is no such replay."))
