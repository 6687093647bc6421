"""The words of each technique: where to look, and then why the step holds. Each sentence is whole."""

from collections.abc import Callable

from ..grid import Grid
from ..language import gettext, join_sentences, ngettext
from ..language import gettext_noop as _
from ..logic import Step, Technique
from ..logic import techniques as t
from ..variations import CLASSIC, Colour, Rule
from .sentences import (
    about,
    broken,
    middle,
    nearest,
    result,
    result_of_every_way,
    result_of_the_other_ways,
    say,
)

# The cells to look at, the sentence that points to them, and the reason with its result.
Words = tuple[tuple[int, ...], str, str]
Wording = Callable[[Grid, Step], Words]

LOOK_AT_CLUE = _("Look at the %(clue)s in row %(row)d, column %(column)d.")
LOOK_AT_CLUE_AND_WALL = _("Look at the %(clue)s in row %(row)d, column %(column)d, and at the wall near it.")
LOOK_AROUND_CLUE = _("Look at the %(clue)s in row %(row)d, column %(column)d, and at the cells near it.")

# The sentences of the techniques that need only a cell to point at, by the rule that they apply.
PLAIN = {
    (t.NO_SQUARE, Rule.SQUARE): (
        _("Look at the L of three black cells at row %(row)d, column %(column)d."),
        _("A fourth black cell would make a black 2x2 square."),
    ),
    (t.NO_SQUARE, Rule.WHITE_SQUARE): (
        _("Look at the L of three white cells at row %(row)d, column %(column)d. Clues count as white."),
        _("A fourth white cell would make a white 2x2 square."),
    ),
    (t.NO_SQUARE, Rule.LINE): (
        _("Look at the three black cells in line at row %(row)d, column %(column)d."),
        _("One more would put four black cells in a line."),
    ),
    (t.ONE_WAY_OUT, Rule.JOINED): (
        _("Look at the wall at row %(row)d, column %(column)d."),
        _("This piece of wall must join the rest, and has only one way out."),
    ),
    (t.ONE_WAY_OUT, Rule.WHITE_JOINED): (
        _("Look at the white area at row %(row)d, column %(column)d. Clues count as white."),
        _("This white area must join the other white cells, and has only one way out."),
    ),
    (t.POCKET, Rule.JOINED): (
        _("Look at the pocket at row %(row)d, column %(column)d."),
        _("The wall joins only edge to edge, and cannot get into this pocket."),
    ),
    (t.POCKET, Rule.WHITE_JOINED): (
        _("Look at the pocket at row %(row)d, column %(column)d."),
        _("A white cell in this pocket could not join the other white cells."),
    ),
    (t.LAST_CELL, None): (
        _("Look at the last grey cell, in row %(row)d, column %(column)d."),
        _("The wall needs at least one cell."),
    ),
    (t.CHECKERBOARD, None): (
        _("Look at the 2x2 square around row %(row)d, column %(column)d."),
        _("In a checkerboard square, either the two black or the two white cells could never join."),
    ),
    (t.BORDER, Rule.JOINED): (
        _("Look along the border of the grid from row %(row)d, column %(column)d."),
        _("The border has white elsewhere. More white between these two black cells would part them."),
    ),
    (t.BORDER, Rule.WHITE_JOINED): (
        _("Look along the border of the grid from row %(row)d, column %(column)d."),
        _("The border has black elsewhere. More black between these two white cells would part them."),
    ),
    (t.BRIDGE, Rule.JOINED): (
        _("Look at how the wall at row %(row)d, column %(column)d can reach the rest."),
        _("Every route from this wall to the rest passes through the marked cell."),
    ),
    (t.BRIDGE, Rule.WHITE_JOINED): (
        _("Look at how the white area at row %(row)d, column %(column)d can reach the rest."),
        _("Every route from this white area to the rest passes through the marked cell."),
    ),
    (t.TWO_WAYS_OUT, Rule.JOINED): (
        _("Look at the ways out for the wall at row %(row)d, column %(column)d."),
        _("This piece of wall must take one of its two ways out."),
    ),
    (t.TWO_WAYS_OUT, Rule.WHITE_JOINED): (
        _("Look at the ways out for the white area at row %(row)d, column %(column)d."),
        _("This white area must take one of its two ways out."),
    ),
    (t.NOT_BOTH, Rule.SQUARE): (
        _("Look at the half black 2x2 square around row %(row)d, column %(column)d."),
        _("The two grey cells of this 2x2 square cannot both be black: at least one of them is white."),
    ),
    (t.NOT_BOTH, Rule.WHITE_SQUARE): (
        _("Look at the half white 2x2 square around row %(row)d, column %(column)d."),
        _("The two grey cells of this 2x2 square cannot both be white: at least one of them is black."),
    ),
    (t.NOT_BOTH, Rule.LINE): (
        _("Look at the half black line of four through row %(row)d, column %(column)d."),
        _("The two grey cells of this line cannot both be black: at least one of them is white."),
    ),
}
# Where one such step decides several cells.
FOR_SEVERAL: dict[tuple[Technique, Rule | None], str] = {
    (t.ONE_WAY_OUT, Rule.JOINED): _(
        "This piece of wall must join the rest, and its only way out runs through the marked cells."
    ),
    (t.ONE_WAY_OUT, Rule.WHITE_JOINED): _(
        "This white area must join the other white cells, and its only way out runs through the marked cells."
    ),
    (t.BRIDGE, Rule.JOINED): _("Every route from this wall to the rest passes through all the marked cells."),
    (t.BRIDGE, Rule.WHITE_JOINED): _(
        "Every route from this white area to the rest passes through all the marked cells."
    ),
}
# What a clue's bad placements would do, by the rules that they break.
HARM = {
    (Rule.SQUARE,): _("Some ways to place this %(clue)s would make a black 2x2 square."),
    (Rule.JOINED,): _("Some ways to place this %(clue)s would cut off a piece of wall."),
    (Rule.SQUARE, Rule.JOINED): _(
        "Some ways to place this %(clue)s would make a black 2x2 square or cut off a piece of wall."
    ),
    (Rule.LINE,): _("Some ways to place this %(clue)s would put four black cells in a line."),
    (Rule.WHITE_SQUARE,): _("Some ways to place this %(clue)s would make a white 2x2 square."),
    (Rule.WHITE_JOINED,): _("Some ways to place this %(clue)s would cut off a white area."),
}
ANY_HARM = _("Some ways to place this %(clue)s would break a rule.")
# These name the clue's place, as the hint may outline other clues too.
AHEAD = {
    t.SQUARES_AROUND: _(
        "For each way to place the %(clue)s in row %(row)d, column %(column)d, see which cells must be white"
        " to avoid a black 2x2 square."
    ),
    t.CLUE_WAY_OUT: _(
        "For each way to place the %(clue)s in row %(row)d, column %(column)d, see where the wall has only"
        " one way out."
    ),
    t.CLUE_BRIDGE: _(
        "For each way to place the %(clue)s in row %(row)d, column %(column)d, see which cells the wall must"
        " cross to stay joined."
    ),
    t.THREE_CLUES: _(
        "For each way to place the %(clue)s in row %(row)d, column %(column)d, see what it forces around the"
        " clues next to it."
    ),
    t.CASES: _(
        "Follow each way to place the %(clue)s in row %(row)d, column %(column)d as far as easy steps go."
    ),
}
ANY_AHEAD = _(
    "For each way to place the %(clue)s in row %(row)d, column %(column)d, see what it forces nearby."
)
CLASSIC_RULES = {Rule.SQUARE, Rule.JOINED, Rule.CLUE}


