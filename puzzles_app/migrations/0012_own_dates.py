from typing import Any

from django.db import migrations, models
from django.db.models.functions import TruncDate
from django.utils import timezone


def date_attempts(apps: Any, schema_editor: Any) -> None:
    """Until now, everyone had the site's day."""
    zone = timezone.get_default_timezone()
    attempts = apps.get_model("puzzles_app", "Attempt").objects.exclude(begun_at=None, finished_at=None)
    attempts.update(
        begun_on=TruncDate("begun_at", tzinfo=zone), finished_on=TruncDate("finished_at", tzinfo=zone)
    )


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles_app", "0011_titles_as_ideas"),
    ]

    operations = [
        *(
            migrations.AddField(
                model_name="attempt",
                name=name,
                field=models.DateField(
                    blank=True, help_text="The player's own date at that moment.", null=True
                ),
            )
            for name in ("begun_on", "finished_on")
        ),
        migrations.RunPython(date_attempts, migrations.RunPython.noop),
    ]
