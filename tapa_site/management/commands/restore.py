import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from tapa_site.backups import taking
from tapa_site.management.failures import in_one_line


class Command(BaseCommand):
    help = "Put a backup, or another site's tapa.sqlite3, into this site's database. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the file to read, or - for standard input")
        parser.add_argument("--replace", action="store_true", help="even if the database has players")

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        with in_one_line():
            taking.restore(sys.stdin.buffer if file == "-" else Path(file), self.report, replace=replace)
        self.report(f"Restored into {taking.database_name()}.")

    def report(self, line: str) -> None:
        self.stderr.write(line, str)
