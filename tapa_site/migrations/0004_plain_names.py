from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("tapa_site", "0003_sessions_name_allauths_backend"),
    ]

    operations = [
        migrations.RenameModel(
            old_name="LivedDay",
            new_name="UptimeDay",
        ),
    ]