def _plain(grid: Grid, step: Step) -> Words:
    look_text, reason = PLAIN.get((step.technique, step.rule)) or PLAIN[step.technique, None]
    decided = step.black + step.white
    if len(decided) > 1:
        reason = FOR_SEVERAL.get((step.technique, step.rule), reason)
    look = decided if step.technique in (t.POCKET, t.LAST_CELL) else step.cells
    is_compact = step.technique in (t.POCKET, t.NO_SQUARE, t.CHECKERBOARD, t.NOT_BOTH)
    cell = middle(grid, look) if is_compact else nearest(grid, look, decided[0])
    return look, say(look_text, grid, cell), join_sentences(gettext(reason), result(step))


def _one_clue(grid: Grid, step: Step) -> Words:
    (cell,) = step.cells
    is_plain = (grid.rules.counts, grid.rules.errors) == (CLASSIC.counts, CLASSIC.errors)
    if is_plain and grid.clues[cell] == "0":
        reason = _("A 0 has no black cell around it.")
    elif is_plain and grid.clues[cell] == "8":
        reason = _("An 8 fills its whole ring.")
    elif step.ways > 1:
        reason = _("There is more than one way to place this %(clue)s.")
    elif step.black or not is_plain or "?" in grid.clues[cell]:
        reason = _("There is only one way to place this %(clue)s.")
    else:
        reason = _("This %(clue)s already has all the black that it needs.")
    ending = result_of_every_way(step) if step.ways > 1 else result(step)
    return step.cells, say(LOOK_AT_CLUE, grid, cell), join_sentences(say(reason, grid, cell), ending)


