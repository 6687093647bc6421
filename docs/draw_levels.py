"""Draw the pictures of developers/levels.md from the pattern book: `python -m docs.draw_levels`."""

from collections.abc import Iterator, Set
from pathlib import Path

from puzzles_app.engine.grid import Grid
from puzzles_app.engine.hints.examples import Example, example
from puzzles_app.engine.hints.patterns import PATTERNS

SIDE = 28
WALL, GREY, WHITE, LINE, ACCENT, FAULT = "#1f2430", "#d9dce1", "#ffffff", "#9aa0ab", "#1971c2", "#d9480f"
DRAWN = (
    *("run-on-edge", "no-square", "one-way-out", "pocket", "beside-the-wall", "dead-corner", "shared-cells"),
    *("bridge", "corridor", "squares-around", "clue-way-out", "two-ways-out", "not-both", "knock-on"),
    *("three-clues", "clue-bridge", "what-if"),
)


def panel(grid: Grid, black: Set[int], white: Set[int], outlined: Set[int], colour: str, left: int) -> str:
    cells, outlines = [], []
    for cell, clue in enumerate(grid.clues):
        x, y = left + 2 + cell % grid.width * SIDE, 2 + cell // grid.width * SIDE
        middle_x, middle_y = x + SIDE // 2, y + SIDE // 2
        fill = WALL if cell in black else WHITE if clue or cell in white else GREY
        cells.append(f'<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="{fill}" stroke="{LINE}"/>')
        if clue:
            cells.append(f'<text x="{middle_x}" y="{middle_y + 5}" fill="{WALL}">{" ".join(clue)}</text>')
        elif cell in white:
            cells.append(f'<circle cx="{middle_x}" cy="{middle_y}" r="2" fill="{WALL}"/>')
        if cell in outlined:
            box = f'x="{x + 2}" y="{y + 2}" width="{SIDE - 4}" height="{SIDE - 4}"'
            outlines.append(f'<rect {box} fill="none" stroke="{colour}" stroke-width="3"/>')
    return "\n".join(cells + outlines)


def stages(shown: Example) -> Iterator[tuple[Set[int], Set[int], Set[int], str]]:
    """What the step decides, and then each case that needs a reason, or each move of a what-if."""
    black, white, hint = shown.black, shown.white, shown.hint
    yield black.union(hint.black), white.union(hint.white), {*hint.black, *hint.white}, ACCENT
    for case in hint.pictures:
        if case.fails or case.then_black or case.then_white:
            blacks, whites = (
                black.union(case.black, case.then_black),
                white.union(case.white, case.then_white),
            )
            yield blacks, whites, set(case.fault), FAULT
    for move in hint.chain:
        black, white = black.union(move.black), white.union(move.white)
        yield black, white, set(move.cells if move is hint.chain[-1] else ()), FAULT


def picture(shown: Example) -> str:
    grid, pitch = shown.grid, shown.grid.width * SIDE + 16
    panels = [panel(grid, *stage, place * pitch) for place, stage in enumerate(stages(shown))]
    size = f'width="{len(panels) * pitch - 12}" height="{grid.height * SIDE + 4}"'
    font = 'font-family="sans-serif" font-size="13" font-weight="bold" text-anchor="middle"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>', *panels, "</svg>\n"])


if __name__ == "__main__":
    for code in DRAWN:
        path = Path(__file__).parent / "images" / f"step-{code}.svg"
        path.write_text(picture(example(PATTERNS[code])), encoding="utf-8")
