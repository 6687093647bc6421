"""Puzzles that visitors bring: judged once, on a budget, and kept at a link that can be shared."""

import hashlib
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from ..engine import exact
from ..engine.grid import Grid
from ..engine.levels import Level
from ..engine.studio.review import level_of
from ..engine.variations import CLASSIC
from ..models import Puzzle
from ..publishing import lookup, published
from ..web import heavy_work, limits, locks, storage, waiting
from ..web.refusals import Missing, Refusal

# Solving and grading together. It leaves room for the rest of a request within two seconds.
THINKING_SECONDS = 1.5
# The time may have run out only because the server was busy.
UNSETTLED = (Puzzle.Verdict.UNDECIDED, Puzzle.Verdict.UNGRADED)
JUDGE_AGAIN_AFTER = timedelta(minutes=5)
# The session keeps the last text that was pasted, for "Paste another". It is read with every request.
LAST_PASTE = "last_paste"
LONGEST_KEPT = 4000


@dataclass(frozen=True)
class Judgement:
    """One solution and no `rung` is shown as Expert: logic was not seen to finish it."""

    verdict: Puzzle.Verdict
    solution: frozenset[int] | None = None
    rung: Level | None = None
    work: int | None = None


def judge(grid: Grid, seconds: float) -> Judgement:
    deadline = time.monotonic() + seconds
    found = exact.solve(grid, budget=None, seconds=seconds)
    if found.solutions is None:
        return Judgement(Puzzle.Verdict.UNDECIDED)
    if found.solutions != 1:
        return Judgement(Puzzle.Verdict.SEVERAL if found.solutions else Puzzle.Verdict.NONE)
    level, work = level_of(grid, deadline - time.monotonic())
    if level is None:
        return Judgement(Puzzle.Verdict.UNGRADED, found.solution)
    return Judgement(Puzzle.Verdict.ONE, found.solution, level if work else None, work)


def slug_of(grid: Grid) -> str:
    rules = [] if grid.rules == CLASSIC else [grid.rules.code]
    return hashlib.sha256("\n".join([*rules, *grid.rows()]).encode()).hexdigest()[:20]


def keep(grid: Grid, requester: limits.Requester, *, is_counted: bool = False) -> Puzzle:
    """The same grid always gets the same link, and is judged once however many people bring it.

    `is_counted` says that the caller has counted this among the address's pastes.
    """
    slug = slug_of(grid)
    stored = Puzzle.objects.filter(slug=slug)
    judged_already = stored.exclude(verdict__in=UNSETTLED, created_at__lt=timezone.now() - JUDGE_AGAIN_AFTER)
    if known := judged_already.first():
        return known
    if not is_counted:
        limits.PASTES.spend(requester.address)
    with heavy_work.turn(requester, "judge"), ExitStack() as alone:
        with waiting.idle(disconnect=False):  # the other runner may have the same grid
            alone.enter_context(locks.held(f"judging-{slug[0]}"))
        if known := judged_already.first():
            return known
        storage.spend(storage.of_grid(grid), None, requester.address)
        judged = heavy_work.run(judge, grid, THINKING_SECONDS)
        puzzle = Puzzle.of(
            grid,
            judged.solution,
            slug=slug,
            kind=Puzzle.Kind.PASTED,
            verdict=judged.verdict,
            rung=judged.rung or "",
            work=judged.work,
        )
        # A second try that finds out less leaves what the first found.
        found = [] if judged.verdict == Puzzle.Verdict.UNDECIDED else ["verdict", "solution", "rung", "work"]
        Puzzle.objects.bulk_create(
            [puzzle], update_conflicts=True, unique_fields=["slug"], update_fields=[*found, "created_at"]
        )
    return stored.get()


def by_slug(slug: str) -> Puzzle:
    puzzle = lookup.by_slug(slug)
    if not puzzle.is_pasted:
        raise Missing(_("There is no such puzzle."))
    return puzzle


def note_paste(request: HttpRequest, puzzle: Puzzle, text: str) -> None:
    text = text if len(text) <= LONGEST_KEPT else ""
    with suppress(Refusal):
        storage.spend(storage.of_text(text), None, limits.address(request))
        request.session[LAST_PASTE] = [puzzle.slug, text]


def last_paste(request: HttpRequest) -> tuple[str, str]:
    """Its puzzle's slug, and its text unless that was long or a file."""
    slug, text = request.session.get(LAST_PASTE, ("", ""))
    return slug, text


def daily_twin(puzzle: Puzzle) -> Puzzle | None:
    """The released daily or special that has the same grid, perhaps turned or mirrored."""
    return published.puzzles().filter(fingerprint=puzzle.fingerprint).first()
