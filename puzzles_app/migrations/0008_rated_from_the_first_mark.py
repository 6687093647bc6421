from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.db.models import F
from django.utils import timezone

from puzzles_app.models import packed_logs

# Until now, an attempt counted as begun once its grid had been showing for this long.
LOOK_MS = 20_000
GRACE = timedelta(days=2)


def first_move_ms(attempt: Any) -> int:
    if attempt.packed_log is None:
        strokes = list(attempt.strokes.values_list("at", flat=True))
    else:
        strokes = [at for _, _, at in packed_logs.unpack(bytes(attempt.packed_log))]
    return int(min([*strokes, *attempt.given_hints.values_list("ms", flat=True)], default=0))


def undate_looks(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("puzzles_app", "Attempt").objects
    attempts.filter(finished_at=None, stroke_count=0, hints=0).exclude(begun_at=None).update(begun_at=None)
    # Begun by a look, and played after the days of grace. The day of its first mark is not on record.
    resumed = attempts.filter(
        is_first=True, puzzle__date__isnull=False, begun_at__date__lt=F("played_at__date")
    )
    for pk, day, played_at in list(resumed.values_list("pk", "puzzle__date", "played_at")):
        if timezone.localdate(played_at) > day + GRACE and first_move_ms(attempts.get(pk=pk)) > LOOK_MS:
            attempts.filter(pk=pk).update(begun_at=played_at)


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles_app", "0007_offers"),
    ]

    operations = [
        migrations.AlterField(
            model_name="attempt",
            name="begun_at",
            field=models.DateTimeField(blank=True, help_text="The first mark or hint.", null=True),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="timeline",
            field=models.JSONField(
                blank=True,
                help_text="When it was showing. Kept until the finish, or a guest's sign-in.",
                null=True,
            ),
        ),
        migrations.RunPython(undate_looks, migrations.RunPython.noop),
    ]
