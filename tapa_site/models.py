import hashlib
from typing import Any

from django.core.validators import URLValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone


class SigningKey(models.Model):
    """The generated secret key. Kept here, it reaches every server on this database, and every backup."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    value = models.TextField()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_signing_key")]

    def __str__(self) -> str:
        return "The signing key"


class Sponsor(models.Model):
    text = models.CharField(max_length=160, help_text="A sentence of plain text.")
    link = models.CharField(
        max_length=500, validators=[URLValidator(["https", "http"])], help_text="Such as https://example.org/"
    )
    first_day = models.DateField(default=timezone.localdate)
    last_day = models.DateField(null=True, blank=True, help_text="Leave it empty to run without end.")
    # In the database, so that every server has it and backups hold it.
    image = models.BinaryField(default=b"")
    image_digest = models.CharField(max_length=16, blank=True, editable=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="sponsor_ends_after_it_begins",
                condition=Q(last_day__isnull=True) | Q(last_day__gte=F("first_day")),
                violation_error_message="The last day comes before the first.",
            )
        ]

    def __str__(self) -> str:
        return self.text

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.image_digest = hashlib.sha256(self.image).hexdigest()[:16] if self.image else ""
        super().save(*args, **kwargs)

    @property
    def image_url(self) -> str:
        return reverse("sponsor_image", args=[self.image_digest]) if self.image_digest else ""


class UptimeDay(models.Model):
    """A day on which the site ran. Pruning counts these, so that a wrong clock ages nothing."""

    date = models.DateField(primary_key=True)

    def __str__(self) -> str:
        return str(self.date)
