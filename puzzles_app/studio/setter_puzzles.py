"""Putting a setter's puzzle in place of a generated one."""

from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from .. import days
from ..engine.grid import Grid
from ..engine.levels import Level
from ..engine.logic import late_rows
from ..engine.studio.review import SHORTEST_SIDE
from ..engine.symmetry import is_symmetric
from ..engine.variations import CLASSIC
from ..models import Offer, Puzzle
from ..web import heavy_work
from . import pasting

# Longer than for a paste, as an Expert puzzle can take seconds to grade.
THINKING_SECONDS = 6
REFUSALS = {
    Puzzle.Verdict.NONE: gettext_lazy("This puzzle has no solution."),
    Puzzle.Verdict.SEVERAL: gettext_lazy("This puzzle has more than one solution."),
    Puzzle.Verdict.UNDECIDED: gettext_lazy(
        "The solver could not decide in time whether this has one solution."
    ),
    Puzzle.Verdict.UNGRADED: gettext_lazy("This puzzle has one solution, but could not be graded in time."),
}


def require_future(day: date) -> None:
    if day <= days.latest():
        raise ValidationError(
            f"Choose a date after {days.latest()}, which came out at {moment_out(days.latest())}."
            " A day’s puzzles never change once they are out."
        )


def moment_out(day: date) -> str:
    """In the reader's time zone."""
    moment = timezone.localtime(days.comes_out_at(day))
    return f"{moment:%H:%M on %Y-%m-%d} ({timezone.get_current_timezone_name()})"


def why_unfit(grid: Grid, judged: pasting.Judgement) -> str:
    """Empty for a puzzle that can be a daily."""
    if grid.rules != CLASSIC:
        return gettext("A daily puzzle has the classic rules.")
    return str(REFUSALS.get(judged.verdict, ""))


def draft(grid: Grid, day: date, level: Level, author: str) -> Puzzle:
    """An unsaved daily. It must have one solution; if logic alone does not reach that, it is Expert."""
    judged = heavy_work.run(pasting.judge, grid, THINKING_SECONDS)
    if reason := why_unfit(grid, judged):
        raise ValidationError(reason)
    fields = {"rung": judged.rung or Level.EXPERT, "key_rows": list(heavy_work.run(late_rows, grid))}
    return Puzzle.of(grid, judged.solution, date=day, level=level, author=author, work=judged.work, **fields)


def warnings(puzzle: Puzzle) -> list[str]:
    short, long = sorted((puzzle.width, puzzle.height))
    found = []
    if not is_symmetric(puzzle.grid):
        found.append("The clues are not placed symmetrically.")
    if short < SHORTEST_SIDE:
        found.append(f"A side of {short} is under {SHORTEST_SIDE}.")
    if long > 2 * short:
        found.append(f"The shape, {puzzle.width}x{puzzle.height}, is beyond 2:1.")
    if puzzle.level not in (Level.MIXED, puzzle.rung):
        found.append(f"It stands as {puzzle.title}, but is graded and scored as {Level(puzzle.rung).label}.")
    twins = Puzzle.objects.dailies().filter(fingerprint=puzzle.fingerprint).exclude(slug=puzzle.slug)
    if twin := twins.first():
        found.append(f"The same grid is already a daily puzzle: {twin}.")
    return found


@transaction.atomic
def schedule(puzzle: Puzzle, *, replace: bool = False) -> Puzzle:
    """Store a draft, over the puzzle that has its day and level. Another setter's needs `replace`."""
    assert puzzle.date is not None
    require_future(puzzle.date)
    place = {"slug": puzzle.slug, "date": puzzle.date, "level": puzzle.level}
    content = (field.name for field in Puzzle._meta.fields if field.name not in ("id", "created_at"))
    fields = {name: getattr(puzzle, name) for name in content}
    stored, is_new = Puzzle.objects.select_for_update().get_or_create(**place, defaults=fields)
    if is_new:
        return stored
    is_the_same = stored.clues == puzzle.clues and stored.setter_id == puzzle.setter_id
    if (stored.author or stored.setter_id) and not is_the_same:
        if not replace:
            raise ValidationError(
                f"{stored} is a puzzle by {stored.author or stored.setter}. Choose another date or level, or"
                " tick “Replace” to delete it."
            )
        Offer.objects.filter(daily=stored).update(daily=None)
    if not is_the_same:
        stored.closed_links.all().delete()
    Puzzle.objects.filter(pk=stored.pk).update(**fields)
    stored.refresh_from_db()
    return stored
