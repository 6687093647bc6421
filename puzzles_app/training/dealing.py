"""Giving a player a position. One that they have not answered stays theirs, so a reload skips nothing."""

from hashlib import sha256
from random import Random
from typing import NamedTuple

from django.db import transaction

from ..engine.grid import Grid
from ..engine.symmetry import fingerprint
from ..engine.training import library
from ..engine.training.library import Listed
from ..engine.training.positions import TURNS
from ..models import Exercise, Player, Puzzle, Sprint, Trainee, TrainingPosition
from ..play import attempts
from ..web import limits, storage
from ..web.database import with_write_lock
from ..web.refusals import Busy
from . import choosing, repeats, sprints
from .chapters import CHAPTERS
from .skill import POSITION_SIGMA, Skill

Mode = Exercise.Mode

# The puzzles of so many last positions are avoided.
RECENT = 10


class Wish(NamedTuple):
    """`topic` is a pattern or a chapter. A `seed` names one of a pattern's. `begin` starts a sprint."""

    mode: str
    topic: str = ""
    seed: str = ""
    begin: bool = False


def deal(player: Player, wish: Wish, address: str) -> Exercise | None:
    """None if nothing is due, or no sprint is running."""
    library.positions()  # read before the transaction, which on SQLite holds up every other writer
    return _deal(player, wish, address)


@with_write_lock
@transaction.atomic
def _deal(player: Player, wish: Wish, address: str) -> Exercise | None:
    limits.TRAINING.spend(attempts.lock(player).pk)
    sprint = sprints.running(player, begin=wish.begin) if wish.mode == Mode.SPRINT else None
    if wish.mode == Mode.SPRINT and not sprint:
        return None
    chance = Random(sha256(wish.seed.encode(errors="replace")).digest() if wish.seed else None)
    topic = f"{wish.topic}/{chance.getrandbits(32):x}" if wish.seed else wish.topic
    kind = {"player": player, "mode": wish.mode, "topic": topic, "sprint": sprint}
    waiting = Exercise.objects.filter(outcome=Exercise.Outcome.OPEN, **kind).select_related("position")
    if wish.mode == Mode.DUE:
        waiting = waiting.filter(position__in=repeats.due(player).values("position"))
    if exercise := waiting.order_by("pk").last():
        return exercise

    skill = Skill.read(Trainee.objects.get_or_create(player=player)[0].skill)
    turns = list(range(TURNS))
    if wish.mode != Mode.DUE:
        position, is_new = _from_the_library(player, wish, skill, sprint, chance)
    elif repeat := repeats.due(player).select_related("position").first():
        position, is_new = repeat.position, False
        turns.remove(repeat.turn)
    else:
        return None
    storage.spend(storage.ROW, player, address)
    return Exercise.objects.create(
        position=position, turn=chance.choice(turns), is_rated=is_new and not sprint, **kind
    )


def _from_the_library(
    player: Player, wish: Wish, skill: Skill, sprint: Sprint | None, chance: Random
) -> tuple[TrainingPosition, bool]:
    """And whether it is new to the player."""
    recent = [each.position for each in player.exercises.select_related("position").order_by("-pk")[:RECENT]]
    last = recent[0].pattern if recent else ""
    if sprint:
        pattern = choosing.sprint_pattern(sprint.solved, chance)
    elif wish.mode == Mode.CHAPTER:
        pattern = choosing.chapter_pattern(skill, CHAPTERS[wish.topic], last)
    else:
        pattern = wish.topic or choosing.rated_pattern(skill, last, chance)
    seen = set(player.exercises.filter(position__pattern=pattern).values_list("position__key", flat=True))
    if wish.seed:
        ranked = chance.sample(library.positions()[pattern], len(library.positions()[pattern]))
    elif sprint:
        ranked = choosing.ranked(
            pattern, choosing.sprint_rating(sprint.solved), {}, seen, _grids(recent), chance
        )
    else:
        ratings = dict(TrainingPosition.objects.filter(pattern=pattern, owner=None).values_list("key", "mu"))
        is_being_learned = wish.mode == Mode.CHAPTER and skill.at(pattern).solved < choosing.FOR_A_CHAPTER
        wanted = 0 if is_being_learned else skill.wanted_rating(pattern)
        ranked = choosing.ranked(pattern, wanted, ratings, seen, _grids(recent), chance)
    for listed in ranked:
        if not _is_kept_for_a_date(listed.grid):
            return _stored(listed), listed.key not in seen
    raise Busy


def _grids(positions: list[TrainingPosition]) -> set[Grid]:
    return {position.cut.grid for position in positions}


def _is_kept_for_a_date(grid: Grid) -> bool:
    """A small grid can come up twice, and staff can schedule any."""
    dated = (Puzzle.Kind.DAILY, Puzzle.Kind.SPECIAL, Puzzle.Kind.STOCK)
    return Puzzle.objects.filter(fingerprint=fingerprint(grid), kind__in=dated).exists()


def _stored(listed: Listed) -> TrainingPosition:
    fields = TrainingPosition.fields_of(listed.cut) | {"mu": listed.rating, "sigma": POSITION_SIGMA}
    return TrainingPosition.objects.get_or_create(key=listed.key, defaults=fields)[0]
