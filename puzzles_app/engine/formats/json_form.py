"""A puzzle as a JSON object."""

from collections.abc import Set

from ..grid import Grid, PuzzleError
from .cells import grid_of
from .plain import plain_cells


def as_json(grid: Grid, solution: Set[int] | None = None, id: str | None = None) -> dict[str, object]:
    puzzle: dict[str, object] = {} if id is None else {"id": id}
    puzzle |= {"width": grid.width, "height": grid.height, "grid": grid.rows()}
    if solution is not None:
        puzzle["solution"] = grid.shading_rows(solution)
    return puzzle


def read_object(puzzle: object) -> tuple[Grid, str | int | None]:
    """The grid and the id of parsed JSON."""
    if not isinstance(puzzle, dict):
        raise PuzzleError('A puzzle in JSON is an object with "width", "height" and "grid".')
    rows = puzzle.get("grid")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise PuzzleError('The JSON needs a "grid": a list of rows such as ". 13 .".')
    name = puzzle.get("id")
    if name is not None and type(name) not in (str, int):
        raise PuzzleError('The JSON\'s "id" should be text or a whole number.')
    grid = grid_of([plain_cells(row) for row in rows])
    for key, actual in ("width", grid.width), ("height", grid.height):
        stated = puzzle.get(key, actual)
        if type(stated) not in (int, float):
            raise PuzzleError(f'The JSON\'s "{key}" should be a number.')
        if stated != actual:
            raise PuzzleError(f'The JSON\'s "{key}" is {str(stated)[:20]}, but that of its grid is {actual}.')
    return grid, name
