"""How far a player has come in the course."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction

from ..engine.training import library
from ..engine.training.positions import wall_of
from ..models import Attempt, Player, Puzzle, Trainee
from ..play import attempts
from ..web import limits
from ..web.database import with_write_lock
from .chapters import CHAPTERS, Chapter
from .choosing import FOR_A_CHAPTER
from .skill import Skill


@dataclass(frozen=True)
class ChapterProgress:
    chapter: Chapter
    skill: Skill
    lessons: Collection[str] = ()
    has_solved_puzzle: bool = False

    @property
    def needed(self) -> int:
        return FOR_A_CHAPTER * len(self.chapter.codes)

    @cached_property
    def solved(self) -> int:
        """Positions, in any kind of training, and without help."""
        return sum(min(FOR_A_CHAPTER, self.skill.at(code).solved) for code in self.chapter.codes)

    @property
    def parts(self) -> tuple[bool, bool, bool]:
        """Whether the lesson, the positions and the puzzle are done. The first is, if the others are."""
        has_positions = self.solved == self.needed
        if self.chapter.lessons:
            has_lesson = all(lesson.slug in self.lessons for lesson in self.chapter.lessons)
        else:
            has_lesson = any(self.skill.at(code).tried for code in self.chapter.codes)
        return has_lesson or (has_positions and self.has_solved_puzzle), has_positions, self.has_solved_puzzle

    @property
    def parts_done(self) -> int:
        return sum(self.parts)

    @property
    def is_done(self) -> bool:
        return all(self.parts)


def trainee_of(player: Player | None) -> Trainee:
    """An unsaved one for whoever has not trained."""
    return Trainee.objects.filter(player=player).first() or Trainee()


def progress(player: Player | None, trainee: Trainee) -> list[ChapterProgress]:
    skill = Skill.read(trainee.skill)
    finished = Attempt.objects.filter(player=player, status=Attempt.Status.FINISHED)
    solved = set(
        finished.filter(puzzle__slug__in=map(_slug, CHAPTERS.values())).values_list("puzzle__slug", flat=True)
    )
    return [
        ChapterProgress(each, skill, trainee.lessons, _slug(each) in solved) for each in CHAPTERS.values()
    ]


def _slug(chapter: Chapter) -> str:
    return f"course-{chapter.slug}"


def puzzle_of(chapter: Chapter) -> Puzzle:
    """It is stored when it is first asked for."""
    stored = Puzzle.objects.filter(slug=_slug(chapter))
    if not stored.exists():
        grid = library.whole_puzzle(chapter.slug)
        fields = {"slug": _slug(chapter), "level": chapter.rung, "rung": chapter.rung}
        puzzle = Puzzle.of(grid, wall_of(grid), kind=Puzzle.Kind.COURSE, **fields)
        Puzzle.objects.bulk_create([puzzle], ignore_conflicts=True)
    return stored.get()


@with_write_lock
@transaction.atomic
def add_lessons(player: Player, slugs: Collection[str]) -> list[str]:
    """Returns all that are solved."""
    limits.TRAINING.spend(attempts.lock(player).pk)
    trainee, _ = Trainee.objects.get_or_create(player=player)
    trainee.lessons = lessons = sorted({*trainee.lessons, *slugs})
    trainee.save(update_fields=["lessons"])
    return lessons
