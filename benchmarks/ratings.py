"""How well the ratings find the speeds of simulated players, from attempts stored in a scratch SQLite.

python -m benchmarks.ratings [--players N] [--days N] [--seed N]
"""

import argparse
import os
import tempfile
from datetime import datetime, timedelta

import django
import time_machine
from django.core.management import call_command
from django.utils import timezone

from puzzles_app.engine.levels import DAILY_LEVELS

from .rigs import stock
from .rigs.report import Report
from .rigs.simulated_players import Population


def play_a_day(population: Population, now: datetime) -> None:
    from puzzles_app.models import Attempt, Puzzle

    for level, times in zip(DAILY_LEVELS, population.day(), strict=True):
        grid, wall, rung = stock.puzzle(level, now.date())
        puzzle = Puzzle.of(grid, wall, date=now.date(), level=level, rung=rung, key_rows=None)
        puzzle.save()
        shared = {"puzzle": puzzle, "marks": "." * grid.size, "score": 1, "month": now.date().replace(day=1)}
        shared |= {
            "status": "finished",
            "is_first": True,
            "is_first_solve": True,
            "begun_at": now,
            "begun_on": now.date(),
            "finished_at": now,
            "finished_on": now.date(),
        }
        Attempt.objects.bulk_create(
            Attempt(player_id=player + 1, ms=1000 * seconds, **shared) for player, seconds in times.items()
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--days", type=int, default=14)
    parser.add_argument("--seed", type=int, default=1)
    asked, report = parser.parse_args(), Report()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="tapa_site.settings", TAPA_DATA_DIR=folder, TAPA_TIME_ZONE="UTC"
        )
        django.setup()
        from leaderboard.models import Rating
        from leaderboard.ratings import update
        from puzzles_app.models import Player
        from tapa_site.accounts.models import User

        call_command("migrate", verbosity=0)
        for number in range(1, asked.players + 1):
            Player.objects.create(pk=number, user=User.objects.create(username=f"player{number}"))
        population = Population(asked.players, asked.seed)
        with time_machine.travel(timezone.now().replace(hour=12)) as clock:
            for day in range(1, asked.days + 1):
                play_a_day(population, timezone.now())
                clock.shift(timedelta(days=1))
                update.catch_up()
                if day % 7 and day < asked.days:
                    continue
                listed = Rating.objects.filter(is_listed=True)
                report.heading(f"Rank correlation of rating and speed after {day} days")
                for group, value in population.correlations(
                    {row.player_id - 1: row.value for row in listed}
                ).items():
                    if day >= 14:
                        report.check(group.capitalize(), f"{value:.3f}", "> 0.9", value > 0.9)
                    else:
                        report.figure(group.capitalize(), f"{value:.3f}")
                report.figure("Still provisional", sum(row.is_provisional for row in listed))
    report.end()


if __name__ == "__main__":
    main()
