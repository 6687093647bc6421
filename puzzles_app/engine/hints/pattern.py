"""What a pattern is, and what it may ask about a step to recognise itself."""

from collections.abc import Callable
from dataclasses import dataclass

from ..bits import Layout
from ..grid import Grid
from ..language import gettext
from ..levels import Level
from ..logic import Step, Technique
from ..logic.board import shift_of
from ..variations import CLASSIC, Rules


@dataclass(frozen=True)
class Seen:
    grid: Grid
    step: Step

    @property
    def clue(self) -> str:
        """The step's clue, if it means what it does in classic Tapa."""
        is_plain = (self.grid.rules.counts, self.grid.rules.errors) == (CLASSIC.counts, CLASSIC.errors)
        return self.grid.clues[self.step.clue] if is_plain and self.step.clue is not None else ""

    @property
    def sizes(self) -> list[int]:
        """How many black cells each clue of the step has, smallest first; none where that is unsure."""
        clues = [self.grid.clues[cell] for cell in self.step.cells if self.clue]
        return sorted(sum(map(int, clue)) for clue in clues if clue.isdigit())

    @property
    def on_edge(self) -> bool:
        return self.step.clue is not None and bool(self.grid.outside(self.step.clue))

    @property
    def whitens_a_corner(self) -> bool:
        return any(self.grid.outside(cell).bit_count() >= 5 for cell in self.step.white)

    @property
    def rests_on_wall(self) -> bool:
        return bool(Layout(self.grid.width, self.grid.height).mask(self.step.cells) & self.step.before)

    @property
    def decides_opposites(self) -> bool:
        """Whether each cell that the step decides lies across the clue from one that was known."""
        if self.step.clue is None or self.on_edge:
            return False
        layout, decided = Layout(self.grid.width, self.grid.height), self.step.black + self.step.white
        known = self.step.before | self.step.before >> shift_of(layout)
        return all(layout.bit(2 * self.step.clue - cell) & known for cell in decided)


@dataclass(frozen=True)
class Pattern:
    """The steps of `techniques` for which `when` holds.

    `drawing` shows one of them under `rules`: `#` and `o` are marks, and `*` is a cell that the step decides.
    With `opens_hints`, its hints begin with its sentence, as their own words would not explain its name.
    """

    code: str
    techniques: tuple[Technique, ...]
    english_name: str
    english_sentence: str
    drawing: str
    when: Callable[[Seen], object] | None = None
    rules: Rules = CLASSIC
    opens_hints: bool = False

    @property
    def name(self) -> str:
        return gettext(self.english_name)

    @property
    def sentence(self) -> str:
        return gettext(self.english_sentence)

    @property
    def rung(self) -> Level:
        return self.techniques[0].rung
