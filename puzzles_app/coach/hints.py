"""Hints for an attempt: a wrong mark first, otherwise the engine's next step.

A hint is charged only if it tells the colour of a cell that no earlier hint of the attempt has told.
Easy dots are free, and come with the step that they lead to.
"""

from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from ..engine import hints
from ..engine.levels import Level
from ..engine.logic import OutOfTime
from ..models import BLACK, GREY, WHITE, Attempt, GivenHint, Player, Puzzle, Stroke
from ..play import attempts, policy
from ..play.stored_hints import (
    MISTAKE,
    Stored,
    dots_of,
    has_only_dots_left,
    is_mistake,
    standing_hint,
    still_of_use,
    told,
)
from ..web import limits, storage
from ..web.refusals import Refusal
from . import history
from .history import MarksAt
from .thinking import think

Told = set[tuple[int, str]]


def give(
    player: Player | None, attempt_id: int, base: int, requester: limits.Requester
) -> tuple[Attempt, list[Stroke]]:
    """Put a hint on the attempt and count it if it is new. Returns the attempt, and its log from `base`."""
    asked = attempts.fetch(player, attempt_id)
    who = asked.player
    known = attempts.log_from(asked, base)
    if not asked.is_open:
        raise _no_hint(_("You have finished this puzzle."))
    standing = standing_hint(asked)
    # A mistake is worked out anew, as the way back to correct marks may have changed.
    if standing and not is_mistake(standing) and not (standing["moved_on"] or standing["only_dots_left"]):
        return asked, known
    limits.HINTS.spend(who.pk)
    earlier = _given_before(asked)
    paid = {pair for hint in earlier for pair in (told(hint) | dots_of(hint)).items()}
    # The thinking is done before the transaction, which on SQLite holds up every other writer.
    positions = history.positions(asked)
    hint = _choose(asked, positions, earlier, paid, requester) | {"marks": positions[-1].marks}
    hint["with_trial"] = asked.marks if positions[-1].in_trial else None
    with transaction.atomic():
        attempt = attempts.fetch(attempts.lock(who), attempt_id)
        if attempt.stroke_count != asked.stroke_count or not attempt.is_open:
            raise _no_hint(_("The grid has changed. Ask again; this cost nothing."))
        if (attempt.hint, attempt.hints) == (asked.hint, asked.hints):
            attempt.hint = hint
            attempt.played_at = timezone.now()
            attempt.note_begun(attempt.played_at)
            attempts.set_clock(attempt, attempts.clock_of(attempt).advance(attempts.in_ms(attempt.played_at)))
            is_free = hint.get("rung") == Level.EASY and not hint["black"]
            if not is_free and not paid.issuperset(told(hint).items()):
                storage.spend(storage.of_text(str(hint)), who, requester.address)
                attempt.hints += 1
                GivenHint.objects.create(attempt=attempt, hint=hint, ms=attempt.ms)
            attempt.save()
    return attempt, known


def _given_before(attempt: Attempt) -> list[Stored]:
    """With those on a grid of the same puzzle that a sign-in dropped."""
    dropped = Q(attempt__status=Attempt.Status.DROPPED, attempt__puzzle=attempt.puzzle_id)
    given = GivenHint.objects.filter(Q(attempt=attempt) | dropped, attempt__player=attempt.player_id)
    return list(given.values_list("hint", flat=True))


def _no_hint(reason: str) -> Refusal:
    return Refusal(409, "no_hint", reason)


def _choose(
    attempt: Attempt,
    positions: list[MarksAt],
    earlier: list[Stored],
    paid: Told,
    requester: limits.Requester,
) -> Stored:
    puzzle = attempt.puzzle
    if reason := policy.why_no_hints(attempt):
        raise _no_hint(reason)
    marks = positions[-1].marks
    if mistake := _mistake(puzzle, positions, paid):
        return mistake
    # An earlier hint may rest on any of the marks that it was given for.
    sound = [
        hint
        for hint in earlier
        if all(old in (GREY, new) for old, new in zip(hint["marks"], marks, strict=True))
    ]
    if attempt.hint and still_of_use(puzzle.grid, attempt.hint, marks):
        sound.append(attempt.hint)
    for hint in reversed(sound):
        is_open = any(marks[cell] == GREY for cell in told(hint)) and not has_only_dots_left(hint, marks)
        if is_open and not is_mistake(hint):
            return hint
    return _next_step(puzzle, marks, _last_changed(positions), requester).data


def _mistake(puzzle: Puzzle, positions: list[MarksAt], paid: Told) -> Stored | None:
    """A wrong mark, and the last position that had none. One that is paid for, or else the oldest."""
    wall, marks = puzzle.wall, positions[-1].marks
    wrong = history.wrong_cells(marks, wall) if wall else set()
    if not wrong:
        return None
    oldest = wrong & {cell for cell, _colour in paid} or wrong
    for position in reversed(positions):
        if not (older := {cell for cell in oldest if position.marks[cell] == marks[cell]}):
            break
        oldest = older
    rewind = next(
        position.length
        for position in reversed(positions)
        if not position.in_trial and not history.wrong_cells(position.marks, wall)
    )
    return {"code": MISTAKE, "cells": [min(oldest)], "rewind": rewind}


def _last_changed(positions: list[MarksAt]) -> int | None:
    marks = positions[-1].marks
    before = next((position.marks for position in reversed(positions) if position.marks != marks), None)
    return history.changed_cells(before, marks)[-1] if before else None


def _next_step(puzzle: Puzzle, marks: str, near: int | None, requester: limits.Requester) -> hints.Hint:
    """The easiest step from correct marks, or a `Refusal`."""
    grid, wall = puzzle.grid, puzzle.wall or None
    black, white = history.cells_of(marks, BLACK), history.cells_of(marks, WHITE)
    ask = partial(hints.hint_past_dots, grid, black, white, near=near, solution=wall)
    try:
        step = think(ask, requester, is_counted=policy.limits_thinking(puzzle))
    except OutOfTime:
        if wall is None:
            raise _no_hint(_("No step was found in time. This cost nothing.")) from None
        step = hints.reveal(grid, black, white, wall, near=near)
    if step is None:
        raise _no_hint(_("No cell can be decided from these marks. This cost nothing."))
    return step
