from django.db import models
from django.db.models import Q

from puzzles_app import days
from puzzles_app.models import Player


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
        return self.provisional_from <= days.today()


class RatingProgress(models.Model):
    """The one row that says how far the ratings have been worked out."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    rated_until = models.DateField(help_text="The last day that has been rated.")
    rated_on = models.DateField(help_text="When that was. Days still within their grace are rated again.")

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_rating_progress")]

    def __str__(self) -> str:
        return f"Rated until {self.rated_until}"
