"""What an attempt counts for, and what help it may have. Where its puzzle appears decides both."""

from django.utils.translation import gettext as _

from ..models import Attempt, Puzzle
from ..publishing import published


def is_by_setter(attempt: Attempt) -> bool:
    """Of a puzzle that others compete on, and whose answer this player knows."""
    return attempt.puzzle.has_times and attempt.player_id == attempt.puzzle.setter_id


def competes(attempt: Attempt) -> bool:
    """Its finish can be a first solve, with a place among the puzzle's times."""
    return attempt.puzzle.has_times and not is_by_setter(attempt)


def earns_points(attempt: Attempt) -> bool:
    return attempt.puzzle.is_daily and not is_by_setter(attempt)


def earns_bonus(attempt: Attempt) -> bool:
    return attempt.is_first and not attempt.hints and not attempt.on_paper


def limits_thinking(puzzle: Puzzle) -> bool:
    """A visitor's grid can be made to take long, so the time spent on its hints is counted."""
    return puzzle.is_pasted


def why_no_hints(puzzle: Puzzle) -> str | None:
    if not puzzle.is_pasted:
        return None
    if published.copied_by(puzzle.grid):
        return _(
            "This grid is one of the daily puzzles, or nearly. Hints are given only on that puzzle’s page."
        )
    if puzzle.verdict == Puzzle.Verdict.NONE:
        return _("This puzzle has no solution, so no hint would be true.")
    return None


def may_give_up(puzzle: Puzzle) -> bool:
    """Whether its walkthrough opens to a player who has not solved it."""
    return not puzzle.has_times and puzzle.verdict != Puzzle.Verdict.NONE


def why_no_walkthrough(attempt: Attempt) -> str | None:
    if attempt.is_open and attempt.puzzle.has_times:
        return _("The walkthrough shows the solution, so it opens once you have solved the puzzle.")
    return why_no_hints(attempt.puzzle)
