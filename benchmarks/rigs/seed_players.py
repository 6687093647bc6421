"""A year of play by any number of accounts, written straight into the database. Django must be set up."""

import math
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper

from leaderboard.boards import bands
from leaderboard.clubs import members
from leaderboard.models import ALL_TIME, Club, Leaderboard, Membership, RatingProgress, Total
from puzzles_app import days
from puzzles_app.engine.levels import DAILY_LEVELS, Level
from puzzles_app.models import GREY, Puzzle
from puzzles_app.play import pace, scoring

from . import stock

DAYS = 365
PUZZLES = DAYS * len(DAILY_LEVELS)
# Player 1 has solved this many, and so has the longest history to read.
MOST_SOLVED = 1750
# Each attempt takes its luck from one of so many rows. It is a prime, and above MOST_SOLVED.
DRAWS = 10_007

# What the two databases spell differently. `at` is in seconds since 1970.
DIALECTS = {
    "postgresql": {
        "at": "to_timestamp(at)",
        "month": "date_trunc('month', to_timestamp(at))",
        "later": "day + 54",
    },
    "sqlite": {
        "at": "datetime(at, 'unixepoch')",
        "month": "date(at, 'unixepoch', 'start of month')",
        "later": "date(day, '+54 days')",
    },
}

PLAYERS = """
INSERT INTO accounts_user
    (id, username, password, email, first_name, last_name, is_superuser, is_staff, is_active, on_boards,
     date_joined)
SELECT player, 'player' || player, '', '', '', '', false, false, true, true, current_timestamp FROM players;
INSERT INTO puzzles_app_player (id, user_id, seen_on) SELECT id, id, current_date FROM accounts_user
"""

# Stored in order of finishing, as on a real site, so that one player's attempts lie far apart.
ATTEMPTS = f"""
CREATE TEMPORARY TABLE played AS
SELECT player, place, hints, ms, {{at}} AS moment, {{month}} AS month,
    round(CASE hints WHEN 0 THEN base + 0.5 * base * par / (par + ms / 1000) ELSE 0.9 * base END) AS score
FROM (
    SELECT player, place, base, par, luck.hints, CAST(par * pace * 1000 * luck.factor AS integer) AS ms,
        midnight + CAST(luck.delay * span AS integer) AS at
    FROM players CROSS JOIN draws nth CROSS JOIN puzzles CROSS JOIN draws luck
    WHERE nth.number < solved AND place = (start + nth.number * step) % {PUZZLES}
        AND luck.number = (player * 7919 + nth.number) % {DRAWS}
) drawn ORDER BY at;
INSERT INTO puzzles_app_attempt
    (player_id, puzzle_id, status, is_first, is_first_solve, opened_at, played_at, saves_since, heard_at,
     begun_at, finished_at, begun_on, finished_on, month, marks, stroke_count, saves, ms, paused, away_ms,
     hints, on_paper, score, month_points)
SELECT player, (SELECT puzzle FROM puzzles WHERE place = played.place), 'finished', true, true,
    moment, moment, moment, moment, moment, moment, moment::date, moment::date, month,
    (SELECT marks FROM puzzles WHERE place = played.place), 0, 0, ms, ms % 9 = 0, 0, hints,
    false, score, score
FROM played
"""

BOARDS = f"""
CREATE TEMPORARY TABLE parts AS
SELECT player_id, month, level, sum(score) AS points, count(*) AS solved
FROM puzzles_app_attempt JOIN puzzles_app_puzzle puzzle ON puzzle.id = puzzle_id GROUP BY 1, 2, 3;
INSERT INTO leaderboard_total (player_id, name, month, level, points, solved)
SELECT player_id, 'player' || player_id, month, level, points, solved FROM (
    SELECT * FROM parts
    UNION ALL SELECT player_id, month, '', sum(points), sum(solved) FROM parts GROUP BY 1, 2
    UNION ALL SELECT player_id, '{ALL_TIME}', level, sum(points), sum(solved) FROM parts GROUP BY 1, 3
    UNION ALL SELECT player_id, '{ALL_TIME}', '', sum(points), sum(solved) FROM parts GROUP BY 1
) totals ORDER BY month, player_id;
INSERT INTO leaderboard_band (month, level, floor, players)
SELECT month, level, points / {bands.WIDTH} * {bands.WIDTH}, count(*) FROM leaderboard_total GROUP BY 1, 2, 3;
INSERT INTO leaderboard_time (attempt_id, player_id, puzzle_id, seconds)
SELECT id, player_id, puzzle_id, ms / 1000 FROM puzzles_app_attempt
WHERE hints = 0 AND ms >= {pace.LEAST_MS_A_CELL} * length(marks);
INSERT INTO leaderboard_daytotal (day, player_id, points)
SELECT date, player_id, sum(score)
FROM puzzles_app_attempt JOIN puzzles_app_puzzle puzzle ON puzzle.id = puzzle_id GROUP BY 1, 2 ORDER BY 1, 2
"""

# A history of the right size, up to yesterday, with made-up figures.
RATINGS = """
CREATE TEMPORARY TABLE latest AS
SELECT player_id, max(day) AS last_day, 1000 + player_id * 7919 % 1000 AS mu
FROM leaderboard_daytotal WHERE day < current_date GROUP BY 1;
INSERT INTO leaderboard_rating (player_id, day, mu, sigma, value, puzzles, provisional_from, is_listed)
SELECT player_id, day, mu, 50, mu, 10, {later}, day = last_day
FROM leaderboard_daytotal total JOIN latest USING (player_id) WHERE day < current_date ORDER BY total.id
"""


