from datetime import datetime
from functools import cached_property

from django.conf import settings as site
from django.db import models
from django.db.models import Q
from django.utils import timezone

from . import packed_logs
from .notes import Notes
from .puzzles import Puzzle

# An attempt's marks are a string of these, a character a cell. Clue cells stay grey.
BLACK, WHITE, GREY = "#", "o", "."
# A time that rests on more of the page's word is marked in the tables.
MOST_REPORTED_MS = 5000
# A note takes about as many bytes in a log as this many cells.
NOTE_SIZE = 5


class Player(models.Model):
    """An account, or without `user` a guest. Whatever changes a player's attempts locks this row first."""

    user = models.OneToOneField(site.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    seen_on = models.DateField(
        default=timezone.localdate, help_text="The last day on which a puzzle was opened."
    )
    settings = models.JSONField(null=True, blank=True, help_text="An account's choices on the play page.")

    def __str__(self) -> str:
        return self.user.get_username() if self.user else f"Guest {self.pk}"


class Attempt(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        FINISHED = "finished"
        # It gave way to another unfinished attempt when a guest signed in.
        DROPPED = "dropped"

    # Opened and left as it was. `is_untouched` says the same of one attempt.
    UNTOUCHED = Q(status="open", stroke_count=0, hints=0, gave_up=False)

    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="attempts")
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    is_first = models.BooleanField(help_text="A first attempt at this puzzle. A sign-in can bring a second.")
    opened_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField(default=timezone.now, help_text="The last stroke or hint.")
    begun_at = models.DateTimeField(null=True, blank=True, help_text="The first mark or hint.")
    begun_on = models.DateField(null=True, blank=True, help_text="The player's own date at that moment.")

    # What the log adds up to, so that a save never reads the log.
    marks = models.TextField()
    stroke_count = models.PositiveIntegerField(default=0)
    cells_changed = models.PositiveIntegerField(default=0, db_default=0)
    # Once it is finished, this takes the place of its Stroke rows: see packed_logs.py.
    packed_log = models.BinaryField(null=True, blank=True)
    other_grid = models.TextField(
        blank=True, db_default="", help_text="The other grid at a sign-in, until the player has answered."
    )
    other_notes = models.JSONField(null=True, blank=True, help_text="The notes on that other grid.")
    # Saves since `saves_since`, for the rate limit.
    saves = models.PositiveIntegerField(default=0)
    saves_since = models.DateTimeField(default=timezone.now)

    # The clock: see play/clock.py.
    ms = models.PositiveBigIntegerField(default=0)
    heard_at = models.DateTimeField(default=timezone.now)
    paused = models.BooleanField(default=False, help_text="The Pause button was used.")
    away_ms = models.PositiveBigIntegerField(default=0, help_text="Time with the clock stopped.")
    timeline = models.JSONField(
        null=True, blank=True, help_text="When it was showing. Kept until the finish, or a guest's sign-in."
    )
    reported_ms = models.PositiveBigIntegerField(
        default=0, db_default=0, help_text="Time that rests on the page's word."
    )
    time_known = models.BooleanField(
        default=True, db_default=True, help_text="False if the server's clock stepped by an unknown amount."
    )

    hints = models.PositiveIntegerField(default=0)
    hint = models.JSONField(
        null=True, blank=True, help_text="The last hint, and the marks that it was given for."
    )

    gave_up = models.BooleanField(
        default=False, db_default=False, help_text="The walkthrough was opened before the finish."
    )

    finished_at = models.DateTimeField(null=True, blank=True)
    finished_on = models.DateField(null=True, blank=True, help_text="The player's own date at that moment.")
    on_paper = models.BooleanField(default=False, help_text="Finished by typing the answer key.")
    # These four stay empty on an unscored puzzle.
    score = models.PositiveIntegerField(null=True, blank=True)
    month_points = models.PositiveIntegerField(
        default=0, help_text="What it added to the player's previous best."
    )
    month = models.DateField(
        null=True, blank=True, help_text="The first day of the month that it counts for."
    )
    is_first_solve = models.BooleanField(default=False, help_text="The player's first finish of this puzzle.")

    class Meta:
        indexes = [models.Index(fields=["player", "puzzle"], name="attempts_of_player")]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "puzzle"], condition=Q(status="open"), name="one_unfinished_attempt"
            ),
            models.CheckConstraint(
                name="only_finished_attempts_score",
                condition=Q(status="finished", finished_at__isnull=False)
                | ~Q(status="finished") & Q(finished_at__isnull=True, score__isnull=True, month_points=0),
            ),
        ]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_untouched(self) -> bool:
        return self.is_open and not (self.stroke_count or self.hints or self.gave_up)

    @property
    def seconds(self) -> int:
        return self.ms // 1000

    @property
    def was_paused(self) -> bool:
        return self.counts_as_paused(self.paused, self.away_ms)

    @property
    def was_offline(self) -> bool:
        return self.reported_ms > MOST_REPORTED_MS

    @cached_property
    def best_score(self) -> int:
        """Of all of the player's attempts at this puzzle."""
        scores = self.player.attempts.filter(puzzle=self.puzzle_id).values_list("score", flat=True)
        return max(score or 0 for score in scores)

    @staticmethod
    def counts_as_paused(paused: bool, away_ms: int) -> bool:
        # A reload stops the clock for a moment, which nobody would call a pause.
        return paused or away_ms > 3000

    def note_begun(self, now: datetime) -> None:
        if not self.begun_at:
            self.begun_at, self.begun_on = now, timezone.localdate(now)

    def cells(self, state: str) -> frozenset[int]:
        return frozenset(cell for cell, mark in enumerate(self.marks) if mark == state)

    def log(self) -> list["Stroke"]:
        """Every stroke, in order. For many attempts, `prefetch_related("strokes")` saves a query each."""
        if self.packed_log is None:
            return [stroke for stroke in self.strokes.all() if stroke.number < self.stroke_count]
        return [
            Stroke(attempt=self, number=number, uid=f"p{number}", kind=kind, changes=changes, at=at)
            for number, (kind, changes, at) in enumerate(packed_logs.unpack(bytes(self.packed_log)))
        ]


