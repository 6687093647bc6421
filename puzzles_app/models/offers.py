from typing import Self

from django.db import models
from django.db.models import Q

from .. import days
from ..engine.grid import Grid
from ..engine.levels import Level
from .play import Player
from .puzzles import Puzzle


class Offers(models.QuerySet["Offer"]):
    def private(self) -> Self:
        """Those that wait, or are accepted for a day that is not out."""
        return self.filter(Offer.WAITING | Q(daily__date__gt=days.latest()))


class Offer(models.Model):
    """A puzzle that its setter would like to see as a daily. Only they and the staff can see it."""

    WAITING = Q(daily=None, declined=False)

    setter = models.ForeignKey(Player, models.CASCADE, related_name="offers")
    title = models.CharField(max_length=80, blank=True)
    byline = models.CharField(max_length=80)
    clues = models.TextField()
    solution = models.TextField()
    fingerprint = models.CharField(max_length=64)
    rung = models.CharField(max_length=6, blank=True, help_text="Blank if logic alone does not finish it.")
    language = models.CharField(max_length=10, help_text="That of the mail with the decision.")
    # If the daily is deleted or replaced before its day, the offer waits again.
    daily = models.OneToOneField(Puzzle, models.SET_NULL, null=True, blank=True, related_name="offer")
    declined = models.BooleanField(default=False)
    note = models.TextField(blank=True, help_text="The setter sees it.")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Offers.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["setter", "fingerprint"], name="a_grid_is_offered_once")
        ]

    def __str__(self) -> str:
        return self.title or f"Offer {self.pk}"

    @property
    def grid(self) -> Grid:
        return Grid.from_rows(self.clues.splitlines())

    @property
    def is_waiting(self) -> bool:
        return self.daily_id is None and not self.declined

    @property
    def level(self) -> Level:
        return Level(self.rung or Level.EXPERT)
