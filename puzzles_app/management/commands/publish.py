import os
import sys
import time
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from puzzles_app.engine.generator.sorts import Sort
from puzzles_app.publishing import generating, queue, weekly_round, weeks, worker
from puzzles_app.web import database


class Command(BaseCommand):
    help = (
        "Store the puzzles of the last 30 days and the next 7, the specials and the weekly round."
        " Safe to run twice, or twice at once."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--watch", action="store_true", help="keep doing so, as `tapa serve` does by itself"
        )
        # Told by the server, which may have died by the time that this process could ask.
        parser.add_argument("--parent", type=int, default=os.getppid(), help=SUPPRESS)

    def handle(self, *args: Any, watch: bool, parent: int, **options: Any) -> None:
        try:
            if watch:
                worker.watch(parent)
            else:
                self.publish()
        except KeyboardInterrupt:
            sys.exit(130)

    def publish(self) -> None:
        if not database.is_migrated():
            raise CommandError("The database is not set up. Run `tapa migrate` first.")
        made = 0
        while wanted := [slot for slot in queue.due() if not generating.is_failing(Sort(slot.level))]:
            if slot := queue.make_first([*queue.awaited(), *wanted]):
                made += 1
                self.stderr.write(f"{slot.date} {slot.level.label}: stored, {len(queue.due())} to go", str)
            else:
                time.sleep(0.5)  # another process is making the last ones
        while special := weeks.make_next(queue.make_awaited):
            made += 1
            self.stderr.write(f"{special.week} {special.title}: stored", str)
        while saturday := weekly_round.make_next(queue.make_awaited):
            made += len(weekly_round.SORTS)
            self.stderr.write(f"{saturday} Weekly round: stored", str)
        self.stdout.write(f"Stored {made} new puzzles. The next {queue.days_ahead()} days are ready.")
        if missing := len(queue.due()) + len(weeks.due()) + len(weekly_round.due()) * len(weekly_round.SORTS):
            raise CommandError(f"The generator failed, and {missing} puzzles are missing. The log says why.")
