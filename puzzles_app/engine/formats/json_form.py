"""A puzzle as a JSON object."""

from collections.abc import Set

from ..grid import Grid, PuzzleError, rules_named
from ..language import gettext
from ..variations import CLASSIC, Rules
from .cells import grid_of
from .entry import PuzzleEntry, one_line, rules_called
from .plain import plain_cells


def as_json(grid: Grid, solution: Set[int] | None = None, id: str | None = None) -> dict[str, object]:
    """Only a variation has `rules`."""
    puzzle: dict[str, object] = {} if id is None else {"id": id}
    if grid.rules != CLASSIC:
        puzzle["rules"] = grid.rules.code
    puzzle |= {"width": grid.width, "height": grid.height, "grid": grid.rows()}
    if solution is not None:
        puzzle["solution"] = grid.shading_rows(solution)
    return puzzle


def read_object(puzzle: object, rules: Rules) -> PuzzleEntry:
    """A puzzle from parsed JSON. `rules` holds unless it names its own."""
    if not isinstance(puzzle, dict):
        raise PuzzleError(gettext('A puzzle in JSON is an object with "width", "height" and "grid".'))
    puzzle = {key.strip().lower(): value for key, value in puzzle.items()} | puzzle
    rows = puzzle.get("grid")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise PuzzleError(gettext('The JSON needs a "grid": a list of rows such as ". 13 .".'))
    name = puzzle.get("id")
    if name is not None and type(name) not in (str, int):
        raise PuzzleError(gettext('The JSON\'s "id" should be text or a whole number.'))
    if (named := puzzle.get("rules")) is not None:
        rules = (rules_called(named) if isinstance(named, str) else None) or rules_named(named)
    grid = grid_of([plain_cells(row) for row in rows], rules=rules)
    for key, actual in ("width", grid.width), ("height", grid.height):
        stated = puzzle.get(key, actual)
        if type(stated) not in (int, float):
            raise PuzzleError(gettext('The JSON\'s "%(key)s" should be a number.') % {"key": key})
        if stated != actual:
            raise PuzzleError(
                gettext('The JSON\'s "%(key)s" is %(stated)s, but that of its grid is %(actual)d.')
                % {"key": key, "stated": str(stated)[:20], "actual": actual}
            )
    return PuzzleEntry(grid, name, one_line(puzzle.get("title")), one_line(puzzle.get("author")))
