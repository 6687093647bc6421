"""What each level asks for: a size, a rung, a number of clues, a range of effort, and sometimes a theme."""

from collections.abc import Callable
from random import Random

from ..clues import clue_of
from ..levels import Level
from .standards import Plan, Theme

DAILY = {
    Level.EASY: Plan(6, 6, Level.EASY, clues=range(6, 9), effort=range(11, 23)),
    Level.MEDIUM: Plan(8, 8, Level.MEDIUM, clues=range(8, 12), effort=range(26, 52)),
    Level.HARD: Plan(10, 10, Level.HARD, clues=range(13, 17), effort=range(58, 116)),
    Level.TOUGH: Plan(12, 12, Level.TOUGH, clues=range(19, 26), effort=range(120, 240)),
}


def _theme(name: str, allows: Callable[[str], bool]) -> Theme:
    return Theme(name, frozenset(filter(allows, map(clue_of, range(256)))))


THEMES = (
    _theme("Only even numbers", lambda clue: set(clue) <= set("2468")),
    _theme("Only odd numbers", lambda clue: set(clue) <= set("1357")),
    _theme("Only clues of several numbers", lambda clue: len(clue) > 1),
    _theme("No number above 3", lambda clue: set(clue) <= set("123")),
    _theme("Not a single 1", lambda clue: "1" not in clue),
)
THEMED = 0.3
# An easier rung gets more ground, so that every Mixed puzzle is about as much work.
MIXED_AREAS = {Level.MEDIUM: range(156, 226), Level.HARD: range(96, 183), Level.TOUGH: range(64, 121)}
MIXED_EFFORT = range(80, 161)


def plan_for(level: Level, random: Random) -> Plan:
    if level is not Level.MIXED:
        return DAILY[level]
    rung = random.choice(list(MIXED_AREAS))
    sides = range(8, 16)
    width, height = random.choice([(w, h) for w in sides for h in sides if w * h in MIXED_AREAS[rung]])
    theme = random.choice(THEMES) if random.random() < THEMED else None
    size = width * height
    clues = range(round(size * (0.16 if theme else 0.135)), int(size * 0.18) + 1)
    return Plan(width, height, rung, clues, MIXED_EFFORT, theme)
