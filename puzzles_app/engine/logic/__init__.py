"""Solving as a person does: one named technique at a time, always the easiest there is."""

from .solving import Grade, OutOfTime, Step, effort, grade, late_rows
from .techniques import TECHNIQUES, Technique

__all__ = ["TECHNIQUES", "Grade", "OutOfTime", "Step", "Technique", "effort", "grade", "late_rows"]
