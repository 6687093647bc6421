"""A save's three statements, in SQL. Building them in the ORM makes a save 40 to 50% dearer."""

import json
from collections.abc import Sequence
from typing import Any

from django.db import connection

from ..models import Attempt, Player, Stroke


def fetch_and_lock(owner: Player, attempt_id: int) -> Attempt | None:
    whose = "p.user_id = %s" if owner.user_id else "p.user_id IS NULL AND p.id = %s"
    # The player's row is locked first. The attempt's is locked so that it is read again after any wait.
    locking = "FOR UPDATE OF p, a" if connection.features.has_select_for_update else ""
    found = Attempt.objects.raw(
        "SELECT a.* FROM puzzles_app_attempt a JOIN puzzles_app_player p ON p.id = a.player_id"
        f" WHERE a.id = %s AND a.status <> 'dropped' AND {whose} {locking}",
        [attempt_id, owner.user_id or owner.pk],
    )
    return next(iter(found), None)


def store(attempt: Attempt, changed: Sequence[str], strokes: Sequence[Stroke]) -> None:
    """The attempt's changed fields, and its new strokes."""
    fields: list[Any] = [Attempt._meta.get_field(name) for name in changed]
    rows = [(attempt.pk, new.number, new.uid, new.kind, json.dumps(new.changes), new.at) for new in strokes]
    with connection.cursor() as cursor:
        values = [field.get_db_prep_save(field.value_from_object(attempt), cursor.db) for field in fields]
        columns = ", ".join(f"{field.column} = %s" for field in fields)
        cursor.execute(f"UPDATE puzzles_app_attempt SET {columns} WHERE id = %s", [*values, attempt.pk])
        if rows:
            cursor.execute(
                "INSERT INTO puzzles_app_stroke (attempt_id, number, uid, kind, changes, at)"
                f" VALUES {', '.join(['(%s, %s, %s, %s, %s, %s)'] * len(rows))}",
                [value for row in rows for value in row],
            )
