"""A set's puzzles, and all play at them, go with the set."""

from typing import Any

from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver

from ..models import Attempt, Item, Puzzle, PuzzleSet


@receiver(pre_delete, sender=Item)
def delete_its_play(instance: Item, **kwargs: Any) -> None:
    """Before a round's entrants go, as a finish too locks its attempt first."""
    attempts = Attempt.objects.filter(puzzle=instance.puzzle_id).only("pk")
    # Locked, so that no attempt or stroke is added in between.
    for rows in (Puzzle.objects.filter(item=instance), attempts):
        list(rows.select_for_update(of=("self",)).values_list("pk"))
    attempts.delete()


@receiver(post_delete, sender=Item)
def delete_its_puzzle(instance: Item, **kwargs: Any) -> None:
    if instance.puzzle_id:
        Puzzle.objects.filter(pk=instance.puzzle_id).delete()


def delete(found: PuzzleSet) -> None:
    """A puzzle at a time, as hundreds may have played each, and SQLite has one writer."""
    for item in found.items.all():
        item.delete()
    found.delete()
