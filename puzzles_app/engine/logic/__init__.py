"""Solving as a person does: one named technique at a time, always the easiest there is."""

from .solving import Grade, OutOfTime, Step, grade, late_rows
from .techniques import TECHNIQUES, Technique

__all__ = ["TECHNIQUES", "Grade", "OutOfTime", "Step", "Technique", "grade", "late_rows"]
