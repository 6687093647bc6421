"""Writing a Penpa+ link."""

import json
from collections.abc import Set
from itertools import pairwise

from ...grid import Grid
from ..entry import one_line
from .board import LISTS, MARGIN
from .genre import rules_text
from .packing import LAYERS, name_field, pack, rules_field

ADDRESS = "https://swaroopg92.github.io/penpa-edit/"
CELL_PIXELS = 38


def penpa_url(grid: Grid, title: str = "", author: str = "", solution: Set[int] | None = None) -> str:
    """A link that opens the puzzle for solving. With a solution, Penpa+ congratulates whoever finds it."""
    row_length = grid.width + 2 * MARGIN
    cells = [(y + MARGIN) * row_length + x + MARGIN for y in range(grid.height) for x in range(grid.width)]
    # The point that Penpa+ puts in the middle of its canvas: a cell's centre, corner or edge.
    kind = {(1, 1): 0, (0, 0): 1, (1, 0): 2, (0, 1): 3}[grid.width % 2, grid.height % 2]
    middle = cells[(grid.height - 1) // 2 * grid.width + (grid.width - 1) // 2]
    sheet = row_length * (grid.height + 2 * MARGIN)
    centre = middle + kind * sheet
    canvas = [(length + 1) * CELL_PIXELS for length in (grid.width, grid.height)]
    head = ["square", grid.width, grid.height, CELL_PIXELS, 0, 1, 1, *canvas, centre, centre, 0, 0, 0, 0]
    head += [f"Title: {name_field(one_line(title))}", f"Author: {name_field(one_line(author))}"]
    head += ["", rules_field(rules_text(grid.rules)), "OFF", "false"]

    blank: dict[str, object] = {f"command_{name}": {"__a": []} for name in ("redo", "undo", "replay")}
    blank |= {name: [] if name in LISTS else {} for name in LAYERS.values()}
    numbers = {cell: [clue, 1, "4"] for cell, clue in zip(cells, grid.clues, strict=True) if clue}
    lines = [
        ",".join(map(str, head)),
        "[0,0,0,0]",
        '["1","2","1"]~"surface"~["",1]',
        _compact(blank | {"number": numbers}),
        "",
        _compact([cells[0], *(after - before for before, after in pairwise(cells))]),
        "[]",
        *[""] * 10,
        '["tapa"]',
    ]
    link = f"{ADDRESS}#m=solve&p=" + pack("\n".join(lines))
    if solution is None:
        return link
    # Penpa+ compares this as text with its own, which has the shading first and is sorted as text.
    black = sorted(str(number) for cell, number in enumerate(cells) if cell in solution)
    return f"{link}&a={pack(_compact([black, [], [], [], [], []]))}"


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
