from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles_app", "0014_training"),
    ]

    operations = [
        migrations.AddField(
            model_name="puzzle",
            name="size",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="For practice, if not its level's usual one.",
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="technique",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="For practice, one that it was made to need.",
                max_length=40,
            ),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="special",
            field=models.CharField(
                blank=True,
                choices=[
                    ("giant", "Giant"),
                    ("variation", "Variation"),
                    ("expert", "Expert"),
                    ("monthly", "Monthly"),
                ],
                db_default="",
                max_length=9,
            ),
        ),
    ]
