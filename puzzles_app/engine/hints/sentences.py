"""Whole sentences that several kinds of hint share: results, moves, broken rules, and cells by name."""

from collections.abc import Sequence
from itertools import groupby

from ..grid import Grid
from ..language import gettext, join_sentences, ngettext
from ..language import gettext_noop as _
from ..logic import Step
from ..logic import techniques as t
from ..variations import Rule
from .data import Case

# Each has the sentence for a what-if, with the place, and the caption of a picture.
BROKEN = {
    Rule.SQUARE: (
        _("But then the 2x2 square at row %(row)d, column %(column)d is all black."),
        _("This makes a black 2x2 square."),
    ),
    Rule.WHITE_SQUARE: (
        _("But then the 2x2 square at row %(row)d, column %(column)d is all white."),
        _("This makes a white 2x2 square."),
    ),
    Rule.LINE: (
        _("But then four black cells stand in a line from row %(row)d, column %(column)d."),
        _("This puts four black cells in a line."),
    ),
    Rule.CLUE: (
        _("But then the %(clue)s in row %(row)d, column %(column)d cannot be placed."),
        _("This leaves no way to place the outlined %(clue)s."),
    ),
    Rule.JOINED: (
        _("But then the wall at row %(row)d, column %(column)d is cut off from the rest."),
        _("This cuts off the outlined piece of wall."),
    ),
    Rule.WHITE_JOINED: (
        _("But then the white area at row %(row)d, column %(column)d is cut off from the rest."),
        _("This cuts off the outlined white area."),
    ),
    Rule.NO_WALL: (_("But then there is no wall at all."), _("This leaves no wall at all.")),
}
# For a clue that has placements left, by the rules that they would break.
STUCK = {
    (Rule.SQUARE,): (
        _("But then the %(clue)s in row %(row)d, column %(column)d must make a black 2x2 square."),
        _("The outlined %(clue)s would then make a black 2x2 square."),
    ),
    (Rule.JOINED,): (
        _("But then the %(clue)s in row %(row)d, column %(column)d must cut off a piece of wall."),
        _("The outlined %(clue)s would then cut off a piece of wall."),
    ),
    (Rule.SQUARE, Rule.JOINED): (
        _(
            "But then the %(clue)s in row %(row)d, column %(column)d must make a black 2x2 square or cut off"
            " a piece of wall."
        ),
        _("The outlined %(clue)s would then make a black 2x2 square or cut off a piece of wall."),
    ),
}
STUCK_OTHERWISE = (
    _("But then every way to place the %(clue)s in row %(row)d, column %(column)d breaks a rule."),
    _("Every way to place the outlined %(clue)s would then break a rule."),
)
MOVES = {
    (t.ONE_CLUE, None): (
        _("Then the %(clue)s in row %(row)d, column %(column)d forces more cells."),
        _("The %(clue)s then forces more cells."),
    ),
    (t.NO_SQUARE, Rule.SQUARE): (
        _("Then a 2x2 square at row %(row)d, column %(column)d has three black cells."),
        _("A 2x2 square then needs a white cell."),
    ),
    (t.NO_SQUARE, Rule.WHITE_SQUARE): (
        _("Then a 2x2 square at row %(row)d, column %(column)d has three white cells."),
        _("A 2x2 square then needs a black cell."),
    ),
    (t.NO_SQUARE, Rule.LINE): (
        _("Then a line of four at row %(row)d, column %(column)d has three black cells."),
        _("A line of four then needs a white cell."),
    ),
    (t.ONE_WAY_OUT, Rule.JOINED): (
        _("Then the wall at row %(row)d, column %(column)d has only one way out."),
        _("The wall then has only one way out."),
    ),
    (t.ONE_WAY_OUT, Rule.WHITE_JOINED): (
        _("Then the white area at row %(row)d, column %(column)d has only one way out."),
        _("A white area then has only one way out."),
    ),
    (t.POCKET, Rule.JOINED): (
        _("Then the wall cannot reach the pocket beside row %(row)d, column %(column)d."),
        _("The wall then cannot reach a pocket."),
    ),
    (t.POCKET, Rule.WHITE_JOINED): (
        _("Then no white area can reach the pocket beside row %(row)d, column %(column)d."),
        _("No white area can then reach a pocket."),
    ),
    (t.LAST_CELL, None): (_("Then only one cell is left for the wall."),) * 2,
    (t.BRIDGE, Rule.JOINED): (
        _("Then every route from the wall at row %(row)d, column %(column)d to the rest crosses one cell."),
        _("The wall must then cross one cell to stay joined."),
    ),
    (t.BRIDGE, Rule.WHITE_JOINED): (
        _(
            "Then every route from the white area at row %(row)d, column %(column)d to the rest crosses one"
            " cell."
        ),
        _("The white cells must then cross one cell to stay joined."),
    ),
}


