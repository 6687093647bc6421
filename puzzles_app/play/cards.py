"""Puzzles as a player sees them in a list: how far they have come, and in what time."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from ..models import GREY, Attempt, Player, Puzzle
from .progress import PuzzleStatus


@dataclass(frozen=True)
class Card:
    """`attempt` is the player's first finish, or else the one they have begun. `points` is their best."""

    puzzle: Puzzle
    attempt: Attempt | None = None
    points: int = 0

    @property
    def status(self) -> PuzzleStatus:
        if self.attempt is None:
            return PuzzleStatus.UNPLAYED
        return PuzzleStatus.BEGUN if self.attempt.is_open else PuzzleStatus.SOLVED

    @property
    def is_solved(self) -> bool:
        return self.status == PuzzleStatus.SOLVED

    @property
    def marks(self) -> str:
        return self.attempt.marks if self.attempt else ""

    @property
    def percent_marked(self) -> int:
        return 100 * (len(self.marks) - self.marks.count(GREY)) // max(1, self.puzzle.free_cells)


def begun(player: Player | None) -> QuerySet[Attempt]:
    """The unfinished attempts with a mark or a hint, the last played first."""
    going_on = Attempt.objects.filter(player=player, status=Attempt.Status.OPEN, gave_up=False)
    return going_on.exclude(Attempt.UNTOUCHED).order_by("-played_at")


def of(player: Player | None, puzzles: Iterable[Puzzle]) -> list[Card]:
    puzzles = list(puzzles)
    finished = Attempt.objects.filter(player=player, status=Attempt.Status.FINISHED)
    # Of a puzzle's attempts, the one that comes last here is shown.
    attempts = [
        *begun(player).filter(puzzle__in=puzzles),
        *finished.filter(puzzle__in=puzzles).order_by("is_first_solve", "-finished_at"),
    ]
    shown = {attempt.puzzle_id: attempt for attempt in attempts}
    best = {
        attempt.puzzle_id: attempt.score for attempt in sorted(attempts, key=lambda each: each.score or 0)
    }
    return [Card(puzzle, shown.get(puzzle.pk), best.get(puzzle.pk) or 0) for puzzle in puzzles]


def unfinished(attempts: QuerySet[Attempt]) -> list[Card]:
    cards = (Card(attempt.puzzle, attempt) for attempt in attempts.select_related("puzzle"))
    return [card for card in cards if card.puzzle.is_released and not card.puzzle.is_ahead]
