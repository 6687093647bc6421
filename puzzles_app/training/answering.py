"""Help with a position, an answer to it, and all that the answer changes."""

from collections.abc import Set
from dataclasses import asdict
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ..coach.thinking import think
from ..engine.hints import Hint
from ..engine.logic import OutOfTime
from ..engine.training import judging
from ..engine.training.judging import Verdict
from ..models import Exercise, Player, Trainee, TrainingPosition
from ..play import attempts
from ..web import limits
from ..web.database import with_write_lock
from ..web.refusals import BadRequest, Busy, Missing
from . import repeats, sprints
from .skill import Estimate, Skill

Outcome = Exercise.Outcome

# The stages of help.
NAME, PLACE, ANSWER = 1, 2, 3


def fetch(player: Player | None, exercise_id: int) -> Exercise:
    for exercise in Exercise.objects.filter(player=player, pk=exercise_id).select_related(
        "position", "sprint"
    ):
        return exercise
    raise Missing(_("This position is no longer yours. Go on to the next."), "no_exercise")


def own_step(exercise: Exercise, requester: limits.Requester) -> Hint:
    try:
        return think(partial(judging.own_step, exercise.cut), requester)
    except OutOfTime:
        raise Busy from None


def help_with(exercise: Exercise, stage: int, requester: limits.Requester) -> tuple[Exercise, Verdict | None]:
    """Asking for a stage twice counts once. A sprint has only the last, which passes the position."""
    limits.TRAINING.spend(exercise.player_id)
    if stage == ANSWER or exercise.sprint or not exercise.is_open:
        hint = own_step(exercise, requester)
        return _record(exercise, is_right=False, stage=ANSWER), Verdict(hint)
    return _record(exercise, None, stage), None


def answer(
    exercise: Exercise, black: Set[int], white: Set[int], requester: limits.Requester
) -> tuple[Exercise, Verdict]:
    """Only the first counts. Right marks that have no reason yet change nothing."""
    cut = exercise.cut
    grey = {cell for cell, clue in enumerate(cut.grid.clues) if not clue} - cut.given
    if not (black | white) or black & white or not grey >= black | white:
        raise BadRequest("black and white must hold at least one cell, and only grey cells, each once.")
    limits.TRAINING.spend(exercise.player_id)
    try:
        verdict = think(partial(judging.judge, cut, black, white), requester)
    except OutOfTime:
        raise Busy from None
    if verdict.hint:
        exercise = _record(exercise, not verdict.wrong)
    elif not exercise.is_open:
        verdict = Verdict(own_step(exercise, requester))
    return exercise, verdict


@with_write_lock
@transaction.atomic
def _record(asked: Exercise, is_right: bool | None, stage: int = 0) -> Exercise:
    exercise = fetch(attempts.lock(asked.player), asked.pk)
    if not exercise.is_open or (exercise.sprint and not sprints.takes_answers(exercise.sprint)):
        return exercise
    exercise.help = max(exercise.help, stage)
    if is_right is not None:
        exercise.outcome = (
            (Outcome.HELPED if exercise.help else Outcome.SOLVED) if is_right else Outcome.MISSED
        )
        exercise.answered_at = timezone.now()
        _rate(exercise)
        repeats.note(exercise)
        if exercise.sprint:
            sprints.note(exercise.sprint, exercise.outcome)
    exercise.save()
    return exercise


def _rate(exercise: Exercise) -> None:
    trainee, position = Trainee.objects.get(player=exercise.player_id), exercise.position
    skill = Skill.read(trainee.skill)
    before = skill.rating
    rated = add_to(skill, exercise)
    exercise.rating_change, trainee.skill = skill.rating - before, asdict(skill)
    trainee.save(update_fields=["skill"])
    if rated != (position.mu, position.sigma):
        TrainingPosition.objects.filter(pk=position.pk).update(mu=rated.mu, sigma=rated.sigma)


def add_to(skill: Skill, exercise: Exercise) -> Estimate:
    """Returns the position's rating after it."""
    pattern, rating = exercise.position.pattern, Estimate(exercise.position.mu, exercise.position.sigma)
    skill.count(pattern, exercise.outcome)
    return (
        skill.rate(pattern, exercise.outcome, rating, is_named=exercise.is_named)
        if exercise.is_rated
        else rating
    )
