"""A setter's things at a sign-in, in the download, and when their account is deleted."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from .. import days
from ..engine.studio.lookalikes import near_copies
from ..models import Like, Offer, Player, Puzzle, SavedDraft, TakenDown
from ..signals import attempts_adopted
from . import closing, drafts, sharing


@receiver(attempts_adopted)
def adopt(player: Player, guest_id: int, **kwargs: Any) -> None:
    theirs = SavedDraft.objects.filter(player=guest_id)
    for twin in theirs.filter(name__in=player.drafts.values("name")):
        twin.name = drafts.new_name()
        twin.save(update_fields=["name"])
    theirs.update(player=player)
    Like.objects.filter(player=guest_id).exclude(puzzle__in=player.likes.values("puzzle")).update(
        player=player
    )
    player.likes.filter(puzzle__setter=player).delete()
    TakenDown.objects.filter(setter=guest_id).update(setter=player)
    for offer in player.offers.private():
        links = {link: link.clues for link in sharing.shared_by(player)}
        closing.close(near_copies([offer.grid], links), offer=offer)


def forget(player: Player) -> None:
    """Only a daily that is out keeps its title and byline."""
    sharing.remove(sharing.shared_by(player))
    Puzzle.objects.filter(setter=player, date__gt=days.latest()).update(theme="", author="")


def exported(player: Player | None) -> dict[str, list[Any]]:
    puzzles = Puzzle.objects.filter(setter=player) if player else Puzzle.objects.none()
    offered = ("title", "byline", "clues", "language", "created_at", "declined", "note", "undone_for")
    words = {"title": F("theme"), "byline": F("author")}
    return {
        "puzzles_set": list(
            puzzles.values("slug", "rules", "clues", "date", "is_listed", "language", **words)
        ),
        "offers": list(Offer.objects.filter(setter=player).values(*offered)),
        "drafts": [
            {"id": draft.name, "changed_at": draft.changed_at, **(draft.content or {})}
            for draft in drafts.kept_by(player)
        ],
        "likes": list(Like.objects.filter(player=player).values_list("puzzle__slug", flat=True)),
        "taken_down": list(TakenDown.objects.filter(setter=player).values_list("text", flat=True)),
    }
