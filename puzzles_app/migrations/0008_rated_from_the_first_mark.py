from typing import Any

from django.db import migrations, models


def undate_the_unmarked(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("puzzles_app", "Attempt").objects
    attempts.filter(finished_at=None, stroke_count=0, hints=0).exclude(begun_at=None).update(begun_at=None)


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
        migrations.RunPython(undate_the_unmarked, migrations.RunPython.noop),
    ]