class Stroke(models.Model):
    class Kind(models.TextChoices):
        MARK = "mark"
        UNDO = "undo"
        REDO = "redo"
        CLEAR = "clear"
        REWIND = "rewind"
        TRIAL = "trial"
        KEEP = "keep"
        DROP = "drop"
        NOTE = "note"
        DEEPER = "deeper"
        FAIL = "fail"

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="strokes", db_index=False)
    number = models.PositiveIntegerField(help_text="Its place in the log, from 0.")
    uid = models.CharField(max_length=16, help_text="Chosen by the page.")
    kind = models.CharField(max_length=6, choices=Kind)
    changes = models.JSONField(
        help_text='The cells that became "black", "white" and "grey", and any "notes".'
    )
    at = models.PositiveBigIntegerField(help_text="Milliseconds into the attempt, as the page saw it.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["attempt", "number"], name="one_stroke_a_number")]

    def __str__(self) -> str:
        return f"Stroke {self.number}"

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.uid,
            "kind": self.kind,
            "black": [],
            "white": [],
            "grey": [],
            **self.changes,
            "at": self.at,
        }

    @property
    def cells(self) -> list[int]:
        """Those whose mark it changes."""
        return [cell for state in packed_logs.STATES for cell in self.changes.get(state, ())]

    @property
    def notes(self) -> Notes:
        return dict(self.changes.get("notes", ()))

    @property
    def size(self) -> int:
        return len(self.cells) + NOTE_SIZE * len(self.notes)

    def applied_to(self, marks: str) -> str:
        cells = list(marks)
        for name, state in (("black", BLACK), ("white", WHITE), ("grey", GREY)):
            for cell in self.changes.get(name, ()):
                cells[cell] = state
        return "".join(cells)
