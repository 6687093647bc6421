"""The levels, each a statement about the reasoning that a puzzle needs."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    TOUGH = "tough"
    MIXED = "mixed"

    @property
    def label(self) -> str:
        return self.value.capitalize()


# Easiest first. Mixed is no rung: each Mixed puzzle stands on one of the last three.
RUNGS = (Level.EASY, Level.MEDIUM, Level.HARD, Level.TOUGH)
