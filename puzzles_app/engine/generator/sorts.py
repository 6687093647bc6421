"""The sorts of puzzle that can be asked for, and the nearest to one that cannot be made."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import partial
from math import dist
from typing import NamedTuple, Self

from ..language import gettext, join_sentences
from ..levels import ALL_RUNGS, Level
from ..logic import TECHNIQUES, Technique
from ..logic import techniques as named
from ..variations import CLASSIC, RULES, Rules

SIDES = range(6, 26)
BY_CODE = {technique.code: technique for technique in TECHNIQUES}


class Size(NamedTuple):
    width: int
    height: int

    @classmethod
    def read(cls, text: str) -> Self:
        """From "12x10" or, for a square, "12". Raises `ValueError`."""
        plain = unicodedata.normalize("NFKC", text)
        if not (sides := re.fullmatch(r"\s*([0-9]{1,4})\s*(?:[xX×*]\s*([0-9]{1,4})\s*)?", plain)):
            raise ValueError(f"{text!r} is no size")
        return cls(int(sides[1]), int(sides[2] or sides[1]))

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def label(self) -> str:
        return f"{self.width}×{self.height}"

    @property
    def area(self) -> int:
        return self.width * self.height


# Mixed has none.
USUAL_SIZES = {
    Level.EASY: Size(6, 6),
    Level.MEDIUM: Size(8, 8),
    Level.HARD: Size(10, 10),
    Level.TOUGH: Size(12, 12),
    Level.EXPERT: Size(10, 10),
}
GIANT = Size(17, 17)
LARGEST = Size(SIDES[-1], SIDES[-1])
# Each with the nearest that can be asked for.
SELDOM_NEEDED = {
    named.LAST_CELL: named.POCKET,
    named.NOT_BOTH: named.SQUARES_AROUND,
    named.TWO_WAYS_OUT: named.CLUE_WAY_OUT,
    named.CUTS_WALL: named.CLUE_BRIDGE,
    named.LONG_WHAT_IF: named.DEEP_WHAT_IF,
}
# Any other technique can be needed only at its own level.
NEEDED_UP_TO = dict.fromkeys((named.ONE_CLUE, named.NO_SQUARE, named.POCKET), Level.HARD) | {
    named.ONE_WAY_OUT: Level.MEDIUM
}


@dataclass(frozen=True)
class Sort:
    """`size` is None for the level's usual one, also where that was given."""

    level: Level
    rules: Rules = CLASSIC
    size: Size | None = None
    technique: Technique | None = None

    def __post_init__(self) -> None:
        if self.size == USUAL_SIZES.get(self.level):
            object.__setattr__(self, "size", None)

    @classmethod
    def read(cls, level: str, rules: str = CLASSIC.code, size: str = "", technique: str = "") -> Self:
        """From its `codes`. Raises `KeyError` or `ValueError` for one that names nothing."""
        return cls(
            Level(level),
            RULES[rules],
            Size.read(size) if size else None,
            BY_CODE[technique] if technique else None,
        )

    @property
    def codes(self) -> tuple[str, str, str, str]:
        return (
            self.level.value,
            self.rules.code,
            str(self.size or ""),
            self.technique.code if self.technique else "",
        )

    @property
    def label(self) -> str:
        """Such as "Hard · 20x20 · Pata · Bridge"."""
        size = self.size or USUAL_SIZES.get(self.level)
        parts = (
            self.level.label,
            size and size.label,
            self.rules != CLASSIC and self.rules.name,
            self.technique and self.technique.label,
        )
        return " · ".join(part for part in parts if part)


class SortError(ValueError):
    """A sort that cannot be made. The message says why, in a player's words."""

    def __init__(self, message: str, nearest: Sort) -> None:
        super().__init__(message)
        self.nearest = nearest


def check(sort: Sort) -> None:
    """Raise `SortError` unless the sort can be made."""
    nearest, causes = sort, []
    for mend in (_mend_technique, _mend_level, _mend_sides, _mend_area):
        if mended := mend(nearest):
            causes.append(mended[0])
            nearest = mended[1]
    if causes:
        raise SortError(join_sentences(*causes), nearest)


def techniques_for(level: Level, rules: Rules = CLASSIC) -> list[Technique]:
    """Those that a puzzle can be made to need."""
    sorts = {technique: Sort(level, rules, technique=technique) for technique in TECHNIQUES}
    return [each for each, sort in sorts.items() if not (_mend_technique(sort) or _mend_level(sort))]


Mended = tuple[str, Sort] | None


def _mend_technique(sort: Sort) -> Mended:
    if sort.technique in SELDOM_NEEDED:
        cause = gettext("Other techniques can nearly always replace that one.")
        return cause, replace(sort, technique=SELDOM_NEEDED[sort.technique])
    if sort.technique in (named.CHECKERBOARD, named.BORDER) and len(sort.rules.joined) < 2:
        cause = gettext("That technique works only where the white cells are joined too.")
        return cause, replace(sort, technique=None)
    return None


def _mend_level(sort: Sort) -> Mended:
    if not sort.technique:
        return None
    own = sort.technique.rung
    if sort.level is Level.MIXED:
        cause = gettext("A technique would give away the level of a Mixed puzzle.")
    elif ALL_RUNGS.index(own) > ALL_RUNGS.index(sort.level):
        cause = gettext("That technique is too hard for this level.")
    elif ALL_RUNGS.index(sort.level) > ALL_RUNGS.index(NEEDED_UP_TO.get(sort.technique, own)):
        cause = gettext("At this level, harder techniques can replace that one.")
        own = NEEDED_UP_TO.get(sort.technique, own)
    else:
        return None
    return cause, replace(sort, level=own, size=sort.size or USUAL_SIZES.get(sort.level))


def _mend_sides(sort: Sort) -> Mended:
    if not sort.size or all(side in SIDES for side in sort.size):
        return None
    cause = gettext("A side has %(least)s to %(most)s cells.") % {"least": SIDES[0], "most": SIDES[-1]}
    return cause, replace(sort, size=Size(*(min(max(side, SIDES[0]), SIDES[-1]) for side in sort.size)))


def _mend_area(sort: Sort) -> Mended:
    areas = _areas(sort)
    if not sort.size or sort.size.area in areas:
        return None
    if sort.size.area < areas.start:
        cause = gettext("So small a grid has no room for such a puzzle.")
    else:
        cause = gettext("At this level and under these rules, so large a grid takes too long to make.")
    fitting = (Size(width, height) for width in SIDES for height in SIDES if width * height in areas)
    return cause, replace(sort, size=min(fitting, key=partial(dist, sort.size)))


def _areas(sort: Sort) -> range:
    """The numbers of cells with which a search can be expected to end."""
    level, rules = sort.level, sort.rules
    is_tight, least, most = rules.is_tight, 0, LARGEST.area
    if level is Level.MEDIUM:
        least = 49 * is_tight
    elif level is not Level.EASY:
        is_rare = (sort.technique and level is not Level.HARD) or (level is Level.EXPERT and rules != CLASSIC)
        least = 64 if is_tight or is_rare else 49 * (rules != CLASSIC)
    if len(rules.joined) > 1:
        most = 100 if level is Level.EASY else GIANT.area
    elif level is Level.EXPERT:
        most = GIANT.area if is_tight else 400
    return range(least, most + 1)
