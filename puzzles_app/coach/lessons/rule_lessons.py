"""The lessons that teach the rules: enough for an Easy."""

from django.utils.translation import gettext_lazy as _

from .drawing import Drawing
from .lesson import Lesson, LessonStep

RING = Lesson(
    "ring",
    _("The ring of eight"),
    _("A clue is the length of a run of black cells in the ring around it."),
    Drawing("""
        A  A  A  B
        A  8  A  5
        A  A  A  B
    """),
    (
        LessonStep(
            (5,),
            _("The 8 sees eight cells, corners included, and wants them all. Tap or click them, or drag."),
            _("All eight cells around the 8 are black. The ring wraps around, so they make one run."),
        ),
        LessonStep(
            (7,),
            _("A cell counts for every clue that sees it, so the 8 gives the 5 three cells. Finish its run."),
            _("The cells above and below the 5 complete its run."),
        ),
    ),
    _("A clue sees all the cells that touch it, even at a corner, and a run can bend."),
)

EDGES = Lesson(
    "edges",
    _("Edges and corners"),
    _("The edge of the grid ends a run, and so does another clue."),
    Drawing("""
        B  B  A  3
        B  5  A  A
        .  .  2  .
    """),
    (
        LessonStep(
            (3,),
            _("In a corner, a clue sees only three cells. What does that mean for this 3?"),
            _("Three cells and a run of 3: all of them are black."),
        ),
        LessonStep(
            (5,),
            _("The 5 shares two black cells with the 3. The 2 blocks one end, so carry on the other way."),
            _("The run goes on over the top and wraps round the corner, until it is five cells long."),
        ),
    ),
    _("Cells left grey count as white, so you were done as soon as the wall was right."),
)

SEVERAL = Lesson(
    "several",
    _("Several numbers"),
    _("Each number is a run of its own. The runs come in any order, with a gap between them."),
    Drawing("""
        B  B  B  #  3
        B  7  a  #  #
        B  B  A  13 A
    """),
    (
        LessonStep(
            (13,),
            _("A 1, a gap and a 3 fill these five cells. Mark them. For white, tap or click the gap twice."),
            _("The two given cells belong to the run of 3, on the right. Then come the gap and the 1."),
        ),
        LessonStep(
            (6,),
            _("One cell of the 7’s ring is white now. That settles the others."),
            _("Seven cells are left for a run of 7, so they are all black."),
        ),
    ),
    _("A white dot records what you know, and often shows the next step."),
)

SQUARE = Lesson(
    "square",
    _("No 2×2"),
    _("The wall is thin: no square of four cells may be all black."),
    Drawing("""
        #  5  #  C
        #  #  #  3
        3  A  b  .
    """),
    (
        LessonStep(
            (8,),
            _("The 5 is done for you. Finish the 3 in the corner."),
            _("It sees three cells, so the last of them is black too."),
        ),
        LessonStep(
            (5, 6, 9, 10),
            _("Three cells of this square are black. Tap or click the fourth twice, to make it white."),
            _("A black cell here would make a 2×2, so it is white."),
        ),
        LessonStep(
            (7,),
            _("The other 3 needs one more cell, and can no longer grow downwards."),
            _("Its run can only go on into the top corner."),
        ),
    ),
    _("Three black cells in a square always make the fourth white."),
)

JOINED = Lesson(
    "joined",
    _("One wall"),
    _("All black cells must join up, edge to edge. Touching at a corner does not count."),
    Drawing("""
        #  #  B  B
        5  #  a  A
        #  #  A  11
    """),
    (
        LessonStep(
            (11,),
            _("The 1 1 wants two single black cells with a white one between them. Mark all three."),
            _("The corner has three cells: black, white, black."),
        ),
        LessonStep(
            (7,),
            _("Both clues are met. By itself, this cell touches the wall only at a corner. Join it up."),
            _("Its only way to the wall is over the top, through these two cells."),
            needs=(6, 10),
        ),
    ),
    _("That is every rule of Tapa. You are ready for a real one."),
)

LESSONS = (RING, EDGES, SEVERAL, SQUARE, JOINED)
