from django.db import models


class UptimeDay(models.Model):
    """A day on which the site ran. Pruning counts these, so that a wrong clock ages nothing."""

    date = models.DateField(primary_key=True)

    def __str__(self) -> str:
        return str(self.date)
