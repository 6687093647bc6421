"""On signing up or in, the guest's attempts become the account's. Nothing that the account has is lowered."""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet, Sum
from django.dispatch import receiver
from django.http import HttpRequest

from ..models import GREY, Attempt, Player, Puzzle, Stroke, notes
from ..models.notes import Notes
from ..signals import attempts_adopted
from ..web.database import with_write_lock
from . import attempts, entrants, players, policy, scoring

# What a merge may change.
MERGED = (
    *("status", "is_first", "is_first_solve", "score", "month_points", "month", "other_grid", "played_at"),
    *("other_notes", "gave_up", "hints", "timeline", *attempts.CLOCK_COLUMNS),
)

# New values, each with the ids of the attempts that take them. Those to delete come with None.
Plan = list[tuple[dict[str, Any] | None, list[int]]]


@receiver(user_logged_in)
def adopt_on_sign_in(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    guest_id = request.session.get(players.GUEST)
    if guest_id is None:
        return
    adopt(Player.objects.get_or_create(user=user)[0], guest_id)
    del request.session[players.GUEST]
    request.session[players.FORMER] = [players.key(Player(pk=guest_id))]


def adopt(account: Player, guest_id: int) -> None:
    entrants.keep_apart(account, guest_id)
    # The plan is made before the transaction, which on SQLite holds up every other writer.
    seen = _summary(account, guest_id)
    _carry_out(account, guest_id, seen, _plan(account, guest_id))


@with_write_lock
@transaction.atomic
def _carry_out(account: Player, guest_id: int, seen: dict[str, Any], plan: Plan) -> None:
    both = Player.objects.filter(Q(pk=account.pk) | Q(pk=guest_id, user=None))
    if len(both.select_for_update().order_by("pk")) < 2:
        return  # already adopted, or pruned
    if _summary(account, guest_id) != seen:
        plan = _plan(account, guest_id)
    theirs = Attempt.objects.filter(player=guest_id)
    puzzles = set(theirs.values_list("puzzle", flat=True))
    for changes, ids in plan:
        if changes is None:
            Attempt.objects.filter(pk__in=ids).only("pk").delete()
        else:
            Attempt.objects.filter(pk__in=ids).update(**changes)
    theirs.filter(status=Attempt.Status.FINISHED).update(player=account, timeline=None)
    theirs.update(player=account)
    Puzzle.objects.filter(setter=guest_id).update(setter=account)
    attempts_adopted.send(Attempt, player=account, guest_id=guest_id, puzzles=puzzles)
    Player.objects.filter(pk=guest_id).delete()


def _of_both(account: Player, guest_id: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(player__in=[account.pk, guest_id])


def _summary(account: Player, guest_id: int) -> dict[str, Any]:
    """It changes with any play."""
    return _of_both(account, guest_id).aggregate(
        Count("pk"), Count("finished_at"), Sum("stroke_count"), Sum("hints"), Max("heard_at")
    )


def _plan(account: Player, guest_id: int) -> Plan:
    theirs = Attempt.objects.filter(player=guest_id)
    shared = theirs.filter(Q(puzzle__in=account.attempts.values("puzzle")) | Q(puzzle__setter=account))
    met = _of_both(account, guest_id).filter(puzzle__in=shared.values("puzzle"))
    met = met.exclude(status=Attempt.Status.DROPPED).defer("packed_log", "hint")
    by_puzzle = defaultdict(list)
    for attempt in met.order_by("finished_at", "pk"):
        by_puzzle[attempt.puzzle_id].append(attempt)
    written = _notes_on(met.filter(status=Attempt.Status.OPEN))

    steps: dict[str, tuple[dict[str, Any] | None, list[int]]] = {}
    for puzzle in Puzzle.objects.filter(pk__in=shared.values("puzzle")):
        both = by_puzzle[puzzle.pk]
        before = [{name: getattr(attempt, name) for name in MERGED} for attempt in both]
        kept = _merge(account, puzzle, both, written)
        for attempt, old in zip(both, before, strict=True):
            changes = {name: getattr(attempt, name) for name in MERGED if getattr(attempt, name) != old[name]}
            if (step := changes if attempt in kept else None) != {}:
                steps.setdefault(repr(step), (step, []))[1].append(attempt.pk)
    return list(steps.values())


def _notes_on(unfinished: QuerySet[Attempt]) -> dict[int, Notes]:
    strokes = Stroke.objects.filter(attempt__in=unfinished.values("pk"), changes__has_key="notes")
    changes = defaultdict(list)
    for stroke in strokes.iterator():
        changes[stroke.attempt_id].append(stroke.notes)
    return {pk: notes.after(each) for pk, each in changes.items()}


def _merge(account: Player, puzzle: Puzzle, both: list[Attempt], written: dict[int, Notes]) -> list[Attempt]:
    """Make one history of both sides' attempts at a puzzle, and return those to keep."""
    own = [attempt for attempt in both if attempt.player_id == account.pk]
    brought = [attempt for attempt in both if attempt.player_id != account.pk]
    kept = [attempt for attempt in own + brought if not attempt.is_untouched] or (own + brought)[:1]
    own_grid, guests_grid = (next((each for each in side if each.is_open), None) for side in (own, brought))
    finishes = [attempt for attempt in brought if not attempt.is_open]
    scores = [attempt.score for attempt in own if not attempt.is_open]
    has_solved = bool(scores)

    if own_grid and finishes and not has_solved:
        _join_clocks(finishes[0], own_grid)
        # It has become a replay, and the puzzle opens with the result.
        assert finishes[-1].finished_at
        own_grid.is_first = False
        own_grid.played_at = min(own_grid.played_at, finishes[-1].finished_at - timedelta(milliseconds=1))
    for attempt in finishes:
        attempt.puzzle, attempt.player = puzzle, account
        _score_again(attempt, own, scores)
        scores.append(attempt.score)
    if guests_grid and has_solved:
        guests_grid.status = Attempt.Status.DROPPED
    elif guests_grid and own_grid:
        _choose_grid(own_grid, guests_grid, written)
    return kept


def _join_clocks(attempt: Attempt, other: Attempt) -> None:
    """Give an attempt the time for which either it or an unfinished other was showing, up to its finish."""
    ours, theirs = attempts.clock_of(attempt), attempts.clock_of(other)
    looked_ms = ours.looked_ms
    if attempt.stroke_count:
        looked_ms += theirs.looked_ms if other.stroke_count else theirs.ms
    if attempt.finished_at:
        if other.opened_at >= attempt.finished_at:
            return
        theirs = theirs.cut(attempts.in_ms(attempt.finished_at))
    attempts.set_clock(attempt, ours.join(theirs, looked_ms, is_stopped=not attempt.is_open))


def _has_marks(marks: str) -> bool:
    return bool(marks.strip(GREY))


def _choose_grid(own: Attempt, guests: Attempt, written: dict[int, Notes]) -> None:
    """The account's goes on, unless the guest has done more than look and it has no mark."""
    is_empty = own.is_untouched or (_has_marks(guests.marks) and not _has_marks(own.marks))
    going_on, dropped = (guests, own) if is_empty and not guests.is_untouched else (own, guests)
    _join_clocks(going_on, dropped)
    # The account has paid for its hints. A guest's count once they may have gone into marks.
    if dropped is own or dropped.stroke_count:
        going_on.hints = max(own.hints, guests.hints)
    # Over any marks that an earlier sign-in offered, and the player has not answered.
    grids = filter(None, (dropped.marks, dropped.other_grid, going_on.other_grid))
    other = "".join(next((mark for mark in cell if mark != GREY), GREY) for cell in zip(*grids, strict=True))
    noted = (going_on.other_notes or {}) | (dropped.other_notes or {}) | written.get(dropped.pk, {})
    has_new_notes = not noted.items() <= written.get(going_on.pk, {}).items()
    is_offered = has_new_notes or (_has_marks(other) and other != going_on.marks)
    going_on.other_grid, going_on.other_notes = (other, noted or None) if is_offered else ("", None)
    going_on.gave_up |= dropped.gave_up
    dropped.status = Attempt.Status.DROPPED


def _score_again(attempt: Attempt, own: list[Attempt], scores: list[int | None]) -> None:
    """A guest's finish adds what it has above the account's best, whichever came first."""
    finished = attempt.finished_at
    assert finished is not None
    if policy.is_by_setter(attempt):
        attempt.score, attempt.month_points, attempt.month, attempt.is_first_solve = None, 0, None, False
        return
    if any(a.opened_at <= finished and (a.finished_at or a.hints or a.gave_up) for a in own):
        attempt.is_first = False
    if attempt.score is None:
        attempt.is_first_solve &= not scores
        return
    attempt.score = min(attempt.score, scoring.score_of(attempt).score)
    scoring.set_month_points(attempt, scores)
