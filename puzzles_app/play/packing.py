"""Replaces a finished attempt's Stroke rows by its packed log."""

import time
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from ..models import Attempt, Stroke, packed_logs
from ..signals import upkeep_due
from ..web.database import with_write_lock

# Few enough that no save waits long for SQLite's one write lock.
STROKES_AT_ONCE = 3000
ATTEMPTS_AT_ONCE = 50
# Upkeep shares its process with publishing.
SECONDS_A_ROUND = 60


def _packed(attempt_id: int, appended: Sequence[Stroke] = ()) -> bytes:
    stored = Stroke.objects.filter(attempt=attempt_id).values_list("kind", "changes", "at")
    return packed_logs.pack([*stored, *((stroke.kind, stroke.changes, stroke.at) for stroke in appended)])


def pack(attempt: Attempt, appended: Sequence[Stroke]) -> None:
    """With strokes that have no rows yet. The caller saves the attempt, in the same transaction."""
    attempt.packed_log = _packed(attempt.pk, appended)
    Stroke.objects.filter(attempt=attempt.pk).delete()


@receiver(upkeep_due)
def pack_older_logs(**kwargs: Any) -> None:
    """Attempts that were finished before logs were packed, or that a sign-in dropped."""
    deadline = time.monotonic() + SECONDS_A_ROUND
    waiting = Attempt.objects.filter(packed_log=None, stroke_count__gt=0).exclude(status=Attempt.Status.OPEN)
    done = 0
    while time.monotonic() < deadline:
        logs, strokes = {}, 0
        batch = waiting.filter(pk__gt=done).order_by("pk")[:ATTEMPTS_AT_ONCE]
        for pk, count in batch.values_list("pk", "stroke_count"):
            logs[pk] = _packed(pk)
            strokes += count
            if strokes >= STROKES_AT_ONCE:
                break
        if not logs:
            return
        _store(logs)
        done = max(logs)


@with_write_lock
@transaction.atomic
def _store(logs: dict[int, bytes]) -> None:
    for pk, packed in logs.items():
        # Another server may have packed it, and deleted its rows, before they were read here.
        Attempt.objects.filter(pk=pk, packed_log=None).update(packed_log=packed)
    Stroke.objects.filter(attempt__in=logs).delete()
