from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0005_rated_from_the_first_mark"),
        ("puzzles_app", "0009_plain_names"),
    ]

    operations = [
        migrations.RenameModel(
            old_name="Entry",
            new_name="ChallengeEntry",
        ),
    ]
