"""How the player came to each moment of a walkthrough."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from ...days import as_time
from ...engine.language import join_sentences
from ...models import BLACK, Attempt
from ...play import stored_hints
from .. import history
from ..reviews.mark_history import Mark, MarkHistory, is_too_long
from .telling import Walkthrough

# Two positions are alike while they differ in less than this share of the wall.
ALIKE = 0.15
LONG_WAIT_MS = 15_000


@dataclass(frozen=True)
class Visit:
    """`marks` is the player's grid just before they made the step, if they did."""

    text: str
    differs: bool
    marks: str = ""


def visits(
    attempt: Attempt, wall: frozenset[int], told: Walkthrough, hints: list[stored_hints.Stored]
) -> list[Visit]:
    """One for each moment, or none if the log does not tell how the puzzle was solved."""
    if attempt.on_paper or not wall or is_too_long(attempt):
        return []
    route = _Route(attempt, wall, told, {cell for hint in hints for cell in stored_hints.told(hint)})
    return [route.visit(moment.step) for moment in told.moments] if route.solve.marks else []


class _Route:
    def __init__(self, attempt: Attempt, wall: frozenset[int], told: Walkthrough, hinted: set[int]) -> None:
        self.attempt, self.wall, self.told, self.hinted = attempt, wall, told, hinted
        self.solve = MarkHistory(attempt, wall)
        self.right = [mark for mark in self.solve.marks if mark.is_right]
        self.lasting = {mark.cell: mark for mark in self.right if mark.changed is None}

    def made(self, step: int) -> Mark | None:
        """The step's first mark. For dots that were never placed, that of the black cells which follow."""
        for each in self.told.steps[step:]:
            marks = [self.lasting[cell] for cell in each["black"] + each["white"] if cell in self.lasting]
            if marks or each["black"] or self.attempt.is_open:
                return min(marks, key=lambda mark: mark.made.length, default=None)
        return None

    def visit(self, step: int) -> Visit:
        mark = self.made(step)
        now, hint = self.solve.positions[-1].marks, self.told.steps[step]
        if not history.wrong_cells(now, self.wall).isdisjoint(hint["black"] + hint["white"]):
            return Visit(_("You have marked this the other way."), differs=True, marks=now)
        if mark is None and self.attempt.is_open:
            return Visit(_("You have not marked this."), differs=True)
        if mark is None:
            if self.solve.positions[-1].in_trial:
                return Visit(_("You finished the puzzle in a trial, with this still open."), differs=True)
            return Visit(_("You finished without marking this."), differs=False)
        before = self.solve.positions[mark.made.length - 1].marks
        order, is_alike = self.order(step, mark, before)
        troubles = list(self.troubles(step, mark))
        when = _("You got here at %(time)s.") % {"time": as_time(mark.made.ms // 1000)} if step else ""
        return Visit(join_sentences(when, order, *troubles), not is_alike or bool(troubles), before)

    def order(self, step: int, mark: Mark, before: str) -> tuple[str, bool]:
        if not step:
            first = self.right[0]
            if first.made is mark.made or first.cell in self.attempt.puzzle.grid.ring(
                self.told.steps[0]["look"][0]
            ):
                return _("You began here too."), True
            place = self.attempt.puzzle.grid.place(first.cell)
            return _("You began elsewhere, at %(place)s.") % {"place": place}, False
        ours = history.cells_of(self.told.marks_before(step, len(before)), BLACK)
        own = history.cells_of(before, BLACK) & self.wall
        has_more, has_less = (len(cells) > ALIKE * len(self.wall) for cells in (own - ours, ours - own))
        if has_more and has_less:
            return _("You came from another side of the grid."), False
        if has_more:
            return _("You left it for later, when more of the wall was built."), False
        if has_less:
            return _("You found it sooner, with less of the wall built."), False
        return _("Your grid looked much like this one."), True

    def troubles(self, step: int, mark: Mark) -> Iterator[str]:
        cells = {mark.cell, *self.told.steps[step]["black"], *self.told.steps[step]["white"]}
        last = max((each.made.ms for each in self.right if each.made.length < mark.made.length), default=0)
        if step and mark.made.ms - last >= LONG_WAIT_MS:
            yield _("You were stuck for %(time)s before it.") % {
                "time": as_time((mark.made.ms - last) // 1000)
            }
        if any(each.cell in cells and not each.is_right for each in self.solve.marks):
            yield _("At first you marked it the other way.")
        if self.solve.positions[mark.made.length - 1].in_trial:
            yield _("You used a trial.")
        if cells & self.hinted:
            yield _("You took a hint.")
