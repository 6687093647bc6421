from django.db import models
from django.urls import reverse
from django.utils import timezone

from puzzles_app.models import Attempt, Player

from .tokens import new_token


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
