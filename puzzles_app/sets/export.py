"""A player's sets and rounds, for the download of their data. It names no other player."""

from typing import Any

from ..models import Entrant, Player, PuzzleSet, Round
from . import editing

ROUND_FIELDS = ("minutes", "is_window", "opens_at", "ends_at", "allows_hints", "allows_checking")


def _set(found: PuzzleSet) -> dict[str, Any]:
    puzzles = [
        {"id": puzzle.slug, "points": item.points, "rules": puzzle.rules, "grid": puzzle.clues.splitlines()}
        | {"title": puzzle.theme, "byline": puzzle.author}
        for item, puzzle in found.made()
    ]
    return {
        "title": found.title,
        "url": found.get_absolute_url(),
        "created_at": found.created_at,
        "puzzles": puzzles,
    }


def _entry(entrant: Entrant) -> dict[str, Any]:
    fields = ("nickname", "joined_at", "start", "is_removed", "points", "ms")
    own = {name: getattr(entrant, name) for name in fields} | {
        "wrong_keys": sum(map(len, entrant.wrong_keys.values()))
    }
    return {"title": str(entrant.round), "url": entrant.round.get_absolute_url()} | own


def of(player: Player | None) -> dict[str, Any]:
    own = {"owner": player, "owner__isnull": False}
    hosted = Round.objects.filter(**own).order_by("pk")
    played = Entrant.objects.filter(player=player).select_related("round").order_by("pk")
    return {
        "sets": [
            _set(each) | {"is_listed": each.is_listed}
            for each in editing.packs().filter(**own).order_by("pk")
        ],
        "rounds": {
            "hosted": [
                _set(each) | {name: getattr(each, name) for name in ("code", *ROUND_FIELDS)}
                for each in hosted
            ],
            "played": [_entry(entrant) for entrant in played],
        },
    }
