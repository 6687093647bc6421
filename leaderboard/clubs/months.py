"""A club's month: each day's places earn points, so that one very good day is worth no more than a win."""

from datetime import date
from typing import NamedTuple

from django.db import connection

from puzzles_app import days
from puzzles_app.models import Player

from ..models import Club

# From first place down. Any lower place earns 1.
PLACE_POINTS = (10, 8, 6, 5, 4, 3, 2)

# The ORM cannot group the rows of a window function, and a full club has six thousand of them.
# Names come from a subquery, as for a join PostgreSQL reads every player of the site.
TABLE = f"""
WITH places AS (
    SELECT total.player_id, RANK() OVER (PARTITION BY day ORDER BY points DESC) AS place
    FROM leaderboard_membership member
    JOIN leaderboard_daytotal total ON total.player_id = member.player_id
    WHERE club_id = %s AND day >= %s AND day < %s AND points > 0
), sums AS (
    SELECT player_id, COUNT(*) AS days, COUNT(*) FILTER (WHERE place = 1) AS wins, SUM(
        CASE place {" ".join(f"WHEN {place} THEN {points}" for place, points in enumerate(PLACE_POINTS, 1))}
        ELSE 1 END
    ) AS points
    FROM places GROUP BY player_id
)
SELECT RANK() OVER (ORDER BY points DESC), (
    SELECT username FROM puzzles_app_player player
    JOIN accounts_user account ON account.id = player.user_id WHERE player.id = player_id
), days, wins, points, player_id = %s
FROM sums
ORDER BY points DESC, wins DESC, player_id
"""


class Line(NamedTuple):
    rank: int
    name: str
    days: int
    wins: int
    points: int
    is_own: bool


def table(club: Club, month: date, viewer: Player) -> list[Line]:
    """Today's places count as they stand. Equal points share a rank."""
    with connection.cursor() as cursor:
        cursor.execute(TABLE, [club.pk, month, days.month_after(month), viewer.pk])
        return [Line(*row) for row in cursor.fetchall()]
