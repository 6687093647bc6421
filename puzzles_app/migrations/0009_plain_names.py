from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        # Its earlier migrations read the old names.
        ("leaderboard", "0005_rated_from_the_first_mark"),
        ("puzzles_app", "0008_rated_from_the_first_mark"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="attempt",
            name="only_finished_attempts_score",
        ),
        migrations.RenameField(
            model_name="attempt",
            old_name="credit",
            new_name="month_points",
        ),
        migrations.RenameField(
            model_name="attempt",
            old_name="offered_marks",
            new_name="other_grid",
        ),
        migrations.RenameField(
            model_name="puzzle",
            old_name="credit",
            new_name="author",
        ),
        migrations.AlterField(
            model_name="attempt",
            name="month",
            field=models.DateField(
                blank=True, help_text="The first day of the month that it counts for.", null=True
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("finished_at__isnull", False), ("status", "finished")),
                    models.Q(
                        models.Q(("status", "finished"), _negated=True),
                        ("finished_at__isnull", True),
                        ("month_points", 0),
                        ("score__isnull", True),
                    ),
                    _connector="OR",
                ),
                name="only_finished_attempts_score",
            ),
        ),
    ]
