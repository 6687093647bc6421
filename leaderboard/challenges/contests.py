"""Making and accepting a challenge, and how it stands."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from puzzles_app.models import BLACK, GREY, Attempt, Player, Puzzle
from puzzles_app.play import pace, policy
from puzzles_app.web.refusals import Missing, Refusal

from ..boards import rankings, results
from ..models import Challenge, ChallengeEntry
from ..times import tables

STEPS = 10
MOST_LISTED = 50
LATEST = 6


class Side(NamedTuple):
    """One player's result. `name` is empty for a guest, and `seconds` is None where there is no time."""

    name: str
    seconds: int | None
    hints: int
    remark: str
    is_own: bool
    can_win: bool

    @classmethod
    def of(cls, attempt: Attempt, viewer: Player | None) -> Self:
        name = str(attempt.player) if attempt.player.user_id else ""
        seconds, can_win = attempt.seconds if _is_timed(attempt) else None, has_time(attempt)
        remark = results.remark_of(attempt) if can_win or seconds is None else _("too fast to count")
        return cls(name, seconds, attempt.hints, remark, attempt.player == viewer, can_win)

    @property
    def order(self) -> tuple[bool, int, int]:
        """Fewer hints come first, and then the faster time."""
        return not self.can_win, self.hints, self.seconds or 0


@dataclass(frozen=True)
class Contest:
    """A challenge as one viewer sees it. `rivals` are those who have finished, best first."""

    challenge: Challenge
    challenger: Side
    rivals: list[Side]

    @property
    def puzzle(self) -> Puzzle:
        return self.challenge.attempt.puzzle

    @property
    def own(self) -> Side | None:
        """The viewer's answer to the challenge."""
        return next((side for side in self.rivals if side.is_own), None)

    @property
    def sides(self) -> list[Side]:
        """The challenger sees everyone. The others see only the challenger and themselves."""
        rivals = self.rivals[:MOST_LISTED] if self.challenger.is_own else [self.own] if self.own else []
        return sorted([self.challenger, *rivals], key=lambda side: side.order)

    @property
    def longest(self) -> int:
        return max(1, *(side.seconds or 0 for side in self.sides))

    @property
    def beaten_by(self) -> int:
        return sum(side.can_win and side.order < self.challenger.order for side in self.rivals)

    @property
    def outcome(self) -> str:
        """For a viewer who has answered: "won", "lost", "tied" or "untimed"."""
        if self.own is None:
            return ""
        if not self.own.can_win:
            return "untimed"
        own, theirs = self.own.order, self.challenger.order
        return "won" if own < theirs else "lost" if own > theirs else "tied"


def _is_timed(attempt: Attempt) -> bool:
    return attempt.time_known and not (attempt.on_paper or attempt.gave_up or policy.is_by_setter(attempt))


def has_time(attempt: Attempt) -> bool:
    """One that can make a challenge, or win one."""
    return _is_timed(attempt) and not pace.is_too_fast(attempt.ms, len(attempt.marks))


def _finishes(puzzle: Puzzle) -> QuerySet[Attempt]:
    finished = puzzle.attempts.filter(status=Attempt.Status.FINISHED)
    return finished.order_by("-is_first_solve", "finished_at", "pk")


def may_challenge(attempt: Attempt) -> bool:
    """After this finish, whether its player has a time to challenge with. It usually needs no query."""
    if attempt.puzzle.is_in_round:
        return False
    if has_time(attempt) and not rankings.is_off_the_boards(attempt.player):
        return True
    return _time_to_beat(attempt.player, attempt.puzzle) is not None


def _time_to_beat(player: Player, puzzle: Puzzle) -> Attempt | None:
    """The player's first finish that has a time: playing again cannot improve a challenge."""
    if puzzle.is_in_round or rankings.is_off_the_boards(player):
        return None
    return next(filter(has_time, _finishes(puzzle).filter(player=player)), None)


def create(player: Player, puzzle: Puzzle) -> Challenge:
    attempt = _time_to_beat(player, puzzle)
    if attempt is None:
        raise Refusal(409, "no_time", _("You have no time on this puzzle to challenge anyone with."))
    return Challenge.objects.get_or_create(attempt=attempt)[0]


def _open_challenges() -> QuerySet[Challenge]:
    everything = Challenge.objects.select_related("attempt__puzzle", "attempt__player__user")
    return everything.exclude(attempt__player__user__on_boards=False)


def find(token: str) -> Challenge:
    for challenge in _open_challenges().filter(token=token):
        if challenge.attempt.puzzle.is_released:
            return challenge
    raise Missing(_("There is no such challenge."))


def accept(challenge: Challenge, player: Player) -> None:
    if player != challenge.attempt.player:
        challenge.entries.get_or_create(player=player)


def as_seen_by(challenge: Challenge, viewer: Player | None) -> Contest:
    entries = challenge.entries.exclude(player=challenge.attempt.player_id)
    if viewer == challenge.attempt.player:
        entries = entries.exclude(player__user__on_boards=False)
    else:
        entries = entries.filter(player=viewer)
    finishes = _finishes(challenge.attempt.puzzle).filter(player__in=entries.values("player"))
    # Latest first, so that each player's earliest is the one that stays.
    earliest = {attempt.player_id: attempt for attempt in finishes.select_related("player__user").reverse()}
    rivals = sorted((Side.of(attempt, viewer) for attempt in earliest.values()), key=lambda side: side.order)
    return Contest(challenge, Side.of(challenge.attempt, viewer), rivals)


def latest(player: Player | None, puzzle: Puzzle | None = None) -> list[Contest]:
    """The newest challenges that the player has made or accepted, on any puzzle or on one."""
    if player is None:
        return []
    made = Challenge.objects.filter(attempt__player=player).values("pk")
    accepted = ChallengeEntry.objects.filter(player=player).values("challenge")
    # Most players have none, and every finish asks.
    if not made.union(accepted)[:1]:
        return []
    theirs = _open_challenges().filter(pk__in=made.union(accepted)).order_by("-pk")
    if puzzle:
        theirs = theirs.filter(attempt__puzzle=puzzle)
    released = (challenge for challenge in theirs[:LATEST] if challenge.attempt.puzzle.is_released)
    return [as_seen_by(each, player) for each in released if puzzle or not each.attempt.puzzle.is_ahead]


def progress(attempt: Attempt) -> list[int]:
    """The second at which each tenth of the wall first stood. It names no cell, and no number of cells."""
    wall, marks = attempt.cells(BLACK), GREY * len(attempt.marks)
    reached: list[int] = []
    for stroke, at in tables.paced_log(attempt):
        marks = stroke.applied_to(marks)
        steps = STEPS * sum(marks[cell] == BLACK for cell in wall) // max(1, len(wall))
        reached += [at // 1000] * (min(steps, STEPS - 1) - len(reached))
    return reached + [attempt.seconds] * (STEPS - len(reached))


def adopt(account: Player, guest_id: int) -> None:
    """Challenges that a guest made follow their attempts. Those that they accepted are moved here."""
    has_entered = Exists(ChallengeEntry.objects.filter(player=account, challenge=OuterRef("challenge")))
    ChallengeEntry.objects.filter(~has_entered, player=guest_id).update(player=account)