def _ruled_out(grid: Grid, step: Step) -> Words:
    assert step.clue is not None
    if through := _run_through(grid, step):
        text = join_sentences(through % about(grid, step.clue), result(step))
    else:
        text = join_sentences(
            say(HARM.get(step.barred, ANY_HARM), grid, step.clue), result_of_the_other_ways(step)
        )
    look_text = LOOK_AT_CLUE_AND_WALL if Rule.SQUARE in step.barred else LOOK_AROUND_CLUE
    return (step.clue,), say(look_text, grid, step.clue), text


def _run_through(grid: Grid, step: Step) -> str:
    """A step that only whitens cells is plainest as the harm that a run there would do."""
    count = 0 if step.black or grid.rules.counts is Colour.WHITE else len(step.white)
    if count and step.barred == (Rule.SQUARE,):
        return ngettext(
            "A run of this %(clue)s through the marked cell would make a black 2x2 square.",
            "A run of this %(clue)s through any marked cell would make a black 2x2 square.",
            count,
        )
    if count and step.barred == (Rule.JOINED,):
        return ngettext(
            "A run of this %(clue)s through the marked cell would leave a piece of wall cut off.",
            "A run of this %(clue)s through any marked cell would leave a piece of wall cut off.",
            count,
        )
    return ""


def _two_clues(grid: Grid, step: Step) -> Words:
    assert step.clue is not None and step.other is not None
    names = about(grid, step.clue) | about(grid, step.other, "other_")
    look_text = gettext(
        "Look at the %(clue)s in row %(row)d, column %(column)d together with the %(other_clue)s in row"
        " %(other_row)d, column %(other_column)d."
    )
    if step.technique is t.CLUES_AND_WALL:
        reason = gettext(
            "For each way to place the %(clue)s in row %(row)d, column %(column)d, see what it forces around"
            " its neighbour, the %(other_clue)s."
        )
        verdict = _verdict(step)
    elif step.barred:
        reason = gettext(
            "Some ways to place the %(clue)s in row %(row)d, column %(column)d do not work together with"
            " its neighbour, the %(other_clue)s."
        )
        verdict = result_of_the_other_ways(step)
    else:
        reason = gettext(
            "Some ways to place the %(clue)s in row %(row)d, column %(column)d leave no way to place its"
            " neighbour, the %(other_clue)s."
        )
        verdict = result_of_the_other_ways(step)
    return (step.clue, step.other), look_text % names, join_sentences(reason % names, verdict)


