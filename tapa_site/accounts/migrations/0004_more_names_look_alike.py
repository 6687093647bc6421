from importlib import import_module
from typing import Any

from django.db import migrations


def give_keys_again(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    users.update(look_key=None, case_key=None)
    import_module(f"{__package__}.0003_names_in_any_script").give_keys(apps, schema_editor)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_names_in_any_script")]
    operations = [migrations.RunPython(give_keys_again, migrations.RunPython.noop)]
