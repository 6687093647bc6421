"""The site's own bookkeeping."""

import secrets

from django.db import models

from .puzzles import LEVELS


class Secret(models.Model):
    """The one row that seeds the puzzles, so that the source does not tell tomorrow's."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    value = models.CharField(max_length=64)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_secret")]

    def __str__(self) -> str:
        return "The puzzle secret"

    @classmethod
    def read(cls) -> str:
        return cls.objects.get_or_create(id=1, defaults={"value": secrets.token_hex(32)})[0].value


class Order(models.Model):
    """A daily puzzle that has been asked for, or is being made."""

    date = models.DateField()
    level = models.CharField(max_length=6, choices=LEVELS)
    asked_at = models.DateTimeField(null=True)
    awaited_until = models.DateTimeField(null=True, help_text="Set while a visitor keeps asking.")
    leased_until = models.DateTimeField(null=True, help_text="Set while a process is making it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "level"], name="one_order_a_day_and_level")]

    def __str__(self) -> str:
        return f"{self.level}, {self.date}"


class Tally(models.Model):
    """How often someone did something within one window of a rate limit."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
