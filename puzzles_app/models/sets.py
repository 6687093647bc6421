"""An ordered list of puzzles with points. Each puzzle belongs to its set alone, and goes with it."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from .play import Player
from .puzzles import Puzzle

MOST_POINTS = 999
POINTS_STEP = 5
# For a puzzle that logic does not finish.
WORK_A_CELL = 3


def new_token() -> str:
    """The secret part of a link that is shared by hand."""
    # Not base64: chat programs drop a final "-" or "_" from a link.
    return secrets.token_hex(12)


class PuzzleSet(models.Model):
    """Whatever changes a set locks its owner's row first. The site's own have no owner."""

    token = models.CharField(max_length=24, unique=True, default=new_token)
    owner = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="sets")
    title = models.CharField(max_length=80, blank=True)
    is_listed = models.BooleanField(default=False, help_text="It is on its owner's page.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "set"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("puzzles:pack", args=[self.token])

    def is_owned_by(self, player: Player | None) -> bool:
        return player is not None and self.owner_id == player.pk

    def made(self) -> list[tuple["Item", Puzzle]]:
        """In order, without those that are still being made."""
        return [(item, item.puzzle) for item in self.items.select_related("puzzle") if item.puzzle]


class Item(models.Model):
    set = models.ForeignKey(PuzzleSet, models.CASCADE, related_name="items", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="Its place, from 1.")
    puzzle = models.OneToOneField(Puzzle, models.CASCADE, null=True, related_name="item")
    points = models.PositiveSmallIntegerField(default=0)
    name = models.CharField(max_length=64, help_text="Its grid's fingerprint, or the name of its order.")
    order = models.JSONField(
        null=True, help_text="Until it is made: its sort, a seed, and the search so far."
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["set", "name"], name="added_once_to_a_set")]

    def __str__(self) -> str:
        return f"Puzzle {self.number}"

    def take(self, puzzle: Puzzle, kind: Puzzle.Kind) -> None:
        """Store a copy of a puzzle as this item's own. Unless it has points, they follow from the work."""
        content = ("clues", "solution", "rules", "fingerprint", "verdict", "rung", "work", "key_rows")
        fields = {name: getattr(puzzle, name) for name in (*content, "idea", "theme", "author")}
        slug, level = f"{kind}-{secrets.token_hex(10)}", puzzle.rung or "expert"
        self.puzzle, self.order = Puzzle.objects.create(slug=slug, kind=kind, level=level, **fields), None
        steps = round((puzzle.work or WORK_A_CELL * puzzle.free_cells) / POINTS_STEP)
        self.points = self.points or min(MOST_POINTS, POINTS_STEP * max(1, steps))
        self.save()
