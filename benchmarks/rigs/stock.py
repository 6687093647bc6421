"""Ready-made puzzles, so that a server starts as one that has been running: with its publisher idle.

`python -m benchmarks.rigs.stock N` fills the database that the environment names, adds N accounts, and prints
their session keys.
"""

import json
import os
import sys
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import django

from puzzles_app.engine.grid import Grid, shading
from puzzles_app.engine.levels import DAILY_LEVELS
from puzzles_app.engine.variations import CLASSIC

PASSWORD = "a long enough password"
DAYS_BACK = 30
# A stand-in, so that the site does not grade these puzzles while it is measured.
WORK = 60


@cache
def generated(level: str) -> list[dict[str, Any]]:
    """Puzzles that the generator made earlier, as JSON with `level` and `rung`."""
    lines = (Path(__file__).parents[2] / "tests/puzzles.jsonl").read_text().splitlines()
    return [puzzle for puzzle in map(json.loads, lines) if puzzle["level"] == level]


def puzzle(level: str, day: date) -> tuple[Grid, frozenset[int], str]:
    """The grid, wall and rung that a stocked site has on a day."""
    made = generated(level)[day.toordinal() % len(generated(level))]
    return Grid.from_rows(made["grid"]), shading(made["solution"]), made["rung"]


def fill(accounts: int) -> list[str]:
    from django.contrib.auth import get_user_model
    from django.contrib.auth.hashers import make_password
    from django.core.management import call_command
    from django.db import transaction
    from django.test import Client

    from puzzles_app import days
    from puzzles_app.models import Puzzle
    from puzzles_app.publishing import practice_stock, queue, stock, weekly_round, weeks
    from puzzles_app.sets import example

    def store(level: str, day: date, **fields: Any) -> None:
        grid, wall, rung = puzzle(level, day)
        Puzzle.of(grid, wall, level=level, rung=rung, work=WORK, **fields).save()

    call_command("migrate", verbosity=0, skip_checks=True)
    sessions = []
    with transaction.atomic():
        # Tomorrow's last day too, in case the run crosses midnight.
        beyond = days.today() + timedelta(queue.DAYS_AHEAD + 1)
        for back, level in product(range(queue.DAYS_AHEAD + 2 + DAYS_BACK), DAILY_LEVELS):
            day = beyond - timedelta(back)
            store(level, day, date=day)
        for level, size in stock.SIZE.items():
            for number in range(size):
                slug, day = f"stock-{level}-{number}", beyond + timedelta(number)
                store(level, day, kind=Puzzle.Kind.STOCK, slug=slug, key_rows=[0, 1, 2, 3])
        # The rest are stand-ins: classic grids, whatever their rules and size should be.
        for sort in practice_stock.OFFERED:
            grid, wall, rung = puzzle("tough" if sort.level == "expert" else sort.level, beyond)
            ending = f"-{sort.size}" if sort.size else "" if sort.rules == CLASSIC else f"-{sort.rules.code}"
            for number in range(practice_stock.IN_STOCK):
                fields = {
                    "level": sort.level,
                    "size": str(sort.size or ""),
                    "rung": rung,
                    "work": WORK,
                    "slug": f"practice-{sort.level}-{number}{ending}",
                }
                Puzzle.of(replace(grid, rules=sort.rules), wall, kind=Puzzle.Kind.PRACTICE, **fields).save()
        for special, week in weeks.due():
            Puzzle.of(*puzzle("hard", week)[:2], special=special, week=week, rung="hard", work=WORK).save()
        for saturday in weekly_round.due():
            # A grid that nothing else has, as help with it is shut at weekends.
            weekly_round.store(
                saturday, [Puzzle.of(example.GRID, shading(example.STAGES[-1].split()), rung="easy")]
            )
        password = make_password(PASSWORD) if accounts else ""
        for number in range(accounts):
            client = Client()
            client.force_login(get_user_model().objects.create(username=f"player{number}", password=password))
            sessions.append(client.cookies["tapa_session"].value)
    return sessions


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tapa_site.settings")
    django.setup()
    print(*fill(int(sys.argv[1])))
