"""What a setter asks of "Finish it for me", and how near a puzzle comes to it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from ...generator import standards
from ...generator.plans import plan_for
from ...generator.sorts import Size, Sort
from ...generator.standards import Plan
from ...language import gettext
from ...levels import RUNGS, Level
from ...logic.board import Board
from ...logic.solving import grade_board
from ...symmetry import Symmetry
from ..drafts import Draft

Clues = dict[int, str]

# With fewer clues to choose from, the generator needs a wider search.
FEW_CHOICES = 10


class Outcome(NamedTuple):
    """Of a puzzle. `missed` words the standards of style that it does not meet."""

    level: Level
    missed: list[str]


@dataclass(frozen=True)
class Goal:
    """Without a `level`, any will do. Without `choices`, any clue will."""

    draft: Draft
    symmetry: Symmetry = Symmetry.NONE
    level: Level | None = None
    choices: frozenset[str] | None = None

    @cached_property
    def plan(self) -> Plan:
        grid, layout = self.draft.grid, self.draft.layout
        level = self.level or (Level.HARD if grid.size >= 64 else Level.EASY)
        plan = plan_for(Sort(level, grid.rules, Size(grid.width, grid.height)), Random(0))
        # A daily Hard's early way in is a liking, and no standard.
        plan = replace(
            plan, black=layout.mask(self.draft.black), white=layout.mask(self.draft.white), longest_opening=1
        )
        if not self.choices:
            return plan
        return replace(plan, theme=self.choices, several=0, is_narrow=len(self.choices) < FEW_CHOICES)

    def allows(self, clue: str) -> bool:
        return not self.choices or clue in self.choices

    def is_symmetric(self, added: Clues) -> bool:
        places = self.draft.places.union(added)
        return all(self.draft.partners(self.symmetry, cell) <= places for cell in places)

    def outcome(self, added: Clues, wall: int, tick: Callable[[], None]) -> Outcome:
        """`wall` is the only solution of the draft with these clues."""
        grid, layout, plan = self.draft.with_clues(added).grid, self.draft.layout, self.plan
        grade = grade_board(Board.of(grid, tick), Level.TOUGH)
        clues = [clue for clue in grid.clues if clue]
        new = layout.mask(added.keys() - self.draft.blanks)
        faults = {
            gettext("Its clues are not placed symmetrically."): not self.is_symmetric(added),
            gettext("It has more clues than usual."): len(clues) >= plan.clues.stop,
            gettext("Some clues stand side by side."): not plan.may_touch
            and new & layout.beside(layout.mask(grid.clue_cells)),
            gettext("Too many of its clues are plain ones."): any(
                sum(clue in quota.clues for clue in clues) not in quota.of(len(clues))
                for quota in standards.quotas(plan)
            ),
            gettext("Its wall fills too little of the grid, or too much."): standards.wall_shortfall(
                layout, wall
            ),
            gettext("Its solve is not paced as our own are."): self.level in RUNGS
            and grade.rung is self.level
            and standards.path_shortfall(replace(plan, effort=range(1, 10**6)), grid, grade.steps),
        }
        return Outcome(grade.rung or Level.EXPERT, [text for text, applies in faults.items() if applies])
