"""Putting a grid that its owner brings into a set."""

from django.utils.translation import gettext as _

from ..engine.formats import PuzzleEntry
from ..engine.grid import Grid
from ..engine.logic import late_rows
from ..engine.variations import RULES
from ..models import Player, Puzzle, SavedDraft
from ..publishing import published
from ..studio import closing, drafts, pasting, setter_puzzles, take_downs
from ..web import heavy_work, limits, storage
from ..web.refusals import Refusal
from . import editing

# A larger grid cannot be read on one page.
LONGEST_SIDE = 30
THINKING_SECONDS = 3
KEY_ROWS = 4


def of_draft(draft: SavedDraft) -> PuzzleEntry | None:
    """None while it has no clue, or a place without numbers. Its locks are left out."""
    content = draft.content or {}
    clues = drafts.without_locks(content["cells"])
    if "_" in clues or not any(clues):
        return None
    width, rules = content["width"], RULES[content.get("rules", "classic")]
    grid = Grid(width, len(clues) // width, clues, rules)
    return PuzzleEntry(grid, None, content["title"], content["byline"])


def judged(grid: Grid) -> Puzzle:
    """Unsaved. Where logic does not finish it, the rows of its key are spread evenly."""
    found = pasting.judge(grid, THINKING_SECONDS)
    spread = {grid.height * (2 * part + 1) // (2 * KEY_ROWS) for part in range(KEY_ROWS)}
    rows = sorted(late_rows(grid, KEY_ROWS) if found.rung else spread)
    return Puzzle.of(
        grid, found.solution, verdict=found.verdict, rung=found.rung or "", work=found.work, key_rows=rows
    )


def add(player: Player, token: str, entry: PuzzleEntry, requester: limits.Requester) -> None:
    """A grid that the set has already is left as it is."""
    grid = entry.grid
    if max(grid.width, grid.height) > LONGEST_SIDE:
        message = _("In a set, a side has at most %(most)s cells.")
        raise Refusal(409, "unfit", message % {"most": LONGEST_SIDE})
    take_downs.refuse(player, entry.title, entry.author)
    with heavy_work.turn(requester, "judge"):
        if published.copied_by(grid):
            raise Refusal(409, "released", _("This grid has been published here already, or nearly."))
        closing.refuse_if_private(player, grid)
        puzzle = heavy_work.run(judged, grid)
    if not puzzle.solution:
        raise Refusal(409, "unfit", str(setter_puzzles.REFUSALS[Puzzle.Verdict(puzzle.verdict)]))
    puzzle.theme, puzzle.author = entry.title, entry.author
    with editing.changing(player, token) as found:
        for item in editing.new_items(found, [puzzle.fingerprint]):
            storage.spend(storage.of_grid(grid), player, requester.address)
            item.take(puzzle, Puzzle.Kind.SET)
