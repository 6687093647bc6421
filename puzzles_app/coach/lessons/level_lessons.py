"""A lesson for each level, on a puzzle that needs that level's reasoning."""

from django.utils.translation import gettext_lazy as _

from ...engine.levels import Level
from .drawing import Drawing
from .lesson import Lesson, LessonStep, Sketch

EASY = Lesson(
    "easy",
    _("One thing at a time"),
    _("An Easy needs only one clue, one square or one piece of wall at each step."),
    Drawing("""
        .  #  5  #
        E  #  #  #
        D  b  A  3
        1  c  a  a
    """),
    (
        LessonStep(
            (11,),
            _("The run of this 3 starts at the edge, above it. Finish the run and dot the rest of the ring."),
            _("The run ends left of the 3, so the two cells beyond it are white."),
        ),
        LessonStep(
            (5, 6, 9, 10),
            _("Keep the wall thin."),
            _("Three cells of this square are black, so the fourth is white."),
        ),
        LessonStep(
            (13,),
            _("Could the wall ever reach this cell?"),
            _("Dots and a clue shut it off. A pocket that the wall cannot reach is white."),
            needs=(9, 14),
        ),
        LessonStep((12,), _("The 1 has one place left."), _("Only the cell above the 1 can be black.")),
        LessonStep(
            (8,),
            _("This black cell has one way out."),
            _("It must join the wall through the cell above."),
            needs=(9,),
        ),
    ),
    _("A clue, a 2×2, a pocket and a way out: those four steps solve every Easy."),
    Level.EASY,
)

MEDIUM = Lesson(
    "medium",
    _("Rule a placement out"),
    _("In a Medium, ask what each way to place a clue would do to the wall."),
    Drawing("""
        #  5  #  .
        #  #  #  C
        A  a  a  B
        A  2  1  b
    """),
    (
        LessonStep(
            (13,),
            _("This 2 fits its ring in three ways. Two make a 2×2. Mark the third, and dot the rest."),
            _("Only the run down the left edge keeps the wall thin."),
            Sketch(
                ". . . . / . . . . / # # . . / . . . .",
                _("Placed like this, the 2 would make a 2×2. So would the two cells further right."),
                (4, 5),
            ),
        ),
        LessonStep(
            (14,),
            _("The 2 leaves the 1 two places. One of them could never join the wall."),
            _("So the 1’s black cell is the upper one, and the corner is white."),
            Sketch(
                ". . . . / . . . . / . . . o / . . . #",
                _("With the corner black, the cell above would be white, and the corner shut in."),
                (15,),
            ),
        ),
        LessonStep(
            (11,), _("Now join that cell to the wall."), _("Its one way out is upwards."), needs=(10, 15)
        ),
    ),
    _("A placement that makes a 2×2, or shuts a piece of wall in, is out."),
    Level.MEDIUM,
)

HARD = Lesson(
    "hard",
    _("Two clues together"),
    _("In a Hard, two clues settle what neither can alone. Look at the cells that they share."),
    Drawing("""
        A  A  C  1
        A  7  b  a
        A  A  A  1
    """),
    (
        LessonStep(
            (2, 6),
            _(
                "The 7 and the upper 1 share these two cells. The 1 lets only one be black, so the 7’s one "
                "white cell is here. What follows for the rest of both rings?"
            ),
            _("The 7’s other six cells are black. The 1’s black cell is shared, so its third cell is white."),
        ),
        LessonStep((11,), _("The lower 1 has its black cell."), _("So the rest of its ring is white.")),
        LessonStep((5,), _("Finish the 7."), _("Its white cell is known now, so the last one is black.")),
    ),
    _("A Hard has one more trick: if every route between two pieces of wall crosses one cell, it is black."),
    Level.HARD,
)

TOUGH = Lesson(
    "tough",
    _("Two ways out"),
    _("In a Tough, clues, 2×2 squares and the wall’s ways out work together in one step."),
    Drawing("""
        D  #  5  #  o
        3  #  #  #  #
        o  a  C  o  22
        1  B  #  #  #
    """),
    (
        LessonStep(
            (11,),
            _("The bottom row has two ways out. What if this cell were black? See what that does to both."),
            _("Black would close both ways out, so the cell is white."),
            Sketch(
                ". . . . . / . . . . . / . # o . . / . o . . .",
                _(
                    "The 1 would be met, so the cell below is white. So is the one to the right, "
                    "to avoid a 2×2. That cuts the bottom row off."
                ),
                (17, 18, 19),
            ),
        ),
        LessonStep((15,), _("The 1 has one place left."), _("The cell to its right is black.")),
        LessonStep(
            (16, 17, 18, 19),
            _("This piece of wall has one way out."),
            _("It joins the rest through the middle."),
            needs=(11,),
        ),
        LessonStep((5,), _("The 3 needs one more cell."), _("Its run ends in the top corner.")),
    ),
    _("Tough steps are patterns like this one, which you can learn to see at a glance."),
    Level.TOUGH,
)

LESSONS = (EASY, MEDIUM, HARD, TOUGH)
