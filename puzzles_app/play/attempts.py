"""Opening, saving and finishing an attempt."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from .. import days, fast_queries
from ..engine.rules import is_solved
from ..models import BLACK, GREY, WHITE, Attempt, Player, Puzzle, Stroke
from ..signals import attempt_finished
from ..web import limits, storage
from ..web.database import with_write_lock
from ..web.refusals import Missing, Refusal
from . import clock, packing, policy, scoring
from .api.parse import LARGEST, Save, check_fit

NOT_YOURS = gettext_noop("That game belongs to someone else, or no longer exists.")
# Forty times over the largest grid. With the limit on strokes, a whole log stays under 3 MB as JSON.
CELLS_PER_ATTEMPT = 100_000

SAVED_FIELDS = [
    *(
        "marks",
        "stroke_count",
        "cells_changed",
        "other_grid",
        "played_at",
        "begun_at",
        "saves",
        "saves_since",
    ),
    *("ms", "heard_at", "running", "paused", "away_ms", "timeline", "reported_ms", "time_known"),
]


def not_yours() -> Missing:
    return Missing(gettext(NOT_YOURS), "no_attempt")


def lock(player: Player | None) -> Player:
    """Hold the player's row until the transaction ends, so that their attempts change one at a time."""
    if player is None or not fast_queries.lock(player):
        raise not_yours()
    return player


def fetch(player: Player | None, attempt_id: int) -> Attempt:
    if player is not None and attempt_id < LARGEST:
        attempt = fast_queries.find(
            Attempt, "it.id = %s AND player_id = %s", attempt_id, player.pk, along="puzzle"
        )
        if attempt is not None and attempt.status != Attempt.Status.DROPPED:
            attempt.player = player
            return attempt
    raise not_yours()


def own_result(player: Player | None, asked: str) -> Attempt:
    """The finished attempt whose id a form or a query names."""
    if player and asked.isascii() and asked.isdigit() and len(asked) < 19:
        with suppress(Missing):
            if not (attempt := fetch(player, int(asked))).is_open:
                return attempt
    raise Missing(gettext("That result belongs to someone else, or no longer exists."), "no_attempt")


def log_from(attempt: Attempt, base: int) -> list[Stroke]:
    if base > attempt.stroke_count:
        raise Refusal(409, "behind", f"base is {base}, but the log holds {attempt.stroke_count} strokes.")
    if base == attempt.stroke_count:
        return []
    if not attempt.is_open:
        return attempt.log()[base:]
    return list(attempt.strokes.filter(number__gte=base, number__lt=attempt.stroke_count))


def _latest(player: Player, puzzle: Puzzle, status: str) -> Attempt | None:
    # The ORM would add about two thirds to opening a puzzle.
    where = "player_id = %s AND puzzle_id = %s AND status = %s ORDER BY finished_at DESC, id DESC LIMIT 1"
    attempt = fast_queries.find(Attempt, where, player.pk, puzzle.pk, str(status))
    if attempt is not None:
        attempt.player, attempt.puzzle = player, puzzle
    return attempt


def last_finished(player: Player, puzzle: Puzzle) -> Attempt | None:
    return _latest(player, puzzle, Attempt.Status.FINISHED)


@with_write_lock
@transaction.atomic
def open_attempt(
    player: Player,
    puzzle: Puzzle,
    *,
    again: bool = False,
    known: int | None = None,
    report: clock.Report | None = None,
    address: str = "",
) -> Attempt:
    """The unfinished attempt, resumed or begun; or the last result, if nothing has been played since.

    `again` goes past the result. `known` is the attempt that the page last saw: if it is unfinished it is
    resumed, and `again` goes past no other result, so that asking twice begins one attempt.
    """
    player = lock(player)
    now = timezone.now()
    attempt = _latest(player, puzzle, Attempt.Status.OPEN)
    result = last_finished(player, puzzle)
    if result is not None and not (again and known in (None, result.pk)):
        assert result.finished_at is not None
        is_played = attempt and not attempt.is_untouched and attempt.played_at >= result.finished_at
        if attempt is None or not (is_played or attempt.pk == known):
            return result
    if attempt is None:
        limits.NEW_ATTEMPTS.spend(player.pk)
        attempt = Attempt(
            player=player,
            puzzle=puzzle,
            is_first=result is None,
            marks=GREY * puzzle.grid.size,
            opened_at=now,
            played_at=now,
            heard_at=now,
            timeline={},
        )
        storage.spend(storage.of_attempt(attempt), player, address)
    clock.hear(attempt, now, report or clock.Report())
    attempt.save()
    return attempt


