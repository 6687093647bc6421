"""A round's table as CSV, in which no text can become a formula."""

import csv
import re
from io import StringIO

from django.utils.translation import gettext as _

from puzzles_app.models import Round
from puzzles_app.play import entrants

from . import standings

# A spreadsheet may part a line at either sign, whatever is quoted, and so begin a cell within a text.
BEFORE_A_FORMULA = re.compile(r"""(?:^|(?<=[,;]))(?=[\s"]*[-+=@－＋＝＠])""")


def as_text(text: str) -> str:
    return BEFORE_A_FORMULA.sub("'", text)


def _time(ms: int) -> str:
    """With its hours, or a spreadsheet would take the minutes for them."""
    seconds = ms // 1000
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def of(found: Round) -> bytes:
    """A finish that is late and not admitted has no time, and is named under "Late"."""
    made, file = found.made(), StringIO()
    titles = [
        as_text(f"{item.number}. {puzzle.theme or puzzle.title} ({item.points})") for item, puzzle in made
    ]
    rows: list[list[object]] = [
        [_("Place"), _("Name"), _("Points"), _("Time"), _("Solved"), _("Hints"), _("Late"), *titles]
    ]
    for line in standings.lines(found, standings.in_order(found)):
        finishes = {item.number: entrants.finish_of(line.entrant, puzzle.pk) for item, puzzle in made}
        counted = {number: finish for number, finish in finishes.items() if finish and finish["counts"]}
        late = " ".join(
            str(number) for number, finish in finishes.items() if finish and number not in counted
        )
        totals = [line.entrant.points, _time(line.entrant.ms) if counted else "", len(counted)]
        hints = sum(finish["hints"] for finish in counted.values())
        times = [_time(counted[number]["ms"]) if number in counted else "" for number in finishes]
        rows.append([line.place, as_text(line.name), *totals, hints, late, *times])
    csv.writer(file).writerows(rows)
    # Without the byte order mark, Excel would read another encoding.
    return file.getvalue().encode("utf-8-sig")
