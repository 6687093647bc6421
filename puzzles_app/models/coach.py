from django.db import models

from .play import Attempt


class GivenHint(models.Model):
    """A hint that an attempt has had. What it told never costs again."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="given_hints")
    hint = models.JSONField(help_text="As in Attempt.hint.")
    ms = models.PositiveBigIntegerField(help_text="The attempt's time when it was given.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Hint {self.pk}"


class Review(models.Model):
    """What the logic solver found in a finished attempt. It is worked out again if it is deleted."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="review")
    stalls = models.JSONField(help_text="The longest stalls, each with its position and its step.")
    is_in_training = models.BooleanField(default=False, help_text="Training has taken its stalls.")

    def __str__(self) -> str:
        return f"Review {self.pk}"
