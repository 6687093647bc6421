"""The levels, each a statement about the reasoning that a puzzle needs."""

from enum import StrEnum

from .language import pgettext


class Level(StrEnum):
    """No day has an Expert: a day's levels are `DAILY_LEVELS`."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    TOUGH = "tough"
    MIXED = "mixed"
    EXPERT = "expert"

    @property
    def label(self) -> str:
        match self:
            case Level.EASY:
                return pgettext("level", "Easy")
            case Level.MEDIUM:
                return pgettext("level", "Medium")
            case Level.HARD:
                return pgettext("level", "Hard")
            case Level.TOUGH:
                return pgettext("level", "Tough")
            case Level.MIXED:
                return pgettext("level", "Mixed")
            case Level.EXPERT:
                return pgettext("level", "Expert")


DAILY_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD, Level.TOUGH, Level.MIXED)
# The rungs of the daily levels, easiest first. Mixed is no rung: each stands on one of the last three.
RUNGS = (Level.EASY, Level.MEDIUM, Level.HARD, Level.TOUGH)
ALL_RUNGS = (*RUNGS, Level.EXPERT)