@with_write_lock
@transaction.atomic
def save(
    player: Player | None, attempt_id: int, sent: Save, address: str = ""
) -> tuple[Attempt, list[Stroke]]:
    """Take in what a page sent. Returns the attempt, and its log from where the page knows it."""
    attempt = fetch(lock(player), attempt_id)
    check_fit(sent, attempt.puzzle.grid)
    known = log_from(attempt, sent.base)
    if not attempt.is_open:
        return attempt, known
    now = timezone.now()
    limits.count_save(attempt, now)

    stored = {stroke.uid for stroke in known}
    moved_on = not stored <= {entry.stroke.uid for entry in sent.strokes}
    fresh = [entry.stroke for entry in sent.strokes if entry.stroke.uid not in stored]
    size = storage.of_attempt(attempt)
    appended = [] if moved_on else append(attempt, fresh)
    solved = bool(appended) and _keeps_the_rules(attempt)
    # A page that is refused sends what it holds as one stroke, once that solves the puzzle.
    if not (solved and len(appended) == 1):
        _count_growth(attempt, size, address)
    report = sent.report or clock.Report(sent.presence)
    clock.hear(attempt, now, report, [stroke.at for stroke in fresh], solved=solved)
    if appended:
        attempt.played_at = now
    if sent.offer_seen:
        attempt.other_grid = ""
    if solved:
        finish(attempt, now)
    elif appended and _is_too_long(attempt):
        raise Refusal(413, "log_full", gettext("This game is too long to save, but will count once solved."))
    else:
        fast_queries.update(attempt, SAVED_FIELDS)
    return attempt, known + appended


def _count_growth(attempt: Attempt, size: int, address: str) -> None:
    try:
        storage.spend(storage.of_attempt(attempt) - size, attempt.player, address)
    except Refusal:
        text = gettext("No more marks can be saved today, but this puzzle will count once solved.")
        raise Refusal(413, "log_full", text) from None


def _is_too_long(attempt: Attempt) -> bool:
    return attempt.stroke_count > limits.STROKES_PER_ATTEMPT or attempt.cells_changed > CELLS_PER_ATTEMPT


def _is_the_solution(attempt: Attempt) -> bool:
    return attempt.marks.replace(WHITE, GREY) == attempt.puzzle.solution.replace("\n", "")


def _keeps_the_rules(attempt: Attempt) -> bool:
    # Where the exact solver has proved that no other shading does, comparing is far cheaper than checking.
    if attempt.puzzle.solution:
        return _is_the_solution(attempt)
    return is_solved(attempt.puzzle.grid, attempt.cells(BLACK))


def append(attempt: Attempt, strokes: list[Stroke]) -> list[Stroke]:
    """Add strokes to the log, up to the one that gives the solution. The caller saves the attempt."""
    taken = []
    for stroke in strokes:
        stroke.attempt, stroke.number = attempt, attempt.stroke_count
        taken.append(stroke)
        attempt.marks = stroke.applied_to(attempt.marks)
        attempt.stroke_count += 1
        attempt.cells_changed += stroke.size
        if _is_the_solution(attempt):
            break
    fast_queries.insert(taken)
    return taken


def finish(attempt: Attempt, now: datetime) -> None:
    """Finish, score and announce an open attempt. The caller holds its player's lock."""
    attempt.status = Attempt.Status.FINISHED
    attempt.finished_at = now
    attempt.begun_at = attempt.begun_at or now
    attempt.hint = None
    attempt.other_grid = ""
    clock.stop(attempt)
    packing.pack(attempt)
    counts = policy.competes(attempt)
    earlier = attempt.player.attempts.filter(puzzle=attempt.puzzle, status=Attempt.Status.FINISHED)
    if policy.earns_points(attempt):
        scoring.give_points(attempt, earlier.values_list("score", flat=True))
        attempt.month = days.month_of(now)
    elif counts:
        attempt.is_first_solve = not earlier.exists()
    attempt.save()
    if counts:
        attempt_finished.send(Attempt, attempt=attempt)
