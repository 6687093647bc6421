import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles_app", "0015_practice_to_order"),
    ]

    operations = [
        migrations.AddField(
            model_name="offer",
            name="undone_for",
            field=models.DateField(
                blank=True, help_text="The day that it had, and has lost again.", null=True
            ),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="is_listed",
            field=models.BooleanField(
                db_default=False, default=False, help_text="It is on its setter's page."
            ),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="language",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="That of mail about a shared puzzle.",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="TakenDown",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=120)),
                (
                    "puzzle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="taken_down",
                        to="puzzles_app.puzzle",
                    ),
                ),
                (
                    "setter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="taken_down",
                        to="puzzles_app.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Closure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "daily",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="closed_links",
                        to="puzzles_app.puzzle",
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="closures",
                        to="puzzles_app.puzzle",
                    ),
                ),
                (
                    "offer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="closed_links",
                        to="puzzles_app.offer",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("link", "offer"), name="closed_once_for_an_offer"),
                    models.UniqueConstraint(fields=("link", "daily"), name="closed_once_for_a_daily"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Like",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="likes",
                        to="puzzles_app.player",
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="likes",
                        to="puzzles_app.puzzle",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "puzzle"), name="one_like_a_puzzle")
                ],
            },
        ),
        migrations.CreateModel(
            name="SavedDraft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(help_text="Chosen by the page.", max_length=16)),
                ("content", models.JSONField(help_text="Empty once it is deleted.", null=True)),
                (
                    "stamp",
                    models.CharField(help_text="Chosen by the page, anew for each change.", max_length=16),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
                ("changed_at", models.DateTimeField(auto_now=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to="puzzles_app.player",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("player", "name"), name="one_draft_a_name")],
            },
        ),
    ]
