"""A player's clubs, challenges and ratings, for the download of their data. It names no other player."""

from typing import Any

from django.db.models import F

from puzzles_app.models import Player

from .models import Challenge, ChallengeEntry, Membership, Rating


def of(player: Player | None) -> dict[str, Any]:
    clubs = Membership.objects.filter(player=player).order_by("pk")
    made = Challenge.objects.filter(attempt__player=player).select_related("attempt__puzzle").order_by("pk")
    accepted = ChallengeEntry.objects.filter(player=player).order_by("pk")
    ratings = Rating.objects.filter(player=player).order_by("day")
    return {
        "clubs": list(clubs.values("is_owner", "joined_at", name=F("club__name"))),
        "challenges": {
            "made": [
                {
                    "puzzle": each.attempt.puzzle.slug,
                    "url": each.get_absolute_url(),
                    "created_at": each.created_at,
                }
                for each in made
            ],
            "accepted": list(accepted.values("accepted_at", puzzle=F("challenge__attempt__puzzle__slug"))),
        },
        "ratings": list(ratings.values("day", "value", "mu", "sigma", "puzzles")),
    }
