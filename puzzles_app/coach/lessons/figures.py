"""The pictures beside the rules and the tips."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from ...engine.variations import Rule
from .drawing import Drawing, Words


@dataclass(frozen=True)
class Figure(Drawing):
    """`label` is for those who cannot see it. `breaks` is the rule that a bad example breaks."""

    caption: Words
    label: Words
    breaks: Rule | None = None
    look: tuple[int, ...] = ()


@dataclass(frozen=True)
class Topic:
    heading: Words
    text: Words
    figures: tuple[Figure, ...]


EXAMPLE = Figure(
    """
    #  #  #  #  #
    #  o  3  o  12
    #  4  o  o  #
    #  #  o  #  #
    o  #  #  #  3
    """,
    _("Solved"),
    _("The same puzzle solved: one black wall winds among the four clues"),
)
RULES = (
    Topic(
        _("A clue counts its ring"),
        _(
            "A clue sees the eight cells around it, corners included. Its number is the length of one "
            "unbroken run of black cells in that ring. The ring wraps around: it has no start and no end."
        ),
        (
            Figure(
                ". . . / . 3 . / . . .",
                _("Eight cells"),
                _("A 3 with the eight cells of its ring tinted"),
                look=(0, 1, 2, 3, 5, 6, 7, 8),
            ),
            Figure("o # # / o 3 # / o o o", _("A run of 3"), _("A 3 with top, top right and right black")),
            Figure(
                "# # # / # 6 o / # # o",
                _("A run that wraps"),
                _("A 6 whose run goes from the bottom, up the left side and on over the top"),
            ),
        ),
    ),
    Topic(
        _("Several numbers, several runs"),
        _(
            "The runs may come in any order, with at least one cell between them that is not black. "
            "A clue is never black, so it ends a run, as does the edge of the grid."
        ),
        (
            Figure(
                "# o # / o 13 # / o o #", _("1 and 3"), _("A 1 3 with the top left and the right side black")
            ),
            Figure(
                "# # # / o 13 o / o # o", _("3 and 1"), _("A 1 3 with the top row and the bottom cell black")
            ),
            Figure("# # # / o 13 # / o o o", _("No gap: a 4"), _("A 1 3 with one run of four"), Rule.CLUE),
        ),
    ),
    Topic(
        _("One wall, edge to edge"),
        _(
            "In the end all black cells form a single wall. Cells join only along their sides: touching at a "
            "corner is not enough."
        ),
        (
            Figure("# # o / o # # / o o #", _("Joined"), _("Five black cells joined side to side")),
            Figure(
                "# # o / o o # / o o #",
                _("Corners only"),
                _("Two pieces of wall that touch only at a corner"),
                Rule.JOINED,
            ),
        ),
    ),
    Topic(
        _("No black 2×2"),
        _("The wall is thin. It may bend and branch, but no square of four cells is all black."),
        (
            Figure("# # # / # o # / o o #", _("Thin"), _("A wall that bends twice")),
            Figure("# # # / # # o / o o o", _("Too thick"), _("A black square of four cells"), Rule.SQUARE),
        ),
    ),
)

TIPS = (
    Topic(
        _("Start from big clues"),
        _("A big number has little room, above all on an edge. Shade the cells it covers wherever it lies."),
        (
            Figure(
                ". 4 . / # # #", "", _("A 4 on the top edge: the three cells in the row below it are black")
            ),
        ),
    ),
    Topic(
        _("Use the gaps between runs"),
        _("Gaps take room too. On an edge, a 1 3 fits in only two ways, and both shade these three cells."),
        (Figure("# 13 # / . # .", "", _("A 1 3 on the top edge: the cells beside and below it are black")),),
    ),
    Topic(
        _("Watch the wall’s ways out"),
        _("Dot the cells that must be white. They fence the wall in: a piece with one way out must take it."),
        (
            Figure(
                "# # . / o o .",
                "",
                _("Two black cells above two white ones, with one way out, to the right"),
                look=(2,),
            ),
        ),
    ),
)
