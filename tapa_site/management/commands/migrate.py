from argparse import ArgumentParser
from typing import Any

from django.core.management.commands import migrate

from puzzles_app.web import database
from tapa_site.backups import automatic
from tapa_site.management.failures import in_one_line
from tapa_site.serving import versions


class Command(migrate.Command):
    help = "Back the database up, and bring its tables up to date. `tapa serve` does this by itself."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)  # type: ignore[arg-type]
        parser.add_argument("--no-backup", action="store_true", help="if you have taken one elsewhere")

    def handle(self, *args: Any, no_backup: bool, **options: Any) -> None:
        versions.refuse_later_data()
        only_looks = options["plan"] or options["check_unapplied"]
        if not (no_backup or only_looks) and versions.applied() and not database.is_migrated():
            with in_one_line():
                automatic.before_upgrade()
        super().handle(*args, **options)
