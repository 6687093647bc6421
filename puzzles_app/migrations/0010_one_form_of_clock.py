from typing import Any

from django.db import migrations
from django.db.models import Q

SHORTEST_PAUSE_MS = 3001


def convert_clocks(apps: Any, schema_editor: Any) -> None:
    """Version 1.0 kept no spans, and kept silences apart from other breaks."""
    attempts = apps.get_model("puzzles_app", "Attempt").objects
    needs_spans = Q(timeline__isnull=True) & (Q(status="open") | Q(player__user=None))
    for pk, heard_at, running in list(attempts.filter(needs_spans).values_list("pk", "heard_at", "running")):
        heard = int(heard_at.timestamp() * 1000)
        windows = {"": heard} if running else {}
        attempts.filter(pk=pk).update(
            timeline={"shown": [[heard, heard]], "windows": windows, "paused_at": None, "looked_ms": 0}
        )
    for pk, away_ms, silences in list(attempts.exclude(silences=[]).values_list("pk", "away_ms", "silences")):
        if any(silences):
            attempts.filter(pk=pk).update(away_ms=max(SHORTEST_PAUSE_MS, away_ms + sum(silences)))
    if schema_editor.connection.vendor == "postgresql":
        # A table with checks still to run cannot be altered.
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [("puzzles_app", "0009_plain_names")]

    operations = [
        migrations.RunPython(convert_clocks),
        migrations.RemoveField(model_name="attempt", name="running"),
        migrations.RemoveField(model_name="attempt", name="silences"),
    ]
