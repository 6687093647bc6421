"""How to play."""

from decimal import Decimal
from fractions import Fraction

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from ...engine.levels import Level
from ...play import scoring
from ...web.public_pages import public_page, render_public
from . import figures, level_lessons, rule_lessons

LESSONS = rule_lessons.LESSONS + level_lessons.LESSONS
LEVELS = {
    Level.EASY: _("One clue, one square or one piece of wall at a time."),
    Level.MEDIUM: _("Rule out the ways to place a clue that would make a 2×2 or shut the wall in."),
    Level.HARD: _("Two clues together, and cells that the wall must cross."),
    Level.TOUGH: _("Patterns that join several clues and rules. You rarely need to try a mark out."),
    Level.EXPERT: _("Longer what-ifs: suppose a mark, and follow it until a rule breaks. Trial helps."),
}


def _decimal(number: Fraction) -> Decimal:
    return Decimal(number.numerator) / number.denominator


@public_page()
def how_to_play(request: HttpRequest) -> HttpResponse:
    context = {
        "example": figures.EXAMPLE,
        "rules": figures.RULES,
        "tips": figures.TIPS,
        "levels": LEVELS.items(),
        "lessons": LESSONS,
        "rule_lessons": len(rule_lessons.LESSONS),
        "lesson_data": [lesson.as_json() for lesson in LESSONS],
        "rates": [
            (rung.label, _decimal(5 * scoring.WEIGHT[rung]), scoring.PAR_PER_CELL[rung])
            for rung in scoring.WEIGHT
        ],
        "at_par": scoring.score(Level.MEDIUM, free_cells=52, hints=0, seconds=156),
        "hinted": scoring.score(Level.MEDIUM, free_cells=52, hints=2, seconds=156),
    }
    return render_public(request, "coach/lessons/page.html", context)
