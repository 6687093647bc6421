"""A player's training, for the download of their data."""

from typing import Any

from django.db.models import F

from ..models import Exercise, Player, Repeat, Sprint, TrainingPosition
from .course import trainee_of
from .skill import Skill

EXERCISE_FIELDS = (
    "turn",
    "mode",
    "topic",
    "is_rated",
    "help",
    "outcome",
    "rating_change",
    "opened_at",
    "answered_at",
)


def of(player: Player | None) -> dict[str, Any]:
    trainee = trainee_of(player)
    skill = Skill.read(trainee.skill)
    exercises = Exercise.objects.filter(player=player).order_by("pk")
    repeats = Repeat.objects.filter(player=player).order_by("pk")
    stalls = TrainingPosition.objects.filter(owner=player).exclude(owner=None).order_by("pk")
    position = {"key": F("position__key"), "pattern": F("position__pattern")}
    return {
        "rating": skill.rating if skill.rated else None,
        "patterns": {code: each._asdict() for code, each in skill.patterns.items()},
        "lessons": trainee.lessons,
        "exercises": list(exercises.values(*EXERCISE_FIELDS, **position)),
        "repeats": list(repeats.values("due_on", "successes", **position)),
        "stalls": list(stalls.values("key", "pattern", "clues", "rules", "given")),
        "sprints": list(
            Sprint.objects.filter(player=player).order_by("pk").values("began_at", "ends_at", "solved")
        ),
    }
