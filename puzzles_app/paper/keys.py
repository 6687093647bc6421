"""Handing in a puzzle that was solved on paper."""

from django.db import transaction
from django.utils import timezone

from ..engine.answer_key import answer_key, key_matches
from ..models import BLACK, Player, Puzzle, Stroke
from ..play import attempts
from ..web import limits


def _tried_by(player: Player, puzzle: Puzzle) -> str:
    return f"{player.pk} {puzzle.pk}"


def tries_left(player: Player | None, puzzle: Puzzle) -> int:
    return limits.KEY_TRIES.left(_tried_by(player, puzzle)) if player else limits.KEY_TRIES.count


def is_right(printed: Puzzle, typed: str) -> bool:
    rows = printed.key_rows or []
    return bool(rows) and key_matches(typed, answer_key(printed.grid, printed.wall, rows))


def hand_in(player: Player, puzzle: Puzzle, printed: Puzzle, typed: str, address: str) -> bool:
    """Finish the puzzle if `typed` is its key as `printed`. A wrong key leaves the attempts as they were."""
    # Counted before the comparison, so that tries sent side by side cannot pass the limit.
    counted = [
        limits.KEY_TRIES.spend(_tried_by(player, puzzle)),
        limits.KEY_TRIES_BY_ADDRESS.spend(f"{address} {puzzle.pk}"),
    ]
    if not is_right(printed, typed):
        return False
    for key in counted:
        limits.take_back(key)
    finish(player, puzzle, address)
    return True


@transaction.atomic
def finish(player: Player, puzzle: Puzzle, address: str) -> None:
    attempt = attempts.open_attempt(player, puzzle, address=address)
    if attempt.is_open:
        # The wall is drawn in, so that the finished puzzle looks like any other.
        changes = {"black": sorted(puzzle.wall), "white": sorted(attempt.cells(BLACK) - puzzle.wall)}
        stroke = Stroke(uid="paper", kind=Stroke.Kind.MARK, changes=changes, at=attempt.ms)
        attempt.on_paper = True
        attempts.finish(attempt, timezone.now(), attempts.append(attempt, [stroke]))