def _plan(cursor: CursorWrapper, table: str, columns: str, rows: Sequence[Sequence[float | str]]) -> None:
    cursor.execute(f"CREATE TEMPORARY TABLE {table} ({columns})")
    cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
    cursor.execute(f"ANALYZE {table}")


def _plan_puzzles(cursor: CursorWrapper) -> None:
    """A puzzle is solved within `span` seconds of its `midnight`."""
    rows: list[tuple[int | str, ...]] = []
    for place, puzzle in enumerate(_publish()):
        assert puzzle.date
        score = scoring.score(Level(puzzle.rung), puzzle.free_cells, 0, None)
        midnight = (puzzle.date - date(1970, 1, 1)).days * 24 * 3600
        span = min(30 * 3600, int(time.time()) - midnight)
        rows.append((place, puzzle.pk, score.base, score.par, GREY * puzzle.grid.size, midnight, span))
    columns = "puzzle int, base int, par int, marks text, midnight bigint, span int"
    _plan(cursor, "puzzles", f"place integer PRIMARY KEY, {columns}", rows)


def _plan_play(cursor: CursorWrapper, players: int, attempts: int) -> None:
    chance = random.Random(1)
    # A step that shares no factor with the number of puzzles never comes to one twice.
    steps = [step for step in range(1, PUZZLES) if math.gcd(step, PUZZLES) == 1]
    habits = [
        (
            number + 1,
            solved,
            chance.randrange(PUZZLES) if number % 5 else 0,
            chance.choice(steps),
            chance.lognormvariate(0, 0.4),
        )
        for number, solved in enumerate(_counts(players, attempts, chance))
    ]
    _plan(cursor, "players", "player bigint, solved int, start int, step int, pace float", habits)
    draws = [
        (number, math.exp(chance.triangular(-1, 1)), int(chance.random() < 0.1), chance.random())
        for number in range(DRAWS)
    ]
    _plan(cursor, "draws", "number integer PRIMARY KEY, factor float, hints int, delay float", draws)


@contextmanager
def _in_bulk(cursor: CursorWrapper) -> Iterator[None]:
    """Checking six million foreign keys, or filling indexes row by row, takes longer than all the rest."""
    if connection.vendor == "postgresql":
        cursor.execute("SET session_replication_role = replica; SET work_mem = '512MB'")
        listing = (
            "SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = 'public'"
            " AND indexname NOT IN (SELECT conname FROM pg_constraint)"
        )
    else:
        for setting in ("foreign_keys = off", "journal_mode = off", "cache_size = -2000000"):
            cursor.execute(f"PRAGMA {setting}")
        cursor.execute("PRAGMA ignore_check_constraints = on")
        listing = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
    indexes = cursor.execute(listing).fetchall()
    with transaction.atomic():
        for name, _ in indexes:
            cursor.execute(f'DROP INDEX "{name}"')
        yield
        for _, definition in indexes:
            cursor.execute(definition)
    if connection.vendor == "postgresql":
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")


def _publish() -> list[Puzzle]:
    """Today's Medium comes first."""
    made = []
    for back in range(DAYS):
        day = days.today() - timedelta(days=back)
        for level in sorted(DAILY_LEVELS, key=lambda level: level != Level.MEDIUM):
            grid, wall, rung = stock.puzzle(level, day)
            made.append(Puzzle.of(grid, wall, date=day, level=level, rung=rung, key_rows=None))
    return Puzzle.objects.bulk_create(made)


def _counts(players: int, attempts: int, chance: random.Random) -> list[int]:
    """Most players solve a few puzzles and a few solve hundreds."""
    weights = [chance.lognormvariate(0, 1.3) for _ in range(players - 1)]
    scale = (attempts - MOST_SOLVED - len(weights)) / sum(weights)
    counts = [MOST_SOLVED, *(min(MOST_SOLVED, 1 + int(weight * scale)) for weight in weights)]
    for _ in range(attempts - sum(counts)):
        while counts[lucky := chance.randrange(players)] == MOST_SOLVED:
            pass
        counts[lucky] += 1
    return counts


def _form_club() -> None:
    """A full club, of the players who have solved the most."""
    club, board = Club.objects.create(name="The busiest"), Total.objects.filter(**Leaderboard()._asdict())
    busiest = board.order_by("-solved", "player").values_list("player", flat=True)[: members.MOST_MEMBERS]
    Membership.objects.bulk_create(
        Membership(club=club, player_id=player, is_owner=not place) for place, player in enumerate(busiest)
    )


def fill(players: int, attempts: int) -> None:
    """Every attempt is a first solve. A fifth of the players have solved today's Medium."""
    with connection.cursor() as cursor, _in_bulk(cursor):
        _plan_puzzles(cursor)
        _plan_play(cursor, players, attempts)
        script = ";".join([PLAYERS, ATTEMPTS, BOARDS, RATINGS]).format(**DIALECTS[connection.vendor])
        for statement in script.split(";"):
            cursor.execute(statement)
        RatingProgress.objects.create(rated_until=days.today() - timedelta(days=1), rated_on=days.today())
        _form_club()
    connection.close()  # and with it the settings and the temporary tables
