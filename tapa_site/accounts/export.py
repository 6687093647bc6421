"""Everything stored about a player, as JSON. It is streamed, since years of strokes make a large file."""

import json
from collections.abc import Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from leaderboard import export as leaderboard_export
from puzzles_app.models import Attempt, Player
from puzzles_app.play import policy
from puzzles_app.sets import export as sets_export
from puzzles_app.studio import belongings
from puzzles_app.training import export as training_export

from .models import User

ACCOUNT_FIELDS = ("username", "email", "has_confirmed_email", "date_joined", "last_login", "on_boards")
ATTEMPT_FIELDS = (
    *("status", "is_first", "opened_at", "begun_at", "played_at", "finished_at", "marks"),
    *("begun_on", "finished_on"),
    *("ms", "paused", "away_ms", "timeline", "reported_ms", "time_known", "hints", "hint"),
    *("other_grid", "other_notes", "gave_up", "on_paper", "score", "month", "is_first_solve"),
)
ATTEMPTS_AT_ONCE = 500
STROKES_AT_ONCE = 10_000


def chunks(user: User | None, player: Player | None) -> Iterator[str]:
    head = {
        "exported_at": timezone.now(),
        "account": user and {name: getattr(user, name) for name in ACCOUNT_FIELDS},
        "last_played_on": player and player.seen_on,
        "settings": player and player.settings,
        **leaderboard_export.of(player),
        **belongings.exported(player),
        **sets_export.of(player),
        "training": training_export.of(player),
    }
    yield _json(head).removesuffix("}") + ', "attempts": ['
    separator = "\n"
    for batch in _batches(player) if player else ():
        if attempts := _attempts(batch):
            yield separator + ",\n".join(map(_json, attempts))
            separator = ",\n"
    yield "\n]}\n"


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder)


def _batches(player: Player) -> Iterator[list[int]]:
    batch: list[int] = []
    strokes = 0
    for pk, stroke_count in player.attempts.order_by("opened_at", "pk").values_list("pk", "stroke_count"):
        batch.append(pk)
        strokes += stroke_count
        if len(batch) == ATTEMPTS_AT_ONCE or strokes >= STROKES_AT_ONCE:
            yield batch
            batch, strokes = [], 0
    yield batch


def _attempts(ids: list[int]) -> list[dict[str, Any]]:
    attempts = (
        Attempt.objects.filter(pk__in=ids).select_related("puzzle").prefetch_related("strokes", "given_hints")
    )
    return [
        {
            "puzzle": {
                "id": attempt.puzzle.slug,
                "date": attempt.puzzle.date,
                "level": attempt.puzzle.level,
                "rules": attempt.puzzle.rules,
                "width": attempt.puzzle.width,
                "height": attempt.puzzle.height,
                "grid": [] if policy.is_secret(attempt.puzzle) else attempt.puzzle.clues.splitlines(),
            },
            **{name: getattr(attempt, name) for name in ATTEMPT_FIELDS},
            "credit": attempt.month_points,
            "silences": [],  # part of the format; `away_ms` holds them
            "hints_given": [{"ms": given.ms, **given.hint} for given in attempt.given_hints.all()],
            "strokes": [stroke.as_json() for stroke in attempt.log()],
        }
        for attempt in attempts.order_by("opened_at", "pk")
    ]
