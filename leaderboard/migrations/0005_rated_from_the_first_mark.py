from typing import Any

from django.db import migrations, models


def rate_again(apps: Any, schema_editor: Any) -> None:
    """With no progress on record, the next upkeep rates every day anew."""
    apps.get_model("leaderboard", "RatingProgress").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0004_days_of_player"),
    ]

    operations = [
        migrations.AlterField(
            model_name="rating",
            name="provisional_from",
            field=models.DateField(
                help_text="The day from which too few of its puzzles are recent, without more play."
            ),
        ),
        migrations.RunPython(rate_again, migrations.RunPython.noop),
    ]
