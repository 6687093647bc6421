"""A set that is played against one deadline, and those who play it."""

from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from .play import Player
from .sets import PuzzleSet

LONGEST_NICKNAME = 30


class Rounds(models.QuerySet["Round"]):
    def unfinished(self) -> Self:
        return self.filter(Q(ends_at=None) | Q(ends_at__gt=timezone.now()))

    def running(self) -> Self:
        return self.filter(opens_at__lte=timezone.now(), ends_at__gt=timezone.now())


class Round(PuzzleSet):
    """It has its own copies of the puzzles, so all attempts at those are its own. Its owner is its host."""

    source = models.ForeignKey(PuzzleSet, models.SET_NULL, null=True, blank=True, related_name="rounds")
    weekend = models.DateField(null=True, blank=True, unique=True, help_text="A weekly round's Saturday.")
    code = models.CharField(max_length=8, null=True, blank=True, unique=True, help_text="Typed at /join/.")
    minutes = models.PositiveSmallIntegerField()
    is_window = models.BooleanField(default=False, help_text="Each player starts when they like.")
    opens_at = models.DateTimeField(null=True, blank=True, help_text="Empty until its host starts it.")
    ends_at = models.DateTimeField(null=True, blank=True, db_index=True)
    allows_hints = models.BooleanField(default=False)
    allows_checking = models.BooleanField(default=True)

    objects = Rounds.as_manager()  # type: ignore[misc]

    def __str__(self) -> str:
        return gettext("Weekly round") if self.weekend else self.title

    def get_absolute_url(self) -> str:
        return reverse("leaderboard:round", args=[self.token])

    @property
    def duration(self) -> timedelta:
        return timedelta(minutes=self.minutes)

    @property
    def has_opened(self) -> bool:
        return self.opens_at is not None and self.opens_at <= timezone.now()

    @property
    def is_over(self) -> bool:
        return self.ends_at is not None and self.ends_at <= timezone.now()

    @property
    def spaced_code(self) -> str:
        return f"{self.code[:4]} {self.code[4:]}" if self.code else ""


class Entrant(models.Model):
    """A player in a round. Whatever changes it locks that player's row first."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    nickname = models.CharField(max_length=LONGEST_NICKNAME, blank=True)
    nickname_key = models.TextField(blank=True, help_text="The same in any letter case or width.")
    joined_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True, help_text="Empty where all start together.")
    is_removed = models.BooleanField(default=False)
    may_return_until = models.DateTimeField(
        null=True, blank=True, help_text="Until then, another device can take this nickname over."
    )
    admitted = models.JSONField(default=list, help_text="The ids of puzzles whose late finish counts.")
    wrong_keys = models.JSONField(default=dict, help_text="Their digests, by each puzzle's id.")

    # These follow from the attempts: see play/entrants.py.
    finishes = models.JSONField(default=dict, help_text="The first finish, by each puzzle's id.")
    points = models.PositiveIntegerField(default=0)
    ms = models.PositiveBigIntegerField(default=0, help_text="From the start to the last finish that counts.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "player"], name="one_entry_a_round"),
            models.UniqueConstraint(
                fields=["round", "nickname_key"], condition=~Q(nickname_key=""), name="one_of_a_nickname"
            ),
        ]

    def __str__(self) -> str:
        return self.nickname or (self.player.user.get_username() if self.player.user else gettext("Guest"))

    @property
    def start(self) -> datetime | None:
        return self.started_at or (None if self.round.is_window else self.round.opens_at)

    @property
    def has_started(self) -> bool:
        return not self.is_removed and self.start is not None and self.start <= timezone.now()

    @property
    def is_afterwards(self) -> bool:
        """They started once the round was over, and have no place in its table."""
        return bool(self.started_at and self.round.ends_at and self.started_at >= self.round.ends_at)

    @property
    def deadline(self) -> datetime | None:
        if self.start is None or self.round.ends_at is None:
            return None
        own = self.start + self.round.duration
        return own if self.is_afterwards else min(own, self.round.ends_at)

    @property
    def is_playing(self) -> bool:
        return self.has_started and self.deadline is not None and timezone.now() < self.deadline

    @property
    def seconds(self) -> int:
        return self.ms // 1000
