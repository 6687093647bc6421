"""Drafts that are small enough for brute force."""

from random import Random

from puzzles_app.engine.studio.drafts import Draft
from puzzles_app.engine.variations import RULES

from ..brute_force import brute_force

CLUES = ["1", "2", "2", "3", "3", "4", "5", "11", "12", "13", "?", "1?"]


def small_drafts(code, count):
    """So many, each as it is and then with locked cells."""
    random, locking = Random(code), Random(0)
    for _ in range(count):
        width, height = random.choice([(3, 3), (3, 3), (4, 3), (2, 5)])
        cells = ["."] * (width * height)
        for cell in random.sample(range(len(cells)), random.randint(1, 3)):
            cells[cell] = random.choice([*CLUES, "_"])
        rows = [" ".join(cells[start : start + width]) for start in range(0, len(cells), width)]
        free = [cell for cell, text in enumerate(cells) if text == "."]
        locked = locking.sample(free, locking.randint(1, 5))
        black = {cell for cell in locked if locking.random() < 0.6}
        yield (draft := Draft.from_rows(rows, RULES[code]))
        yield draft.locked(black, set(locked) - black)


def every_solution(draft):
    walls = map(set, brute_force(draft.grid))
    return [wall for wall in walls if draft.black <= wall and wall.isdisjoint(draft.blanks | draft.white)]
