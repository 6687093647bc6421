"""Finished attempts with a known course."""

from puzzles_app.engine.hints import solve_path
from puzzles_app.models import Attempt, Stroke, packed_logs


def solve_slowly(visitor, puzzle, stalls, dots=True):
    """Follow the hints' path at a second a step, but wait `stalls[n]` seconds before step n.

    Returns the steps.
    """
    visitor.open(puzzle, again=True)
    steps, at = list(solve_path(puzzle.grid)), 0
    for number, step in enumerate(steps):
        at += 1000 * stalls.get(number, 1)
        if not visitor.state["result"] and (dots or step.black):
            visitor.mark(black=step.black, white=step.white if dots else [], at=at)
    return steps


def untidy_solve(puzzle, chance):
    """Unsaved: the wall in any order, with guesses, marks taken back, and perhaps an open trial."""
    free = [cell for cell, clue in enumerate(puzzle.grid.clues) if not clue]
    strokes, at, marks = [], 0, "." * puzzle.grid.size
    while wrong := [cell for cell in free if (marks[cell] == "#") != (cell in puzzle.wall)]:
        luck, cell = chance.random() if len(strokes) < 70 else 1, chance.choice(wrong)
        kind, changes = "mark", {"black" if cell in puzzle.wall else "white": [cell]}
        if luck < 0.1:
            kind, changes = "undo", {"grey": chance.sample(free, chance.choice([2, 8, len(free)]))}
        elif luck < 0.25:
            changes = {chance.choice(["black", "white"]): [chance.choice(free)]}
        elif luck < 0.26:
            kind, changes = "trial", {}
        at += chance.randrange(2000, 60_000) if chance.random() < 0.1 else 500
        strokes.append((kind, changes, at))
        marks = Stroke(changes=changes).applied_to(marks)
    return Attempt(
        puzzle=puzzle, marks=marks, stroke_count=len(strokes), packed_log=packed_logs.pack(strokes)
    )
