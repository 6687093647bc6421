"""Which of the library's positions comes next. It knows nothing of the database."""

import math
from collections.abc import Collection, Mapping
from functools import cache
from random import Random

from ..engine.grid import Grid
from ..engine.training import library
from ..engine.training.library import Listed
from .chapters import TAUGHT, Chapter
from .skill import Skill

# How far a pattern's positions may lie from the wanted rating, before it is seldom chosen.
TOO_HARD, TOO_EASY = 70, 350
# A pattern is chosen e times as often for each so many points that the player is worse at it.
WEAKNESS = 55
MOST_WEAKNESS = 3
# One of so many nearest positions is taken.
NEAREST = 6
# A chapter asks for so many solved positions of each of its patterns.
FOR_A_CHAPTER = 2
SPRINT_START, SPRINT_STEP = 330, 35


@cache
def _span(pattern: str) -> tuple[int, int]:
    """The ratings between which most of its positions lie."""
    ratings = sorted(each.rating for each in library.positions()[pattern])
    return ratings[len(ratings) // 10], ratings[-1 - len(ratings) // 10]


def _fit(pattern: str, wanted: float) -> float:
    """The logarithm of a weight."""
    lowest, highest = _span(pattern)
    return -((max(0, lowest - wanted) / TOO_HARD) ** 2) - (max(0, wanted - highest) / TOO_EASY) ** 2


def _drawn(logarithms: Mapping[str, float], chance: Random) -> str:
    most = max(logarithms.values())
    return chance.choices(list(logarithms), [math.exp(each - most) for each in logarithms.values()])[0]


def rated_pattern(skill: Skill, last: str, chance: Random) -> str:
    """Mostly weak ones, among those that have positions for the player's rating. Never the `last` again."""
    weights = {
        code: _fit(code, skill.wanted_rating(code) - min(0, skill.at(code).mu))
        + min(MOST_WEAKNESS, -skill.at(code).mu / WEAKNESS)
        for code in TAUGHT
        if code != last
    }
    return _drawn(weights, chance)


def chapter_pattern(skill: Skill, chapter: Chapter, last: str) -> str:
    """Each in turn, but first those that the chapter still asks for."""
    start = chapter.codes.index(last) + 1 if last in chapter.codes else 0
    return min(
        chapter.codes[start:] + chapter.codes[:start], key=lambda code: skill.at(code).solved >= FOR_A_CHAPTER
    )


def sprint_rating(solved: int) -> int:
    """The same for everyone, so that a best can be beaten only by getting better."""
    return SPRINT_START + SPRINT_STEP * solved


def sprint_pattern(solved: int, chance: Random) -> str:
    return _drawn({code: _fit(code, sprint_rating(solved)) for code in TAUGHT}, chance)


def ranked(
    pattern: str,
    wanted: float,
    ratings: Mapping[str, float],
    seen: Collection[str],
    recent: Collection[Grid],
    chance: Random,
) -> list[Listed]:
    """The best first. `ratings` and `seen` go by key. A `recent` puzzle's other positions would be known."""
    positions = sorted(
        library.positions()[pattern],
        key=lambda each: (
            each.key in seen,
            each.grid in recent,
            abs(ratings.get(each.key, each.rating) - wanted),
        ),
    )
    first = [each for each in positions[:NEAREST] if (each.key in seen) == (positions[0].key in seen)]
    return chance.sample(first, len(first)) + positions[len(first) :]
