"""Draw the pictures of levels.md from the engine's own steps: `python -m docs.draw_levels`."""

from pathlib import Path

from puzzles_app.engine.grid import Grid
from puzzles_app.engine.hints import Hint, hint

SIDE = 36
WALL, GREY, WHITE, LINE, ACCENT = "#1f2430", "#d9dce1", "#ffffff", "#9aa0ab", "#d9480f"
# `#` and `o` are marks already made, and `*` is the last move, which chooses among equal steps.
POSITIONS = {
    "one-clue": [". . 4 . .", ". . * . .", ". . . . ."],
    "no-square": [". . . .", ". # # .", ". # * ."],
    "one-way-out": ["# # * .", "o o . .", ". . . #"],
    "pocket": ["* . o .", ". o # .", "o . # ."],
    "makes-square": [". # . .", ". # * 2", ". # . ."],
    "shuts-in": [". . 11 *", ". . . .", ". . . ."],
    "two-clues": [". . * .", "2 2 . .", ". . 1 ."],
    "bridge": ["# . o . .", ". . * . #", ". . o . ."],
    "what-if": [". . . . .", ". 7 . . .", "* . . . .", "# . # . ."],
}


def panel(grid: Grid, black: set[int], white: set[int], rests: set[int], decided: set[int], left: int) -> str:
    cells, outlines = [], []
    for cell, clue in enumerate(grid.clues):
        x, y = left + 2 + cell % grid.width * SIDE, 2 + cell // grid.width * SIDE
        middle_x, middle_y = x + SIDE // 2, y + SIDE // 2
        fill = WALL if cell in black else WHITE if clue or cell in white else GREY
        cells.append(f'<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="{fill}" stroke="{LINE}"/>')
        if clue:
            cells.append(f'<text x="{middle_x}" y="{middle_y + 6}" fill="{WALL}">{" ".join(clue)}</text>')
        elif cell in white:
            cells.append(f'<circle cx="{middle_x}" cy="{middle_y}" r="3" fill="{WALL}"/>')
        if cell in decided | rests:
            style = 'stroke-width="4"' if cell in decided else 'stroke-width="1.5" stroke-dasharray="4 3"'
            box = f'x="{x + 3}" y="{y + 3}" width="{SIDE - 6}" height="{SIDE - 6}"'
            outlines.append(f'<rect {box} fill="none" stroke="{ACCENT}" {style}/>')
    return "\n".join(cells + outlines)


def picture(rows: list[str]) -> tuple[Hint, str]:
    signs = " ".join(rows).split()
    grid = Grid.from_rows([row.translate(str.maketrans("#o*", "...")) for row in rows])
    black, white = ({cell for cell, sign in enumerate(signs) if sign == mark} for mark in "#o")
    step = hint(grid, black, white, near=signs.index("*"))
    if step is None:
        raise SystemExit(f"No step follows from {rows}.")
    panels: list[str] = []
    pitch = grid.width * SIDE + 20
    for move in step.chain or (step,):
        black, white = black | set(move.black), white | set(move.white)
        panels.append(
            panel(grid, black, white, set(move.cells), {*move.black, *move.white}, len(panels) * pitch)
        )
    size = f'width="{len(panels) * pitch - 16}" height="{grid.height * SIDE + 4}"'
    font = 'font-family="sans-serif" font-size="16" font-weight="bold" text-anchor="middle"'
    return step, "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>', *panels, "</svg>\n"])


if __name__ == "__main__":
    for name, rows in POSITIONS.items():
        step, svg = picture(rows)
        (Path(__file__).parent / "images" / f"step-{name}.svg").write_text(svg, encoding="utf-8")
        print(name, step.technique, step.text, *(move.text for move in step.chain), sep="\n  ")
