import datetime
from collections.abc import Set
from functools import lru_cache
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

from .. import days
from ..engine.formats import puzzlink_url
from ..engine.generator import ideas
from ..engine.generator.sorts import Sort
from ..engine.grid import Grid, shading
from ..engine.levels import ALL_RUNGS, DAILY_LEVELS, Level
from ..engine.logic import late_rows
from ..engine.symmetry import fingerprint
from ..engine.variations import CLASSIC, RULES

LEVELS = [(level.value, level.label) for level in DAILY_LEVELS]
SORT_FIELDS = ("level", "rules", "size", "technique")
# A variation goes by the name of its rules.
SPECIAL_TITLES = {
    "giant": gettext_lazy("Giant"),
    "expert": gettext_lazy("Weekly Expert"),
    "monthly": gettext_lazy("Monthly Colossus"),
}


def practice_url(sort: Sort, *, skip: bool = False) -> str:
    """Leads to the player's unfinished practice puzzle of this sort, or with `skip` to a new one."""
    route = "puzzles:practise_new" if skip else "puzzles:practise"
    level, rules, size, technique = sort.codes
    query = {name: value for name, value in (("size", size), ("technique", technique)) if value}
    return reverse(route, args=[level] if sort.rules == CLASSIC else [level, rules], query=query)


def sort_fields(sort: Sort) -> dict[str, str]:
    return dict(zip(SORT_FIELDS, sort.codes, strict=True))


def daily_slug(level: str, day: datetime.date) -> str:
    return f"{level}-{day.isoformat()}"


def daily_url(level: str, day: datetime.date) -> str:
    return reverse("puzzles:play", args=[level, day])


def times_url(level: str, day: datetime.date | None) -> str:
    return reverse("leaderboard:times", args=[level, day])


@lru_cache(maxsize=128)
def _read(clues: str, rules: str) -> Grid:
    return Grid.from_rows(clues.splitlines(), RULES[rules])


def rules_choices() -> list[tuple[str, str]]:
    """A function, so that a new variation needs no migration."""
    return [(code, rules.name) for code, rules in RULES.items()]


class Puzzles(models.QuerySet["Puzzle"]):
    def dailies(self) -> Self:
        return self.filter(kind=Puzzle.Kind.DAILY)

    def pasted(self) -> Self:
        return self.filter(kind=Puzzle.Kind.PASTED)

    def brought(self) -> Self:
        return self.filter(kind__in=Puzzle.BROUGHT)

    # `date=None` lets these two use an index.
    def practice(self) -> Self:
        return self.filter(kind=Puzzle.Kind.PRACTICE, date=None)

    def stock(self) -> Self:
        return self.filter(kind=Puzzle.Kind.STOCK, date=None)

    def of_sort(self, sort: Sort) -> Self:
        return self.filter(**sort_fields(sort))


