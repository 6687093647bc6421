"""At a sign-in, the guest's training becomes the account's."""

from dataclasses import asdict
from typing import Any

from django.dispatch import receiver

from ..models import Exercise, Player, Repeat, Sprint, Trainee, TrainingPosition
from ..signals import attempts_adopted
from .answering import add_to
from .skill import Skill

# Of the guest's answers, so many of the last are rated again for the account.
MOST_REPLAYED = 500


@receiver(attempts_adopted)
def adopt_training(player: Player, guest_id: int, **kwargs: Any) -> None:
    if guest := Trainee.objects.filter(player=guest_id).first():
        trainee, _ = Trainee.objects.get_or_create(player=player)
        trainee.skill = _with_answers_of(guest_id, trainee.skill) if trainee.skill else guest.skill
        trainee.lessons = sorted({*trainee.lessons, *guest.lessons})
        trainee.save()
    known = Repeat.objects.filter(player=player).values("position")
    Repeat.objects.filter(player=guest_id).exclude(position__in=known).update(player=player)
    Exercise.objects.filter(player=guest_id).update(player=player)
    Sprint.objects.filter(player=guest_id).update(player=player)
    TrainingPosition.objects.filter(owner=guest_id).update(owner=player)


def _with_answers_of(guest_id: int, stored: dict[str, Any]) -> dict[str, Any]:
    skill = Skill.read(stored)
    answered = Exercise.objects.filter(player=guest_id).exclude(answered_at=None).select_related("position")
    for exercise in reversed(answered.order_by("-answered_at", "-pk")[:MOST_REPLAYED]):
        add_to(skill, exercise)
    return asdict(skill)
