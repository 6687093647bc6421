"""The links that an offer has closed stay closed. The upkeep adds their near copies."""

from typing import Any

from django.db import migrations


def close_links(apps: Any, schema_editor: Any) -> None:
    offers, puzzles, closures = (
        apps.get_model("puzzles_app", name).objects.using(schema_editor.connection.alias)
        for name in ("Offer", "Puzzle", "Closure")
    )
    for offer in offers.filter(declined=False):
        for link in puzzles.filter(kind="pasted", setter=offer.setter_id, fingerprint=offer.fingerprint):
            closures.create(link=link, offer=offer)


class Migration(migrations.Migration):
    dependencies = [("puzzles_app", "0016_studio")]
    operations = [migrations.RunPython(close_links, migrations.RunPython.noop)]
