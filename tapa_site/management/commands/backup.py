import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tapa_site.backups import taking
from tapa_site.management.failures import in_one_line


class Command(BaseCommand):
    help = "Write all of the site's data to one file. The site can go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the file to write, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if file == "-" and sys.stdout.isatty():
            raise CommandError("A backup is no use on a terminal. Redirect it to a file.")
        with in_one_line():
            taking.take(sys.stdout.buffer if file == "-" else Path(file), self.report)
        self.report(f"Backed up {taking.database_name()}.")

    def report(self, line: str) -> None:
        self.stderr.write(line, str)
