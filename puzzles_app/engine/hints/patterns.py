"""Every named pattern, with those that only a variation has, and which of them a step is."""

from ..grid import Grid
from ..language import gettext_noop as _
from ..levels import ALL_RUNGS
from ..logic import TECHNIQUES, Step
from ..logic import techniques as t
from ..variations import RULES, Colour, Rule
from .book import CLASSIC_PATTERNS
from .pattern import Pattern, Seen

WHITE_RULES = {Rule.WHITE_SQUARE, Rule.WHITE_JOINED}

VARIATION_PATTERNS = (
    Pattern(
        "no-line",
        (t.NO_SQUARE,),
        _("Three of a line"),
        _("When three cells of a line of four are black, the fourth is white."),
        ". . . . . / # # * # . / . . . . .",
        lambda seen: seen.step.rule is Rule.LINE,
        rules=RULES["line"],
    ),
    Pattern(
        "would-make-a-line",
        (t.MAKES_SQUARE, t.SHUTS_IN),
        _("Too long a line"),
        _("A run cannot lie where it would put four black cells in a line."),
        ". # . . / . . # * / . . 6 . / o # . .",
        lambda seen: Rule.LINE in seen.step.barred,
        rules=RULES["line"],
    ),
    Pattern(
        "white-runs",
        (t.ONE_CLUE,),
        _("White runs"),
        _("A clue gives runs of white cells, so what its runs leave over is black."),
        ". . 11 . . / . o * . . / . . . o .",
        lambda seen: seen.grid.rules.counts is Colour.WHITE,
        rules=RULES["pata"],
    ),
    Pattern(
        "off-by-one",
        (t.ONE_CLUE,),
        _("One more or one less"),
        _("Try both meanings of each number. Often only one fits, or they agree on some cells."),
        ". . 5 . . / . . * . . / . . . . .",
        lambda seen: seen.grid.rules.errors != (0,),
        rules=RULES["knapp-daneben"],
    ),
    Pattern(
        "no-white-square",
        (t.NO_SQUARE,),
        _("Three white of a square"),
        _("When three cells of a 2x2 square are white or clues, the fourth is black."),
        ". . . . / . o o . / . o * . / . . . .",
        lambda seen: seen.step.rule is Rule.WHITE_SQUARE,
        rules=RULES["yin-yang"],
    ),
    Pattern(
        "white-way-out",
        (t.ONE_WAY_OUT,),
        _("One way out for white"),
        _("A white area with only one way out must take it, to join the other white cells."),
        "o o * . / # # . . / . . . o",
        lambda seen: seen.step.rule is Rule.WHITE_JOINED,
        rules=RULES["yin-yang"],
    ),
    Pattern(
        "white-pocket",
        (t.POCKET,),
        _("Black pocket"),
        _("Cells that no white area can reach are black."),
        "* # . . / # . . o / . . . .",
        lambda seen: seen.step.rule is Rule.WHITE_JOINED,
        rules=RULES["yin-yang"],
    ),
    Pattern(
        "white-rules",
        (t.MAKES_SQUARE, t.SHUTS_IN),
        _("A clue's white cells"),
        _("A clue's white cells must also make no 2x2 square, and must join the other white cells."),
        "o . . # / 2 * . . / . . . .",
        lambda seen: WHITE_RULES.intersection(seen.step.barred),
        rules=RULES["yin-yang"],
    ),
    Pattern(
        "checkerboard",
        (t.CHECKERBOARD,),
        _("No checkerboard"),
        _("The two colours cannot cross, so no 2x2 square has black on one diagonal and white on the other."),
        ". . . . / . # o . / . o * . / . . . .",
        rules=RULES["yin-yang"],
    ),
    Pattern(
        "border",
        (t.BORDER,),
        _("One stretch of border"),
        _("The two colours cannot cross, so each has at most one stretch of the grid's border."),
        "# . * . # / . . . . . / . . . . . / . . o . .",
        rules=RULES["yin-yang"],
    ),
    Pattern(
        "white-bridge",
        (t.BRIDGE,),
        _("White bridge"),
        _("If every route between two white areas crosses one cell, that cell is white."),
        ". . . # . / . o # . . / . . # . . / . * o . .",
        lambda seen: seen.step.rule is Rule.WHITE_JOINED,
        rules=RULES["yin-yang"],
    ),
)

PATTERNS = {
    pattern.code: pattern
    for pattern in sorted(
        (*CLASSIC_PATTERNS, *VARIATION_PATTERNS), key=lambda each: ALL_RUNGS.index(each.rung)
    )
}

# A technique's pattern with no condition comes last, and names the steps that no other does.
_OF_TECHNIQUE = {
    technique: sorted(
        (each for each in (*VARIATION_PATTERNS, *CLASSIC_PATTERNS) if technique in each.techniques),
        key=lambda each: not each.when,
    )
    for technique in TECHNIQUES
}


def pattern_of(grid: Grid, step: Step) -> Pattern | None:
    """None only for a Reveal."""
    seen = Seen(grid, step)
    patterns = _OF_TECHNIQUE.get(step.technique, [])
    return next((each for each in patterns if not each.when or each.when(seen)), None)
