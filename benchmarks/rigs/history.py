"""Adds past play to a stocked site. It uses only released names, so any version's Python can run it.

history.py solves N     a guest and the account player0 have both solved N puzzles; prints the guest's session
history.py strokes N    guests have N strokes in unfinished attempts, which are not packed
"""

import io
import os
import sys
from datetime import timedelta
from typing import Any

import django
from django.db import transaction

STROKES_AN_ATTEMPT = 60


def solves(count: int) -> None:
    from django.contrib.auth import get_user_model
    from django.contrib.sessions.backends.db import SessionStore
    from django.core.management import call_command
    from django.utils import timezone

    from puzzles_app.models import Attempt, Player, Puzzle

    models = list(Puzzle.objects.exclude(date=None).order_by("date")[:5])
    account = Player.objects.create(user=get_user_model().objects.get(username="player0"))
    guest = Player.objects.create()
    attempts = []
    for number in range(count):
        model: Any = models[number % 5]
        day = model.date - timedelta(1 + number // 5)
        puzzle = Puzzle.of(model.grid, model.wall, date=day, level=model.level, rung=model.rung, key_rows=[])
        puzzle.save()
        for player, score in ((account, 100), (guest, 110)):
            at = timezone.now() - timedelta(number // 5, score)
            attempts.append(
                Attempt(
                    **{"player": player, "puzzle": puzzle, "marks": model.solution.replace("\n", "")},
                    **{"status": "finished", "is_first": True, "is_first_solve": True, "ms": 90_000},
                    **{"opened_at": at, "finished_at": at, "month": at.date().replace(day=1)},
                    finished_on=at.date(),
                    **{"score": score, "month_points": score},
                )
            )
    Attempt.objects.bulk_create(attempts)
    call_command("totals", rebuild=True, skip_checks=True, stdout=io.StringIO())
    session = SessionStore()
    session["guest"] = guest.pk
    session.create()
    print(session.session_key)


def strokes(count: int) -> None:
    from django.db import connection

    from puzzles_app.models import Attempt, Player, Puzzle

    puzzles = list(Puzzle.objects.exclude(date=None)[:100])
    players = Player.objects.bulk_create(Player() for _ in range(-(-count // (100 * STROKES_AN_ATTEMPT))))
    Attempt.objects.bulk_create(
        Attempt(player=player, puzzle=puzzle, is_first=True, marks="." * 64, stroke_count=STROKES_AN_ATTEMPT)
        for player in players
        for puzzle in puzzles
    )
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET session_replication_role = replica")  # no checks of foreign keys
        cursor.execute(
            "WITH RECURSIVE place (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM place WHERE n + 1 < %s)"
            " INSERT INTO puzzles_app_stroke (attempt_id, number, uid, kind, changes, at)"
            """ SELECT id, n, 'k3f9x2' || n, 'mark', '{"black": [12]}', n * 1900"""
            " FROM puzzles_app_attempt, place WHERE player_id >= %s ORDER BY id, n",
            [STROKES_AN_ATTEMPT, players[0].pk],
        )


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tapa_site.settings")
    django.setup()
    with transaction.atomic():
        {"solves": solves, "strokes": strokes}[sys.argv[1]](int(sys.argv[2]))
