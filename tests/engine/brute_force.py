"""Each variation written out plainly, sharing no code with the engine, and tried on every shading."""

from functools import cache
from itertools import combinations, product

RING = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]


@cache
def brute_force(grid):
    code = grid.rules.code
    clues = {divmod(cell, grid.width): clue for cell, clue in enumerate(grid.clues) if clue}
    return {
        frozenset(y * grid.width + x for y, x in black)
        for black, white in _walls(code, grid.width, grid.height)
        if black.isdisjoint(clues)
        and all(meets(code, clue, runs(at, white if code == "pata" else black)) for at, clue in clues.items())
    }


@cache
def _walls(code, width, height):
    cells = set(product(range(height), range(width)))
    shadings = (set(black) for count in range(1, len(cells) + 1) for black in combinations(cells, count))
    return [(black, cells - black) for black in shadings if is_wall(code, black, cells - black)]


def is_wall(code, black, white):
    return (
        not has_block(black, 2, 2)
        and is_joined(black)
        and not (code == "line" and (has_block(black, 1, 4) or has_block(black, 4, 1)))
        and not (code == "yin-yang" and (has_block(white, 2, 2) or not is_joined(white)))
    )


def has_block(cells, height, width):
    offsets = list(product(range(height), range(width)))
    return any(cells.issuperset([(y + dy, x + dx) for dy, dx in offsets]) for y, x in cells)


def is_joined(cells):
    reached = list(cells)[:1]
    for y, x in reached:
        reached += {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)} & cells - set(reached)
    return len(reached) == len(cells)


def runs(at, cells):
    ring = "".join("#" if (at[0] + dy, at[1] + dx) in cells else " " for dy, dx in RING)
    before, _, after = ring.partition(" ")
    return sorted(map(len, (after + before).split()))


def meets(code, clue, lengths):
    def meanings(number):
        if number == "?":
            return range(1, 9)
        return {int(number) - 1, int(number) + 1} if code == "knapp-daneben" else {int(number)}

    return any(sorted(filter(None, true)) == lengths for true in product(*map(meanings, clue)))
