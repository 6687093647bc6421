"""Who may open a puzzle, what an attempt counts for, and what help it may have."""

from functools import partial

from django.utils.translation import gettext as _

from ..models import Attempt, Closure, Player, Puzzle, PuzzleSet, Round
from ..publishing import lookup, published
from . import entrants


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


def _is_in_own_set(player: Player, puzzle: Puzzle) -> bool:
    return player.sets.filter(items__puzzle=puzzle).exists()


def may_open(player: Player | None, puzzle: Puzzle) -> bool:
    """A set's puzzles are always open to its owner, and a round's to a player from their start."""
    if puzzle.is_released:
        return True
    if player is None or not puzzle.is_in_set:
        return False
    if (entrant := entrants.at(player.pk, puzzle)) and entrant.has_started:
        return not puzzle.closures.exists() or not puzzle.closures.for_a_daily().exists()
    return _is_in_own_set(player, puzzle)


def closed_in(found: PuzzleSet, player: Player | None) -> set[int]:
    """The ids of those that fail `may_open`, in a pack or in a round that the player has started."""
    if found.is_owned_by(player):
        return set()
    closures = Closure.objects.for_a_daily() if isinstance(found, Round) else Closure.objects.in_force()
    return set(closures.filter(link__item__set=found).values_list("link", flat=True))


def puzzle_for(player: Player | None, slug: str) -> Puzzle:
    return lookup.by_slug(slug, partial(may_open, player))


def is_secret(puzzle: Puzzle) -> bool:
    """Until each round of its host with this grid is over, it has no export, review or walkthrough."""
    own_round = entrants.round_of(puzzle)
    if own_round is None or not own_round.is_over:
        return own_round is not None
    again = Round.objects.unfinished().filter(items__puzzle__fingerprint=puzzle.fingerprint)
    return again.filter(owner=own_round.owner_id).exists()


def limits_thinking(puzzle: Puzzle) -> bool:
    """A visitor's grid can be made to take long, so the time spent on its hints is counted."""
    return puzzle.kind in Puzzle.BROUGHT


def why_shut(player: Player, puzzle: Puzzle) -> str | None:
    """While a round runs, nothing explains its grids, not even to those who have solved them."""
    if puzzle.has_times or puzzle.chapter_url:
        return None
    is_competing = is_secret(puzzle) and not _is_in_own_set(player, puzzle)
    if is_competing or published.is_in_a_round(puzzle.grid, player):
        return published.shut_for_a_round()
    return None


def why_no_solution(player: Player, puzzle: Puzzle) -> str | None:
    return why_shut(player, puzzle) or _why_no_logic(puzzle)


def why_no_hints(attempt: Attempt) -> str | None:
    lesson = entrants.round_of(attempt.puzzle)
    if lesson and lesson.allows_hints and not lesson.is_over:
        return _why_no_logic(attempt.puzzle)
    return why_no_solution(attempt.player, attempt.puzzle)


def _why_no_logic(puzzle: Puzzle) -> str | None:
    if puzzle.kind not in Puzzle.BROUGHT:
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
    return why_no_solution(attempt.player, attempt.puzzle)
