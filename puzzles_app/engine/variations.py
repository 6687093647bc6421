"""The rules of each variation, as a value. Checker, solvers and generator read it and name no variation."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

from . import clues
from .language import gettext, gettext_noop


class Colour(StrEnum):
    BLACK = "black"
    WHITE = "white"


class Rule(StrEnum):
    """What a shading can break."""

    BLACK_CLUE = "black-clue"
    SQUARE = "square"
    LINE = "line"
    WHITE_SQUARE = "white-square"
    CLUE = "clue"
    JOINED = "joined"
    WHITE_JOINED = "white-joined"
    NO_WALL = "no-wall"


@dataclass(frozen=True, eq=False)
class Shape:
    """A full rectangle of cells that may not all have one colour. Clues count as white."""

    rule: Rule
    colour: Colour
    width: int
    height: int


SQUARE = Shape(Rule.SQUARE, Colour.BLACK, 2, 2)
JOINING = {Colour.BLACK: Rule.JOINED, Colour.WHITE: Rule.WHITE_JOINED}


@dataclass(frozen=True)
class Rules:
    """A clue gives the runs of the colour that it `counts`, each number being off by one of `errors`.

    No shape of `shapes` may appear, and the cells of each colour in `joined` are joined edge to edge.
    """

    code: str
    english_name: str = field(compare=False, repr=False)
    english_sentence: str = field(default="", compare=False, repr=False)
    counts: Colour = field(default=Colour.BLACK, compare=False, repr=False)
    errors: tuple[int, ...] = field(default=(0,), compare=False, repr=False)
    shapes: tuple[Shape, ...] = field(default=(SQUARE,), compare=False, repr=False)
    joined: tuple[Colour, ...] = field(default=(Colour.BLACK,), compare=False, repr=False)

    @property
    def name(self) -> str:
        return gettext(self.english_name)

    @property
    def is_tight(self) -> bool:
        """Whether they forbid further shapes, which leaves far fewer walls to choose from."""
        return len(self.shapes) > 1

    @cached_property
    def longest_shape(self) -> int:
        return max(max(shape.width, shape.height) for shape in self.shapes)

    @property
    def sentence(self) -> str:
        """What it adds to the classic rules or changes in them; "" for those."""
        return self.english_sentence and gettext(self.english_sentence)

    def rings(self, clue: str, outside: int = 0, shut: int = 0) -> tuple[int, ...]:
        """Every ring of black cells that meets a clue.

        `outside` has the ring's places beyond the grid's edge, and `shut` those that hold other clues.
        """
        return _rings(clue, self.counts, self.errors, outside, shut)

    def runs(self, ring: int, outside: int = 0) -> tuple[int, ...]:
        """The true lengths of the runs that a clue counts in a ring of black cells, shortest first."""
        return clues.runs(_counted(ring, self.counts, outside))

    def clues(self, ring: int, outside: int = 0) -> tuple[str, ...]:
        """The clues that a ring of black cells meets, with one number for each run."""
        wrong = product(*([run + error for error in self.errors] for run in self.runs(ring, outside) or (0,)))
        return tuple(sorted({"".join(map(str, sorted(numbers))) for numbers in wrong if min(numbers) >= 0}))

    def as_json(self) -> dict[str, Any]:
        """The form that the page's checker reads."""
        return {
            "code": self.code,
            "counts": self.counts,
            "errors": list(self.errors),
            "shapes": [vars(shape) for shape in self.shapes],
            "joined": list(self.joined),
        }


def _counted(ring: int, colour: Colour, outside: int) -> int:
    return ring if colour is Colour.BLACK else 255 & ~(ring | outside)


@lru_cache(maxsize=4096)
def _rings(clue: str, colour: Colour, errors: tuple[int, ...], outside: int, shut: int) -> tuple[int, ...]:
    counted = {ring for true in _true_clues(clue, errors) for ring in clues.rings(true)}
    closed = outside | shut
    return tuple(
        ring for ring in range(256) if not ring & closed and _counted(ring, colour, outside) in counted
    )


def _true_clues(clue: str, errors: tuple[int, ...]) -> set[str]:
    """What a clue may stand for. A number that is wrong for 0 stands for no run."""
    if errors == (0,):
        return {clue}
    choices = (
        ["?"]
        if number == "?"
        else [str(run or "") for error in errors if 0 <= (run := int(number) - error) <= 8]
        for number in clue
    )
    return {"".join(sorted(numbers)) or "0" for numbers in product(*choices)}


CLASSIC = Rules("classic", gettext_noop("Tapa"))
VARIATIONS = (
    Rules(
        "line",
        gettext_noop("Tapa [Line]"),
        gettext_noop("No four black cells may stand in a line, across or down."),
        shapes=(SQUARE, Shape(Rule.LINE, Colour.BLACK, 4, 1), Shape(Rule.LINE, Colour.BLACK, 1, 4)),
    ),
    Rules(
        "pata",
        gettext_noop("Pata"),
        gettext_noop(
            "A clue gives the runs of white cells around it. Other clues count as white, and the edge of the"
            " grid ends a run."
        ),
        counts=Colour.WHITE,
    ),
    Rules(
        "knapp-daneben",
        gettext_noop("Knapp daneben"),
        gettext_noop(
            "Each number is one too high or one too low. A 1 may stand for 0: that run is then absent."
        ),
        errors=(-1, 1),
    ),
    Rules(
        "yin-yang",
        gettext_noop("Yin-Yang Tapa"),
        gettext_noop("The white cells, clues included, are all joined too, and no 2x2 square is all white."),
        shapes=(SQUARE, Shape(Rule.WHITE_SQUARE, Colour.WHITE, 2, 2)),
        joined=(Colour.BLACK, Colour.WHITE),
    ),
)
RULES = {rules.code: rules for rules in (CLASSIC, *VARIATIONS)}
