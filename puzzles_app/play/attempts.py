"""Opening, saving and finishing an attempt."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from ..days import MS
from ..engine.rules import is_solved
from ..models import BLACK, GREY, WHITE, Attempt, Player, Puzzle, Stroke
from ..publishing import lookup
from ..signals import attempt_finished
from ..web import limits, storage
from ..web.database import with_write_lock
from ..web.refusals import Missing, Refusal
from . import entrants, packing, policy, save_queries, scoring
from .api.parse import LARGEST, Save, check_fit
from .clock import Clock, Report

NOT_YOURS = gettext_noop("That game belongs to someone else, or no longer exists.")
# Forty times over the largest grid. With the limit on strokes, a whole log stays under 3 MB as JSON.
CELLS_PER_ATTEMPT = 100_000
EPOCH = datetime.fromtimestamp(0, UTC)
# The clock's fields that have a column, and those that are stored together as `timeline`.
CLOCK_COLUMNS = ("ms", "paused", "away_ms", "reported_ms", "time_known")
CLOCK_TIMELINE = ("shown", "windows", "paused_at", "looked_ms")


def in_ms(moment: datetime) -> int:
    return (moment - EPOCH) // MS


def clock_of(attempt: Attempt) -> Clock:
    columns = {name: getattr(attempt, name) for name in CLOCK_COLUMNS}
    return Clock(in_ms(attempt.heard_at), **columns, **(attempt.timeline or {}))


def set_clock(attempt: Attempt, clock: Clock) -> None:
    for name in CLOCK_COLUMNS:
        setattr(attempt, name, getattr(clock, name))
    attempt.heard_at = EPOCH + clock.heard * MS
    attempt.timeline = {name: getattr(clock, name) for name in CLOCK_TIMELINE}


def not_yours() -> Missing:
    return Missing(gettext(NOT_YOURS), "no_attempt")


def lock(player: Player) -> Player:
    """Hold the player's row until the transaction ends, so that their attempts change one at a time."""
    if not Player.objects.filter(pk=player.pk).select_for_update().values_list("pk"):
        raise not_yours()
    return player


def fetch(player: Player | None, attempt_id: int) -> Attempt:
    if player is not None:
        for attempt in player.attempts.select_related("puzzle").filter(pk=attempt_id):
            if attempt.status != Attempt.Status.DROPPED:
                return attempt
    raise not_yours()


def _fetch_and_lock(owner: Player, attempt_id: int) -> Attempt:
    if attempt_id >= LARGEST or not (attempt := save_queries.fetch_and_lock(owner, attempt_id)):
        raise not_yours()
    attempt.player = Player(pk=attempt.player_id, user_id=owner.user_id)
    attempt.puzzle = lookup.by_id(attempt.puzzle_id)
    return attempt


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


def _latest(player: Player, puzzle: Puzzle) -> tuple[Attempt | None, Attempt | None]:
    """The unfinished attempt, and the last finished one."""
    found: dict[bool, Attempt] = {}
    kept = player.attempts.filter(puzzle=puzzle, status__in=[Attempt.Status.OPEN, Attempt.Status.FINISHED])
    for attempt in kept.order_by("-status", "-finished_at", "-pk")[:2]:
        attempt.puzzle = puzzle
        found.setdefault(attempt.is_open, attempt)
    return found.get(True), found.get(False)


def last_finished(player: Player, puzzle: Puzzle) -> Attempt | None:
    return _latest(player, puzzle)[1]


@with_write_lock
@transaction.atomic
def open_attempt(
    player: Player,
    puzzle: Puzzle,
    *,
    again: bool = False,
    known: int | None = None,
    report: Report | None = None,
    address: str = "",
) -> Attempt:
    """The unfinished attempt, resumed or begun; or the last result, if nothing has been played since.

    `again` goes past the result. `known` is the attempt that the page last saw: if it is unfinished it is
    resumed, and `again` goes past no other result, so that asking twice begins one attempt.
    """
    player = lock(player)
    attempt, result = _latest(player, puzzle)
    if result is not None and not (again and known in (None, result.pk)):
        assert result.finished_at is not None
        is_played = attempt and not attempt.is_untouched and attempt.played_at >= result.finished_at
        if attempt is None or not (is_played or attempt.pk == known):
            return result
    if attempt is None:
        return begin(player, puzzle, report, address, is_first=result is None)
    set_clock(attempt, clock_of(attempt).apply_report(report or Report(), in_ms(timezone.now())))
    attempt.save()
    return attempt