def say(sentence: str, grid: Grid, cell: int) -> str:
    """A sentence about a cell, or about the clue in it, in the reader's language."""
    return gettext(sentence) % about(grid, cell)


def about(grid: Grid, cell: int, prefix: str = "") -> dict[str, object]:
    y, x = divmod(cell, grid.width)
    return {f"{prefix}row": y + 1, f"{prefix}column": x + 1, f"{prefix}clue": " ".join(grid.clues[cell])}


def result(step: Step) -> str:
    if step.black and step.white:
        return gettext("So the marked cells are black and white as shown.")
    if step.black:
        return ngettext("So the marked cell is black.", "So the marked cells are black.", len(step.black))
    return ngettext("So the marked cell is white.", "So the marked cells are white.", len(step.white))


def result_of_every_way(step: Step) -> str:
    if step.black and step.white:
        return gettext("However it is placed, the marked cells are black and white as shown.")
    if step.black:
        return ngettext(
            "However it is placed, the marked cell is black.",
            "However it is placed, the marked cells are black.",
            len(step.black),
        )
    return ngettext(
        "However it is placed, the marked cell is white.",
        "However it is placed, the marked cells are white.",
        len(step.white),
    )


def result_of_the_other_ways(step: Step) -> str:
    if step.kept == 1:
        return join_sentences(gettext("Only one way is left."), result(step))
    if step.black and step.white:
        return gettext("In all the other ways, the marked cells are black and white as shown.")
    if step.black:
        return ngettext(
            "In all the other ways, the marked cell is black.",
            "In all the other ways, the marked cells are black.",
            len(step.black),
        )
    return ngettext(
        "In all the other ways, the marked cell is white.",
        "In all the other ways, the marked cells are white.",
        len(step.white),
    )


def result_of_move(step: Step) -> str:
    if step.technique is not t.ONE_CLUE:
        return result(step)
    return result_of_every_way(step) if step.ways > 1 else result_of_the_other_ways(step)


def broken(grid: Grid, part: Step | Case) -> tuple[str, str]:
    """What fails at the end of a what-if or a case: with its place, and as a caption."""
    assert part.broken
    is_stuck = part.broken is Rule.CLUE and part.barred
    placed, caption = STUCK.get(part.barred, STUCK_OTHERWISE) if is_stuck else BROKEN[part.broken]
    cell = part.broken_at[0] if part.broken_at else 0
    if part.broken in (Rule.JOINED, Rule.WHITE_JOINED):
        cell = nearest(grid, part.broken_at, (part.black + part.white)[0])
    return say(placed, grid, cell), say(caption, grid, cell)


def forced(grid: Grid, move: Step) -> tuple[str, str]:
    """Why a move of `MOVES` follows: with its place, and as a caption."""
    placed, caption = MOVES[move.technique, move.rule]
    cell = nearest(grid, move.cells or move.black, (move.black + move.white)[0])
    return say(placed, grid, cell), say(caption, grid, cell)


def spoken(grid: Grid, black: Sequence[int], white: Sequence[int]) -> str:
    """Cells by row and column, for those who cannot see which are marked."""
    sentences = []
    for cells in (black, white):
        for y, in_row in groupby(cells, key=lambda cell: cell // grid.width):
            columns = [str(cell % grid.width + 1) for cell in in_row]
            if cells is black:
                sentence = ngettext(
                    "Black: row %(row)d, column %(columns)s.",
                    "Black: row %(row)d, columns %(columns)s.",
                    len(columns),
                )
            else:
                sentence = ngettext(
                    "White: row %(row)d, column %(columns)s.",
                    "White: row %(row)d, columns %(columns)s.",
                    len(columns),
                )
            sentences.append(sentence % {"row": y + 1, "columns": ", ".join(columns)})
    return join_sentences(*sentences)


def nearest(grid: Grid, cells: Sequence[int], to: int) -> int:
    return min(cells, key=lambda cell: _distance(grid, cell, to))


def middle(grid: Grid, cells: Sequence[int]) -> int:
    """One of the cells that lies amid the others; a sample of them is enough to tell."""
    sample = cells[:: len(cells) // 16 + 1]
    return min(sample, key=lambda cell: sum(_distance(grid, cell, other) for other in sample))


def _distance(grid: Grid, one: int, other: int) -> int:
    return abs(one // grid.width - other // grid.width) + abs(one % grid.width - other % grid.width)
