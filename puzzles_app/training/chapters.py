"""The course, from the rules to Expert."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from ..coach.lessons import level_lessons, rule_lessons
from ..coach.lessons.drawing import Words
from ..coach.lessons.lesson import Lesson
from ..engine.hints.pattern import Pattern
from ..engine.hints.patterns import PATTERNS
from ..engine.levels import Level


@dataclass(frozen=True)
class Chapter:
    """`slug` is stored, in the name of its puzzle."""

    slug: str
    title: Words
    advice: Words
    codes: tuple[str, ...]
    lessons: tuple[Lesson, ...] = ()

    @property
    def patterns(self) -> list[Pattern]:
        return [PATTERNS[code] for code in self.codes]

    @property
    def rung(self) -> Level:
        return self.patterns[-1].rung

    @property
    def number(self) -> int:
        return list(CHAPTERS).index(self.slug) + 1


CHAPTERS = {
    chapter.slug: chapter
    for chapter in (
        Chapter(
            "rules",
            _("The rules"),
            _(
                "Begin with the clues that have the least room: big ones,"
                " and those at an edge or beside marks."
            ),
            ("all-or-nothing", "only-one-way", "clue-complete"),
            rule_lessons.LESSONS,
        ),
        Chapter(
            "wall",
            _("A thin, joined wall"),
            _(
                "After each new black cell, look for a square with three,"
                " and for a piece that is nearly shut in."
            ),
            ("no-square", "one-way-out", "pocket"),
            (level_lessons.EASY,),
        ),
        Chapter(
            "room",
            _("Clues with room"),
            _(
                "A clue that fits in several ways can still decide cells."
                " Slide its runs round, and see what stays."
            ),
            ("run-on-edge", "common-cells", "opposites-differ", "opposites-match"),
        ),
        Chapter(
            "squares",
            _("Clues beside the wall"),
            _("Where the wall passes close to a clue, some ways to place the clue would make it too thick."),
            ("beside-the-wall", "few-whites"),
            (level_lessons.MEDIUM,),
        ),
        Chapter(
            "ways-out",
            _("Leaving a way out"),
            _("A clue’s white cells are fences. Near edges and dots, ask what each placement would shut in."),
            ("dead-corner", "cut-off-run", "let-the-wall-out"),
        ),
        Chapter(
            "pairs",
            _("Pairs and bridges"),
            _(
                "When no single clue helps, look at clues whose rings overlap,"
                " and then at the wall as a whole."
            ),
            ("shared-cells", "big-and-small", "bridge"),
            (level_lessons.HARD,),
        ),
        Chapter(
            "either",
            _("One or the other"),
            _("Find a place with few choices, and look one move past each. What they all give is true."),
            ("two-ways-out", "not-both", "squares-around"),
            (level_lessons.TOUGH,),
        ),
        Chapter(
            "barriers",
            _("Barriers"),
            _(
                "White cells and clues that touch, even at corners, form a barrier."
                " A clue must not complete one."
            ),
            ("corridor", "cut-in-two", "clue-way-out", "clue-bridge"),
        ),
        Chapter(
            "neighbours",
            _("Clues that push each other"),
            _("Start from the clue with the fewest placements, and follow each into the rings next to it."),
            ("knock-on", "three-clues"),
        ),
        Chapter(
            "what-if",
            _("What if"),
            _("When no pattern is left, suppose a colour where it forces the most, and follow it."),
            ("what-if", "cases", "long-what-if"),
        ),
    )
}
# Easiest first. Only "Last cell" is missing from classic Tapa's, as no puzzle of the site needs it.
TAUGHT = [code for chapter in CHAPTERS.values() for code in chapter.codes]
LESSONS = [lesson.slug for chapter in CHAPTERS.values() for lesson in chapter.lessons]
