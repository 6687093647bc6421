from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from ..engine.grid import Grid
from ..engine.training.positions import Cut
from ..engine.variations import RULES
from .play import Player


class TrainingPosition(models.Model):
    """One of the library's, from when it is first given out, or a stall of its `owner`."""

    key = models.CharField(max_length=32, unique=True)
    owner = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    clues = models.TextField()
    rules = models.CharField(max_length=20)
    given = models.TextField(help_text="For each cell, 1 if it is marked and 0 if not.")
    pattern = models.CharField(max_length=30, db_index=True)
    mu = models.FloatField(help_text="Its rating.")
    sigma = models.FloatField()

    def __str__(self) -> str:
        return self.key

    @staticmethod
    def fields_of(cut: Cut) -> dict[str, Any]:
        given = "".join(str(int(cell in cut.given)) for cell in range(cut.grid.size))
        return {
            "clues": "\n".join(cut.grid.rows()),
            "rules": cut.grid.rules.code,
            "given": given,
            "pattern": cut.code,
        }

    @property
    def cut(self) -> Cut:
        given = frozenset(cell for cell, sign in enumerate(self.given) if sign == "1")
        return Cut(Grid.from_rows(self.clues.splitlines(), RULES[self.rules]), given, self.pattern)


class Trainee(models.Model):
    """A player who has begun training."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="trainee")
    skill = models.JSONField(default=dict, help_text="What the exercises add up to: see training/skill.py.")
    lessons = models.JSONField(default=list, help_text="The slugs of those that are solved.")

    def __str__(self) -> str:
        return f"Trainee {self.pk}"


class Sprint(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="sprints")
    began_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField(help_text="Each miss brings it closer.")
    solved = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Sprint {self.pk}"


class Exercise(models.Model):
    """A position that was given to a player, and how they did."""

    class Mode(models.TextChoices):
        RATED = "rated"
        PATTERN = "pattern"
        CHAPTER = "chapter"
        DUE = "due"
        SPRINT = "sprint"

    class Outcome(models.TextChoices):
        OPEN = "open"
        SOLVED = "solved"
        HELPED = "helped"
        MISSED = "missed"

    player = models.ForeignKey(Player, models.CASCADE, related_name="exercises")
    position = models.ForeignKey(TrainingPosition, models.CASCADE, related_name="exercises")
    turn = models.PositiveSmallIntegerField(help_text="Which of its eight turns and mirror images.")
    mode = models.CharField(max_length=7, choices=Mode)
    topic = models.CharField(max_length=48, blank=True, help_text="The pattern or the chapter.")
    sprint = models.ForeignKey(Sprint, models.CASCADE, null=True, blank=True, related_name="exercises")
    is_rated = models.BooleanField(help_text="The position was new to the player, and no clock ran.")
    help = models.PositiveSmallIntegerField(default=0, help_text="The last stage that was asked for.")
    outcome = models.CharField(max_length=6, choices=Outcome, default=Outcome.OPEN)
    rating_change = models.IntegerField(default=0)
    opened_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["player"], condition=Q(outcome="open"), name="open_exercises")]

    def __str__(self) -> str:
        return f"Exercise {self.pk}"

    @property
    def is_open(self) -> bool:
        return self.outcome == self.Outcome.OPEN

    @property
    def is_named(self) -> bool:
        """Its pattern is told from the start."""
        return self.mode in (self.Mode.PATTERN, self.Mode.CHAPTER)

    @property
    def cut(self) -> Cut:
        return self.position.cut.turned(self.turn)


class Repeat(models.Model):
    """A position that comes back to a player."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="repeats", db_index=False)
    position = models.ForeignKey(TrainingPosition, models.CASCADE, related_name="+")
    due_on = models.DateField(help_text="By the player's own date.")
    successes = models.PositiveSmallIntegerField(default=0, help_text="In a row, since it was last missed.")
    turn = models.PositiveSmallIntegerField(default=0, help_text="As the player last saw it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "position"], name="one_repeat_a_position")]

    def __str__(self) -> str:
        return f"Repeat {self.pk}"
