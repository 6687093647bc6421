from typing import Self

from django.db import models
from django.db.models import Q

from .. import days
from ..engine.grid import Grid
from ..engine.levels import Level
from .play import Player
from .puzzles import Puzzle
from .rounds import Round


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
    undone_for = models.DateField(null=True, blank=True, help_text="The day that it had, and has lost again.")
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


class Closures(models.QuerySet["Closure"]):
    def for_a_daily(self) -> Self:
        return self.filter(Q(offer__in=Offer.objects.private()) | Q(daily__date__gt=days.latest()))

    def in_force(self) -> Self:
        return self.for_a_daily() | self.filter(round__in=Round.objects.unfinished())


class Closure(models.Model):
    """A grid is nearly that of an offer, a daily or a round, so its link is closed while that is private."""

    link = models.ForeignKey(Puzzle, models.CASCADE, related_name="closures")
    offer = models.ForeignKey(Offer, models.CASCADE, null=True, related_name="closed_links")
    daily = models.ForeignKey(Puzzle, models.CASCADE, null=True, related_name="closed_links")
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="closed_links")

    objects = Closures.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["link", "offer"], name="closed_once_for_an_offer"),
            models.UniqueConstraint(fields=["link", "daily"], name="closed_once_for_a_daily"),
        ]

    def __str__(self) -> str:
        return f"Closure {self.pk}"
