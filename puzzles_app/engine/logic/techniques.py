"""The one list of techniques, which serves grading, generating and hints.

Up to Tough, each reads nothing but the marks, and finds at least as much when there are more of them. So the
order of the steps never decides whether a rung finishes a puzzle, and correct marks never get in the way.
"""

from dataclasses import dataclass, field
from functools import partial

from ..language import gettext
from ..language import gettext_noop as _
from ..levels import ALL_RUNGS, Level
from . import direct, easy, expert, hard, medium, tough
from .board import Finder


@dataclass(frozen=True)
class Technique:
    """`ahead` has the techniques that it applies to each of its cases. `name` never changes."""

    name: str
    rung: Level
    find: Finder = field(repr=False, compare=False)
    ahead: tuple[Finder, ...] = field(default=(), repr=False, compare=False)

    def __reduce__(self) -> tuple[object, ...]:
        """Techniques are compared with `is`, so another process gets its own."""
        return technique_named, (self.name,)

    @property
    def label(self) -> str:
        return gettext(self.name)

    @property
    def code(self) -> str:
        """What stored hints and orders call it."""
        return self.name.lower().replace(" ", "-")


Tier = tuple[Technique, ...]

ONE_CLUE = Technique(_("One clue"), Level.EASY, easy.one_clue)
NO_SQUARE = Technique(_("No 2x2"), Level.EASY, easy.no_square)
ONE_WAY_OUT = Technique(_("One way out"), Level.EASY, easy.one_way_out)
POCKET = Technique(_("Pocket"), Level.EASY, easy.pocket)
LAST_CELL = Technique(_("Last cell"), Level.EASY, easy.last_cell)

MAKES_SQUARE = Technique(_("Would make a 2x2"), Level.MEDIUM, medium.makes_square)
SHUTS_IN = Technique(_("Would shut the wall in"), Level.MEDIUM, medium.shuts_in)
CHECKERBOARD = Technique(_("No checkerboard"), Level.MEDIUM, medium.checkerboard)
BORDER = Technique(_("Border"), Level.MEDIUM, medium.border)

TWO_CLUES = Technique(_("Two clues"), Level.HARD, hard.two_clues)
BRIDGE = Technique(_("Bridge"), Level.HARD, hard.bridge)

_ONE_RULE = (easy.one_clue, easy.no_square, easy.one_way_out)
CUTS_WALL = Technique(_("Would cut the wall"), Level.TOUGH, direct.cuts_wall)
SQUARES_AROUND = Technique(_("Squares around a clue"), Level.TOUGH, direct.squares_around, (easy.no_square,))
CLUE_WAY_OUT = Technique(_("Way out from a clue"), Level.TOUGH, direct.clue_way_out, (easy.one_way_out,))
TWO_WAYS_OUT = Technique(_("Two ways out"), Level.TOUGH, direct.two_ways_out, _ONE_RULE)
NOT_BOTH = Technique(_("Not both"), Level.TOUGH, direct.not_both, _ONE_RULE)
CLUES_AND_WALL = Technique(
    _("Two clues and the wall"), Level.TOUGH, direct.two_clues_and_wall, (easy.one_clue,)
)
THREE_CLUES = Technique(_("Three clues"), Level.TOUGH, direct.three_clues, (easy.one_clue,))
CLUE_BRIDGE = Technique(_("Bridge from a clue"), Level.TOUGH, direct.clue_bridge, (hard.bridge,))
WHAT_IF = Technique(_("What if"), Level.TOUGH, tough.what_if)

_EASY = (ONE_CLUE, NO_SQUARE, ONE_WAY_OUT, POCKET, LAST_CELL)
_MEDIUM = (MAKES_SQUARE, SHUTS_IN, CHECKERBOARD, BORDER)
_HARD = (TWO_CLUES, BRIDGE)
_DIRECT = (CUTS_WALL, SQUARES_AROUND, CLUE_WAY_OUT, TWO_WAYS_OUT, NOT_BOTH, CLUES_AND_WALL)


def _what_if_with(*tiers: Tier) -> Finder:
    return partial(expert.deep_what_if, [[technique.find for technique in tier] for tier in tiers])


LONG_WHAT_IF = Technique(_("Long what if"), Level.EXPERT, expert.long_what_if)
CASES = Technique(_("Cases"), Level.EXPERT, expert.cases, easy.FINDERS)
DEEP_WHAT_IF = Technique(
    _("Deep what if"),
    Level.EXPERT,
    _what_if_with(_MEDIUM, _HARD, (*_DIRECT, THREE_CLUES), (CLUE_BRIDGE, CASES)),
)

# A step comes from the first tier that has one.
TIERS: tuple[Tier, ...] = (
    _EASY,
    _MEDIUM,
    _HARD,
    _DIRECT,
    (THREE_CLUES,),
    (CLUE_BRIDGE,),
    (WHAT_IF,),
    (CASES,),
    (LONG_WHAT_IF,),
    (DEEP_WHAT_IF,),
)
TECHNIQUES = tuple(technique for tier in TIERS for technique in tier)
ON_RUNG = {rung: tuple(technique for technique in TECHNIQUES if technique.rung is rung) for rung in ALL_RUNGS}


def tiers_up_to(top: Level) -> list[Tier]:
    return [tier for tier in TIERS if ALL_RUNGS.index(tier[0].rung) <= ALL_RUNGS.index(top)]


# No reasoning, so it is in no tier and no grade: hints fall back on it.
REVEAL = Technique("Reveal", Level.EXPERT, lambda position: iter(()))


def technique_named(name: str) -> Technique:
    return next(technique for technique in (*TECHNIQUES, REVEAL) if technique.name == name)
