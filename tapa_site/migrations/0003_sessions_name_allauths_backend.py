"""A session names the backend that signed its user in, and Django ends one that names any other."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core import signing
from django.db import migrations

SALT = "django.contrib.sessions.SessionStore"


def rename_backend(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    sessions = apps.get_model("sessions", "Session").objects.using(database)
    # A backup that is being restored brings its own key.
    stored = apps.get_model("tapa_site", "SigningKey").objects.using(database).values_list("value", flat=True)
    keys = {settings.SECRET_KEY, *stored}
    changed = []
    for session in sessions.iterator():
        for key in keys:
            with suppress(signing.BadSignature):
                data = signing.loads(session.session_data, key=key, salt=SALT)
                if "_auth_user_backend" in data:
                    data["_auth_user_backend"] = "allauth.account.auth_backends.AuthenticationBackend"
                    session.session_data = signing.dumps(data, key=key, salt=SALT, compress=True)
                    changed.append(session)
    sessions.bulk_update(changed, ["session_data"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("tapa_site", "0002_lived_days"), ("sessions", "0001_initial")]
    operations = [migrations.RunPython(rename_backend)]
