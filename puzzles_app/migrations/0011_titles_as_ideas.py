from typing import Any

from django.db import migrations

IDEAS = {
    "Only even numbers": "even",
    "Only odd numbers": "odd",
    "Only clues of several numbers": "several",
    "No number above 3": "small",
    "Not a single 1": "no-ones",
}


def convert_titles(apps: Any, schema_editor: Any) -> None:
    """Version 1.0 stored a generated puzzle's idea as its title in English."""
    puzzles = apps.get_model("puzzles_app", "Puzzle").objects
    generated = puzzles.filter(idea="", author="", setter=None).exclude(kind="pasted")
    for title, code in IDEAS.items():
        generated.filter(theme=title).update(idea=code, theme="")


class Migration(migrations.Migration):
    dependencies = [("puzzles_app", "0010_one_form_of_clock")]

    operations = [migrations.RunPython(convert_titles)]