class Puzzle(models.Model):
    """A grid, and where it appears. What an attempt on it counts for is in play/policy.py."""

    class Kind(models.TextChoices):
        DAILY = "daily"
        PRACTICE = "practice"
        PASTED = "pasted"
        SPECIAL = "special"
        # It ends a chapter of the course, whose slug follows "course-" in its own.
        COURSE = "course"
        # Made ahead and seen by nobody, until it is dealt to a date and becomes a daily.
        STOCK = "stock"
        # Each belongs to one `Item`, and its slug begins with its kind.
        SET = "set"
        ROUND = "round"

    # Any visitor can bring a grid of these kinds.
    BROUGHT = (Kind.PASTED, Kind.SET, Kind.ROUND)

    class Special(models.TextChoices):
        GIANT = "giant"
        VARIATION = "variation"
        EXPERT = "expert"
        MONTHLY = "monthly"

    class Verdict(models.TextChoices):
        ONE = "one", "One solution"
        UNGRADED = "ungraded", "One solution; grading ran out of time"
        NONE = "none", "No solution"
        SEVERAL = "several", "Several solutions"
        UNDECIDED = "undecided", "Not decided in the time allowed"

    slug = models.SlugField(max_length=40, unique=True)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.DAILY)
    date = models.DateField(null=True, blank=True, help_text="Only a daily has one.")
    level = models.CharField(
        max_length=6,
        choices=[*LEVELS, (Level.EXPERT.value, Level.EXPERT.label)],
        blank=True,
        help_text="Its place in the menu.",
    )
    week = models.DateField(null=True, blank=True, help_text="The Monday on which a special comes out.")
    special = models.CharField(max_length=9, choices=Special, blank=True, db_default="")
    rules = models.CharField(
        max_length=20, choices=rules_choices, default=CLASSIC.code, db_default=CLASSIC.code
    )
    size = models.CharField(
        max_length=5,
        blank=True,
        default="",
        db_default="",
        help_text="For practice, if not its level's usual one.",
    )
    technique = models.CharField(
        max_length=40,
        blank=True,
        default="",
        db_default="",
        help_text="For practice, one that it was made to need.",
    )
    rung = models.CharField(
        max_length=6,
        choices=[(rung.value, rung.label) for rung in ALL_RUNGS],
        blank=True,
        help_text="The reasoning that it needs; blank if the rungs do not finish it.",
    )
    work = models.PositiveIntegerField(
        null=True, blank=True, help_text="Its steps, weighted by level; 0 if logic does not finish it."
    )
    clues = models.TextField()
    solution = models.TextField(blank=True, help_text="Blank unless it has exactly one.")
    verdict = models.CharField(max_length=9, choices=Verdict, default=Verdict.ONE, db_default="one")
    key_rows = models.JSONField(null=True, blank=True, help_text="The rows of its answer key, from 0.")
    fingerprint = models.CharField(
        max_length=64, db_index=True, help_text="The same when turned or mirrored."
    )
    idea = models.CharField(
        max_length=40, blank=True, db_default="", help_text="The code of the generator's idea."
    )
    theme = models.CharField(max_length=80, blank=True, help_text="A title in words, shown at the finish.")
    author = models.CharField(max_length=120, blank=True, help_text="Its author, unless it was generated.")
    setter = models.ForeignKey(
        "Player",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="puzzles_set",
        help_text="Who shared or offered it. They earn no points or time on it.",
    )
    is_listed = models.BooleanField(default=False, db_default=False, help_text="It is on its setter's page.")
    language = models.CharField(
        max_length=10, blank=True, default="", db_default="", help_text="That of mail about a shared puzzle."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Puzzles.as_manager()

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
            models.UniqueConstraint(fields=["week", "special"], name="one_special_a_week_and_kind"),
            models.CheckConstraint(
                name="specials_alone_have_a_week",
                condition=Q(kind="special", week__isnull=False) & ~Q(special="") & ~Q(solution="")
                | ~Q(kind="special") & Q(week__isnull=True, special=""),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.title}, {self.date or self.slug}"

    def get_absolute_url(self) -> str:
        if self.week:
            return reverse("puzzles:special", args=[self.special, self.week])
        return (
            daily_url(self.level, self.date) if self.date else reverse("puzzles:unscored", args=[self.slug])
        )

    @classmethod
    def of(cls, grid: Grid, solution: Set[int] | None, **fields: Any) -> Self:
        """An unsaved puzzle. A daily or a special gets its slug, and a daily the rows of its key."""
        if fields.get("week"):
            fields |= {"kind": cls.Kind.SPECIAL, "slug": daily_slug(fields["special"], fields["week"])}
        if fields.get("date"):
            fields["slug"] = daily_slug(fields["level"], fields["date"])
        if "key_rows" not in fields and (fields.get("date") or fields.get("kind") == cls.Kind.STOCK):
            # Stored, so that a printed sheet stays valid whatever becomes of the logic solver.
            fields["key_rows"] = list(late_rows(grid))
        return cls(
            clues="\n".join(grid.rows()),
            solution="\n".join(grid.shading_rows(solution)) if solution else "",
            rules=grid.rules.code,
            fingerprint=fingerprint(grid),
            **fields,
        )

    @property
    def grid(self) -> Grid:
        return _read(self.clues, self.rules)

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
    def is_daily(self) -> bool:
        return self.kind == self.Kind.DAILY

    @property
    def is_practice(self) -> bool:
        return self.kind == self.Kind.PRACTICE

    @property
    def is_pasted(self) -> bool:
        return self.kind == self.Kind.PASTED

    @property
    def is_in_round(self) -> bool:
        return self.kind == self.Kind.ROUND

    @property
    def is_in_set(self) -> bool:
        """In a pack or a round."""
        return self.kind in (self.Kind.SET, self.Kind.ROUND)

    @property
    def chapter_url(self) -> str:
        """Empty unless it ends a chapter of the course."""
        is_of_course = self.kind == self.Kind.COURSE
        return reverse("puzzles:chapter", args=[self.slug.removeprefix("course-")]) if is_of_course else ""

    @property
    def is_special(self) -> bool:
        return self.kind == self.Kind.SPECIAL

    @property
    def has_times(self) -> bool:
        """It has a table of times, and replays."""
        return self.is_daily or self.is_special

    @property
    def released_on(self) -> datetime.date | None:
        """The day on which a daily or a special comes out."""
        return self.date or self.week

    @property
    def is_released(self) -> bool:
        """Whether anybody may see it. A link can be closed for a while. For a round's, ask play/policy.py."""
        if self.kind in (self.Kind.PASTED, self.Kind.SET):
            return not self.closures.in_force().exists()
        if self.week:
            return self.week <= days.latest()
        return (
            days.is_released(self.date) if self.date else self.kind not in (self.Kind.STOCK, self.Kind.ROUND)
        )

    @property
    def is_ahead(self) -> bool:
        """It is of a later date than the player's today, so no page leads to it."""
        return self.released_on is not None and self.released_on > days.today()

    @property
    def is_classic(self) -> bool:
        return self.rules == CLASSIC.code

    @property
    def has_unknown_clues(self) -> bool:
        return "?" in self.clues

    @property
    def title(self) -> str:
        """What it is called in menus: "Hard", "Giant", "Pata", "Pata, Easy" or "Tough · 10x10"."""
        if self.size or self.technique:
            return self.sort.label
        if self.special in SPECIAL_TITLES:
            return str(SPECIAL_TITLES[self.special])
        if self.is_classic:
            return Level(self.level).label if self.level else gettext("Shared puzzle")
        name = RULES[self.rules].name
        if not self.level:
            return name
        return gettext("%(variation)s, %(level)s") % {"variation": name, "level": Level(self.level).label}

    @property
    def idea_title(self) -> str:
        """Its setter's title or its idea's, or "". It may spoil the solve, so it is for the finish."""
        return self.theme if self.theme or self.author else ideas.title(self.idea)

    @property
    def open_title(self) -> str:
        """As `idea_title`, but "" where that would spoil the solve."""
        return "" if ideas.spoils(self.idea) else self.idea_title

    @property
    def colour(self) -> str:
        """The value of `data-level` that gives an element this puzzle's colour."""
        return "special" if self.is_special else self.level

    @property
    def sort(self) -> Sort:
        """Of a practice puzzle."""
        return Sort.read(self.level, self.rules, self.size, self.technique)

    @property
    def practice_url(self) -> str:
        """Where a practice puzzle's player gets another like it."""
        return practice_url(self.sort)

    @property
    def print_url(self) -> str:
        if self.date:
            return reverse("puzzles:print", args=[self.level, self.date])
        return reverse("puzzles:print_unscored", args=[self.slug])

    @property
    def setter_url(self) -> str:
        """Its setter's page, if it is shown there."""
        user = self.setter.user if self.setter and (self.is_daily or self.is_listed) else None
        return reverse("leaderboard:setter", args=[user.username]) if user and user.on_boards else ""

    @property
    def key_url(self) -> str:
        if self.is_in_set and self.key_rows:
            return reverse("puzzles:set_key", args=[self.slug])
        return reverse("puzzles:key", args=[self.level, self.date]) if self.date else ""

    @property
    def times_url(self) -> str:
        return times_url(self.special or self.level, self.released_on) if self.has_times else ""

    @property
    def puzzlink_url(self) -> str:
        """Empty for a variation, which puzz.link would check by the classic rules."""
        return puzzlink_url(self.grid) if self.is_classic else ""
