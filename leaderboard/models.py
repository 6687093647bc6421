"""The boards, the ratings, clubs and challenges. A board's rows follow from the attempts of its accounts."""

from datetime import date
from typing import NamedTuple

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from puzzles_app import days
from puzzles_app.models import Attempt, Player, Puzzle, Round
from puzzles_app.models.sets import new_token as new_token  # a released migration names it here

ALL_TIME = date.min


class Leaderboard(NamedTuple):
    """A month's first day or ALL_TIME, and a level or "" for all of them."""

    month: date = ALL_TIME
    level: str = ""

    @property
    def is_all_time(self) -> bool:
        return self.month == ALL_TIME

    @property
    def url(self) -> str:
        period = "all-time" if self.is_all_time else f"{self.month:%Y-%m}"
        return reverse(
            "leaderboard:board", args=[period], query={"level": self.level} if self.level else None
        )


class Total(models.Model):
    """A player's line on one board."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    month = models.DateField()
    level = models.CharField(max_length=6, blank=True)
    # A copy, so that the play page's top ten needs no join.
    name = models.CharField(max_length=150)
    points = models.PositiveIntegerField()
    solved = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["month", "level", "-points", "player"], name="board_in_order")]
        constraints = [models.UniqueConstraint(fields=["player", "month", "level"], name="one_line_a_board")]

    def __str__(self) -> str:
        return f"{self.name}: {self.points}"


class DayTotal(models.Model):
    """A player's line for one day's five. Only what was scored within the days of grace adds points."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    day = models.DateField()
    points = models.PositiveIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["day", "-points", "player"], name="day_in_order"),
            # A club's month is read from this alone, in half the time.
            models.Index(fields=["player", "day", "points"], name="days_of_player"),
        ]
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_line_a_day")]

    def __str__(self) -> str:
        return f"{self.day}: {self.points}"


class Band(models.Model):
    """How many of a board's totals lie in one range of points; see bands.py."""

    month = models.DateField()
    level = models.CharField(max_length=6, blank=True)
    floor = models.PositiveIntegerField()
    players = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["month", "level", "floor"], name="one_band_a_floor")]

    def __str__(self) -> str:
        return f"{self.players} from {self.floor}"


class Time(models.Model):
    """A line in a puzzle's table of times. An index on the attempt's own clock would slow every save."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="+", db_index=False)
    seconds = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["puzzle", "seconds", "player"], name="times_in_order")]
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_time_a_puzzle")]

    def __str__(self) -> str:
        return f"{self.seconds} s"


class Rating(models.Model):
    """A player's rating after one day's puzzles. Every row can be rebuilt from the attempts."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    day = models.DateField(db_index=True)
    mu = models.FloatField(help_text="The estimate of the player's skill.")
    sigma = models.FloatField(help_text="How uncertain that is.")
    value = models.IntegerField(help_text="The estimate as it is shown and ranked.")
    puzzles = models.PositiveIntegerField(help_text="How many have been rated so far.")
    provisional_from = models.DateField(
        help_text="The day from which too few of its puzzles are recent, without more play."
    )
    is_listed = models.BooleanField(default=False, help_text="The latest row of a player on the boards.")

    class Meta:
        indexes = [
            models.Index(
                fields=["-value", "player", "provisional_from"],
                condition=Q(is_listed=True),
                name="ratings_in_order",
            )
        ]
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_rating_a_day")]

    def __str__(self) -> str:
        return f"{self.day}: {self.value}"

    @property
    def is_provisional(self) -> bool:
        return self.provisional_from <= days.earliest()


class RatingProgress(models.Model):
    """The one row that says how far the ratings have been worked out."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    rated_until = models.DateField(help_text="The last day that has been rated.")
    rated_on = models.DateField(help_text="When that was. Days still within their grace are rated again.")

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_rating_progress")]

    def __str__(self) -> str:
        return f"Rated until {self.rated_until}"


class Club(models.Model):
    """Whatever changes a club's members locks this row first."""

    name = models.CharField(max_length=40)
    invitation = models.CharField(max_length=24, unique=True, default=new_token)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leaderboard:club", args=[self.pk])

    @property
    def invitation_url(self) -> str:
        return reverse("leaderboard:invitation", args=[self.invitation])


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    is_owner = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_club"),
            models.UniqueConstraint(fields=["club"], condition=Q(is_owner=True), name="one_owner_a_club"),
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} in club {self.club_id}"


class ClubRound(models.Model):
    """A round that is open to a club's members."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="of_club")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Round {self.round_id} of club {self.club_id}"


class Challenge(models.Model):
    """A finished attempt that others are invited to play against."""

    token = models.CharField(max_length=24, unique=True, default=new_token)
    attempt = models.OneToOneField(Attempt, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Challenge {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("leaderboard:challenge", args=[self.token])


class ChallengeEntry(models.Model):
    """A player who has accepted a challenge. Their result is their first finish of its puzzle."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    accepted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "player"], name="one_entry_a_challenge")]

    def __str__(self) -> str:
        return f"Player {self.player_id} in challenge {self.challenge_id}"
