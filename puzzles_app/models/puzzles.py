import datetime
from collections.abc import Set
from functools import lru_cache
from typing import Any, Self

from django.db import models
from django.db.models import Q

from ..engine.formats import puzzlink_url
from ..engine.grid import Grid, shading
from ..engine.levels import RUNGS, Level
from ..engine.logic import late_rows
from ..engine.symmetry import fingerprint

LEVELS = [(level.value, level.label) for level in Level]


def daily_slug(level: str, day: datetime.date) -> str:
    return f"{level}-{day.isoformat()}"


def daily_url(level: str, day: datetime.date) -> str:
    return f"/play/{level}/{day.isoformat()}/"


@lru_cache(maxsize=128)
def _read(clues: str) -> Grid:
    return Grid.from_rows(clues.splitlines())


class Puzzle(models.Model):
    class Kind(models.TextChoices):
        DAILY = "daily"
        PRACTICE = "practice"
        PASTED = "pasted"

    class Verdict(models.TextChoices):
        ONE = "one", "One solution"
        UNGRADED = "ungraded", "One solution; grading ran out of time"
        NONE = "none", "No solution"
        SEVERAL = "several", "Several solutions"
        UNDECIDED = "undecided", "Not decided in the time allowed"

    slug = models.SlugField(max_length=40, unique=True)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.DAILY)
    date = models.DateField(null=True, blank=True)
    level = models.CharField(max_length=6, choices=LEVELS, blank=True, help_text="Its place in the menu.")
    rung = models.CharField(
        max_length=6,
        choices=[(rung.value, rung.label) for rung in RUNGS],
        blank=True,
        help_text="The reasoning that it needs; blank if the rungs do not finish it.",
    )
    clues = models.TextField()
    solution = models.TextField(blank=True, help_text="Blank unless it has exactly one.")
    verdict = models.CharField(max_length=9, choices=Verdict, default=Verdict.ONE, db_default="one")
    key_rows = models.JSONField(null=True, blank=True, help_text="The rows of a daily's answer key, from 0.")
    fingerprint = models.CharField(
        max_length=64, db_index=True, help_text="The same when turned or mirrored."
    )
    theme = models.CharField(max_length=80, blank=True)
    credit = models.CharField(max_length=120, blank=True, help_text="Its author, unless it was generated.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["date", "level"], name="one_puzzle_a_day_and_level"),
            models.CheckConstraint(
                name="dailies_alone_are_dated",
                condition=Q(kind="daily", date__isnull=False) | ~Q(kind="daily") & Q(date__isnull=True),
            ),
            models.CheckConstraint(
                name="dailies_are_solved_and_graded",
                condition=~Q(kind="daily") | ~Q(solution="") & ~Q(rung="") & ~Q(level=""),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.title}, {self.date or self.slug}"

    def get_absolute_url(self) -> str:
        return daily_url(self.level, self.date) if self.date else f"/puzzles/{self.slug}/"

    @classmethod
    def of(cls, grid: Grid, solution: Set[int] | None, **fields: Any) -> Self:
        """An unsaved puzzle. A daily gets its slug from its `date` and `level`, and the rows of its key."""
        if fields.get("date"):
            fields["slug"] = daily_slug(fields["level"], fields["date"])
            if "key_rows" not in fields:
                # Stored, so that a printed sheet stays valid whatever becomes of the logic solver.
                fields["key_rows"] = list(late_rows(grid))
        return cls(
            clues="\n".join(grid.rows()),
            solution="\n".join(grid.shading_rows(solution)) if solution else "",
            fingerprint=fingerprint(grid),
            **fields,
        )

    @property
    def grid(self) -> Grid:
        return _read(self.clues)

    @property
    def wall(self) -> frozenset[int]:
        """The solution's black cells."""
        return shading(self.solution.splitlines())

    @property
    def width(self) -> int:
        return self.grid.width

    @property
    def height(self) -> int:
        return self.grid.height

    @property
    def free_cells(self) -> int:
        return self.grid.clues.count("")

    @property
    def is_scored(self) -> bool:
        return self.kind == self.Kind.DAILY

    @property
    def title(self) -> str:
        return Level(self.level).label if self.level else "Shared puzzle"

    @property
    def print_url(self) -> str:
        return f"/print/{self.level}/{self.date}/" if self.date else f"/puzzles/{self.slug}/print/"

    @property
    def key_url(self) -> str:
        return f"/key/{self.level}/{self.date}/"

    @property
    def puzzlink_url(self) -> str:
        return puzzlink_url(self.grid)
