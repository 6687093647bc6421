"""A set's puzzles, and all play at them, go with the set."""

from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from ..models import Attempt, Item, Puzzle, PuzzleSet


@receiver(post_delete, sender=Item)
def delete_its_puzzle(instance: Item, **kwargs: Any) -> None:
    if instance.puzzle_id is None:
        return
    puzzle = Puzzle.objects.filter(pk=instance.puzzle_id)
    attempts = Attempt.objects.filter(puzzle=instance.puzzle_id).only("pk")
    # Locked first, so that no attempt or stroke is added in between.
    for rows in (puzzle, attempts):
        list(rows.select_for_update().values_list("pk"))
    attempts.delete()
    puzzle.delete()


def delete(found: PuzzleSet) -> None:
    """A puzzle at a time, as hundreds may have played each, and SQLite has one writer."""
    for item in found.items.all():
        item.delete()
    found.delete()