def begin(
    player: Player, puzzle: Puzzle, report: Report | None, address: str, *, is_first: bool = True
) -> Attempt:
    """The caller holds the player's lock, or has just made the player."""
    limits.NEW_ATTEMPTS.spend(player.pk)
    now, marks = timezone.now(), GREY * puzzle.grid.size
    attempt = Attempt(
        player=player,
        puzzle=puzzle,
        is_first=is_first,
        marks=marks,
        opened_at=now,
        played_at=now,
        heard_at=now,
    )
    storage.spend(storage.of_attempt(attempt), player, address)
    set_clock(attempt, clock_of(attempt).apply_report(report or Report(), in_ms(now)))
    attempt.save()
    return attempt


@with_write_lock
@transaction.atomic
def save(owner: Player, attempt_id: int, sent: Save, address: str) -> tuple[Attempt, list[Stroke]]:
    """Take in what a page sent. Returns the attempt, and its log from where the page knows it."""
    attempt, strokes = _fetch_and_lock(owner, attempt_id), [each.as_row() for each in sent.strokes]
    check_fit(strokes, attempt.puzzle.grid)
    known = log_from(attempt, sent.base)
    if not attempt.is_open:
        return attempt, known
    now, as_read, size = timezone.now(), vars(attempt).copy(), storage.of_attempt(attempt)
    limits.count_save(attempt, now)

    stored = {stroke.uid for stroke in known}
    moved_on = not stored <= {stroke.uid for stroke in strokes}
    fresh = [stroke for stroke in strokes if stroke.uid not in stored]
    appended = [] if moved_on else append(attempt, fresh)
    solved = bool(appended) and _keeps_the_rules(attempt)
    # A page that is refused sends what it holds as one stroke, once that solves the puzzle.
    if not (solved and len(appended) == 1):
        _count_growth(attempt, size, address)
    clock, marked_at = clock_of(attempt), [stroke.at for stroke in fresh]
    if fresh and attempt.stroke_count <= len(fresh):
        clock = clock.note_first_stroke(marked_at[0])
    set_clock(attempt, clock.apply_report(sent.report, in_ms(now), marked_at, solved=solved))
    if appended:
        attempt.played_at = now
    if attempt.cells_changed or attempt.hints:
        attempt.note_begun(now)
    if sent.offer_seen:
        attempt.other_grid, attempt.other_notes = "", None
    if solved:
        finish(attempt, now, appended)
    elif appended and _is_too_long(attempt):
        raise Refusal(413, "log_full", gettext("This game is too long to save, but will count once solved."))
    else:
        changed = [name for name, value in as_read.items() if vars(attempt)[name] != value]
        save_queries.store(attempt, changed, appended)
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
    """Apply strokes, up to the one that gives the solution. The caller stores them, and the attempt."""
    taken = []
    for stroke in strokes:
        stroke.attempt, stroke.number = attempt, attempt.stroke_count
        taken.append(stroke)
        attempt.marks = stroke.applied_to(attempt.marks)
        attempt.stroke_count += 1
        attempt.cells_changed += stroke.size
        if _is_the_solution(attempt):
            break
    return taken


def finish(attempt: Attempt, now: datetime, appended: Sequence[Stroke]) -> None:
    """Finish, score and announce an open attempt, with its last strokes. The caller holds the lock."""
    attempt.status = Attempt.Status.FINISHED
    attempt.finished_at, attempt.finished_on = now, timezone.localdate(now)
    attempt.note_begun(now)
    if not attempt.is_first and policy.may_give_up(attempt.puzzle):
        attempt.gave_up = attempt.player.attempts.filter(puzzle=attempt.puzzle_id, gave_up=True).exists()
    attempt.hint = None
    attempt.other_grid, attempt.other_notes = "", None
    set_clock(attempt, clock_of(attempt).stop())
    # A guest's spans stay, for a sign-in to set against the account's. In a round, they place the deadline.
    if attempt.player.user_id and not attempt.puzzle.is_in_round:
        attempt.timeline = None
    packing.pack(attempt, appended)
    counts = policy.competes(attempt)
    earlier = attempt.player.attempts.filter(puzzle=attempt.puzzle, status=Attempt.Status.FINISHED)
    if policy.earns_points(attempt):
        scores = list(earlier.values_list("score", flat=True))
        scoring.give_points(attempt, scores)
        attempt.best_score = max(score or 0 for score in [attempt.score, *scores])
        attempt.month = attempt.finished_on.replace(day=1)
    elif counts:
        attempt.is_first_solve = not earlier.exists()
    attempt.save()
    if entrant := entrants.at(attempt.player_id, attempt.puzzle):
        entrants.recount(entrant)
    if counts:
        attempt_finished.send(Attempt, attempt=attempt)