def _looking_ahead(grid: Grid, step: Step) -> Words:
    assert step.clue is not None
    reason = AHEAD[step.technique]
    if step.technique not in (t.THREE_CLUES, t.CASES) and not _only_classic(grid, step):
        reason = ANY_AHEAD
    look: tuple[int, ...] = (step.clue,)
    look_text = LOOK_AROUND_CLUE
    if step.technique is t.THREE_CLUES:
        look = tuple(cell for cell in step.cells if grid.clues[cell])
        look_text = _("Look at the %(clue)s in row %(row)d, column %(column)d, and at the clues near it.")
    return look, say(look_text, grid, step.clue), join_sentences(say(reason, grid, step.clue), _verdict(step))


def _one_of_two(grid: Grid, step: Step) -> Words:
    look_text, reason = PLAIN[step.technique, step.rule]
    if step.kept == 2:
        verdict = gettext("Both choices have the same effect.")
    elif step.kept:
        verdict = gettext("One choice breaks a rule.")
    else:
        verdict = gettext("A choice that breaks a rule is out, and what is left agrees.")
    cell = nearest(grid, step.cells, (step.black + step.white)[0])
    return step.cells, say(look_text, grid, cell), join_sentences(gettext(reason), verdict, result(step))


def _what_if(grid: Grid, step: Step) -> Words:
    (cell,) = step.black + step.white
    look_text = _("Look at the cell in row %(row)d, column %(column)d. One colour there breaks a rule.")
    if step.black:
        supposition = gettext("Suppose that the marked cell is white.")
    else:
        supposition = gettext("Suppose that the marked cell is black.")
    moves = ngettext("That forces %(count)d move.", "That forces %(count)d moves.", len(step.chain))
    text = join_sentences(
        supposition, moves % {"count": len(step.chain)}, broken(grid, step)[0], result(step)
    )
    return (cell,), say(look_text, grid, cell), text


def _reveal(grid: Grid, step: Step) -> Words:
    (cell,) = step.black + step.white
    look_text = _("No step was found. This hint gives away the cell in row %(row)d, column %(column)d.")
    if step.black:
        text = gettext("This hint has no reason to give. In the solution, the marked cell is black.")
    else:
        text = gettext("This hint has no reason to give. In the solution, the marked cell is white.")
    return (cell,), say(look_text, grid, cell), text


_WORDED_BY: dict[Wording, list[Technique]] = {
    _one_clue: [t.ONE_CLUE],
    _plain: [t.NO_SQUARE, t.ONE_WAY_OUT, t.POCKET, t.LAST_CELL, t.CHECKERBOARD, t.BORDER, t.BRIDGE],
    _ruled_out: [t.MAKES_SQUARE, t.SHUTS_IN, t.CUTS_WALL],
    _two_clues: [t.TWO_CLUES, t.CLUES_AND_WALL],
    _looking_ahead: [t.SQUARES_AROUND, t.CLUE_WAY_OUT, t.THREE_CLUES, t.CLUE_BRIDGE, t.CASES],
    _one_of_two: [t.TWO_WAYS_OUT, t.NOT_BOTH],
    _what_if: [t.WHAT_IF, t.LONG_WHAT_IF, t.DEEP_WHAT_IF],
    _reveal: [t.REVEAL],
}
WORDING = {technique: wording for wording, techniques in _WORDED_BY.items() for technique in techniques}


def _only_classic(grid: Grid, step: Step) -> bool:
    """Whether the step used no rule of a variation. A move in a what-if does not record what it used."""
    if step.kept:
        return CLASSIC_RULES.issuperset(step.barred)
    return (grid.rules.shapes, grid.rules.joined) == (CLASSIC.shapes, CLASSIC.joined)


def _verdict(step: Step) -> str:
    if step.kept == step.ways:
        return result_of_every_way(step)
    if step.kept:
        failing = ngettext(
            "One way then breaks a rule.", "Some ways then break a rule.", step.ways - step.kept
        )
        return join_sentences(failing, result_of_the_other_ways(step))
    return join_sentences(gettext("All the ways that break no rule have the same effect."), result(step))
