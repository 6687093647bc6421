"""What setters keep here, and what comes of the puzzles that they share."""

from django.db import models

from .play import Player
from .puzzles import Puzzle


class SavedDraft(models.Model):
    """A draft of the editor. A deleted one keeps its row, so that other devices learn of that."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="drafts", db_index=False)
    name = models.CharField(max_length=16, help_text="Chosen by the page.")
    content = models.JSONField(null=True, help_text="Empty once it is deleted.")
    stamp = models.CharField(max_length=16, help_text="Chosen by the page, anew for each change.")
    revision = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="one_draft_a_name")]

    def __str__(self) -> str:
        return f"Draft {self.name}"


class Like(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="likes", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="likes")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_like_a_puzzle")]

    def __str__(self) -> str:
        return f"Like {self.pk}"


class TakenDown(models.Model):
    """A title or a name that the staff took off a shared puzzle. Its setter cannot share under it again."""

    setter = models.ForeignKey(Player, models.CASCADE, related_name="taken_down")
    puzzle = models.ForeignKey(Puzzle, models.SET_NULL, null=True, related_name="taken_down")
    text = models.CharField(max_length=120)

    def __str__(self) -> str:
        return self.text
