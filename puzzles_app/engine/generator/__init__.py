"""Making puzzles: an idea, a picture of clue places, and then clues that give it a good solve."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from random import Random
from time import monotonic
from typing import NamedTuple

from .. import exact
from ..grid import Grid
from ..language import gettext
from ..levels import Level
from ..logic import Technique, effort
from ..logic.board import carry_on
from ..variations import CLASSIC, Rules
from .choosing import choose_idea, name_of
from .composing import compose
from .composing.drafts import Draft
from .composing.places import Places
from .pictures import sketch
from .plans import plan_for
from .sorts import Size, Sort, check
from .variety import NOTHING_USED, Used

# An idea that comes to nothing on this many pictures makes way for another.
THEME_TRIES = 20
# A picture for a Tough puzzle or a large grid takes far longer to fail.
SLOW_TRIES = 5
# After this many ideas, the layouts that were to be avoided are taken to be all there are.
AVOIDING_IDEAS = 20
# A search ends when its pictures add up to this many cells. No usual sort comes near that.
MOST_CELLS_TRIED = 200_000


class GaveUp(Exception):
    """The choices together leave too few puzzles, or none. The message is for a player."""


@dataclass(frozen=True)
class Generated:
    """`rung` is the level, or for Mixed the one drawn from the seed. `idea` is a code of `ideas.IDEAS`."""

    grid: Grid
    solution: frozenset[int]
    rung: Level
    idea: str | None
    work: int


class Progress(NamedTuple):
    """Where a search stands. It holds no solution, and comes back from JSON as `Progress(*values)`.

    `tries` counts the pictures given up, and `revisions` the work on this one. Logic decides the share
    `decided` of the draft in `rows`, which is empty between two pictures. The rest is as in a `Draft`.
    """

    tries: int = 0
    revisions: int = 0
    rows: tuple[str, ...] = ()
    decided: float = 0
    least: float = 0
    idle: float = 0
    is_hardening: bool = False


def generate(
    level: Level,
    seed: str,
    tick: Callable[[], None] = carry_on,
    *,
    rules: Rules = CLASSIC,
    size: Size | None = None,
    technique: Technique | None = None,
    avoid: Used = NOTHING_USED,
) -> Generated:
    """The puzzle of these arguments. `tick` is called often; it may generate too, or raise to stop.

    Raises `sorts.SortError` at once for what is known to be out of reach, and else may raise `GaveUp`.
    """
    made = _search(Sort(level, rules, size, technique), seed, tick, avoid, Progress(), inf)
    assert isinstance(made, Generated)
    return made


def work_on(sort: Sort, seed: str, progress: Progress, seconds: float) -> Generated | Progress:
    """Go on with a search until it has its puzzle, or until it can stop after `seconds`."""
    return _search(sort, seed, carry_on, NOTHING_USED, progress, monotonic() + seconds)


def _search(
    sort: Sort, seed: str, tick: Callable[[], None], avoid: Used, start: Progress, deadline: float
) -> Generated | Progress:
    def chance(*parts: object) -> Random:
        """Each part of the search has its own, so that it can go on from any picture."""
        return Random("/".join(map(str, (sort.level, seed, *parts))).encode(errors="surrogatepass"))

    check(sort)
    plain = plan_for(sort, chance(), avoid.rungs)
    is_slow = plain.rung in (Level.TOUGH, Level.EXPERT) or plain.width * plain.height > 100
    tries_an_idea = SLOW_TRIES if is_slow else THEME_TRIES
    while start.tries * plain.width * plain.height < MOST_CELLS_TRIED:
        ideas_tried, tries = divmod(start.tries, tries_an_idea)
        idea, plan = choose_idea(sort, plain, avoid.ideas, ideas_tried, chance("idea", ideas_tried))
        layouts = avoid.layouts if ideas_tried < AVOIDING_IDEAS else ()
        # Pictures get fuller as they fail, and then start sparse again, as the fullest may not fit.
        failed = tries if idea else start.tries % THEME_TRIES
        if picture := sketch(plan, chance("picture", start.tries), tick, failed, layouts):
            places = Places(plan, picture)
            drafts = compose(places, chance(start.tries, start.revisions), tick, _draft(places, start))
            for revisions, draft in enumerate(drafts, start.revisions):
                if not draft.cost:
                    grid = places.grid(draft.clues)
                    # With a budget, retuning the exact solver could change which puzzle a seed gives.
                    verdict = exact.solve(grid, budget=None)
                    if verdict.solutions == 1 and verdict.solution:
                        code = name_of(idea, plan, grid, verdict.solution, draft.steps)
                        return Generated(grid, verdict.solution, plan.rung, code, effort(draft.steps))
                elif revisions > start.revisions and monotonic() >= deadline:
                    return _progress(places, draft, start.tries, revisions)
        start = Progress(start.tries + 1 if picture else (ideas_tried + 1) * tries_an_idea)
        if monotonic() >= deadline:
            return start
    raise GaveUp(gettext("No such puzzle was found. Try another size, or no technique."))


def _progress(places: Places, draft: Draft, tries: int, revisions: int) -> Progress:
    grid = places.grid(draft.clues)
    decided = 1 - draft.grey / (grid.size - places.count)
    return Progress(
        tries, revisions, tuple(grid.rows()), decided, draft.least, draft.idle, draft.is_hardening
    )


def _draft(places: Places, progress: Progress) -> Draft | None:
    """None also for a draft from before an upgrade, which may be of another picture."""
    written = Grid.from_rows(progress.rows).clues if progress.rows else ()
    clues = {places.layout.bit(cell): clue for cell, clue in enumerate(written) if clue}
    if sum(clues) != places.mask or any(clue not in places.choices[bit] for bit, clue in clues.items()):
        return None
    return Draft(clues, least=progress.least, idle=progress.idle, is_hardening=progress.is_hardening)
