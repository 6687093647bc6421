"""What a setter drew in Penpa+: the clues, the decoration, and whatever cannot be played here."""

from collections.abc import Callable
from typing import Any

from ...grid import PuzzleError
from ...language import gettext, gettext_noop
from ..cells import side

MARGIN = 2
LISTS = ["thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo"]
LINE_LAYERS = ["line", "lineE", "wall", "freeline", "freelineE", "deletelineE"]
SHADED = gettext_noop(
    "The Penpa+ puzzle has cells that are shaded from the start, which cannot be played here."
)
SYMBOLS = gettext_noop("The Penpa+ puzzle has symbols in its grid, which cannot be played here.")
LINES = gettext_noop("The Penpa+ puzzle has lines or regions in its grid, which cannot be played here.")
SHAPES = gettext_noop("The Penpa+ puzzle has cages, arrows or other shapes, which cannot be played here.")
SMALL = gettext_noop(
    "The Penpa+ puzzle has numbers on edges or in corners. Enter its clues in the Tapa mode of Penpa+."
)
# The three greys and black, which the answer check of Penpa+ takes alike for shading.
SHADES = (1, 3, 4, 8)

Point = tuple[float, float]


def clue_rows(drawn: dict[str, Any], cells: list[int], columns: int, lines: int) -> list[list[str]]:
    row_length = columns + 2 * MARGIN
    sheet = row_length * (lines + 2 * MARGIN)
    xs, ys = {cell % row_length for cell in cells}, {cell // row_length for cell in cells}
    left, top = min(xs), min(ys)
    width, height = side(str(max(xs) - left + 1), "width"), side(str(max(ys) - top + 1), "height")
    if len(set(cells)) != width * height:
        raise PuzzleError(
            gettext("The Penpa+ grid has holes or is not a rectangle, so it cannot be played here.")
        )

    def middle(key: str) -> Point:
        points = [_point(int(end), row_length, sheet) for end in key.removesuffix("E").split(",")]
        x, y = (sum(values) / len(points) for values in zip(*points, strict=True))
        return x, y

    def is_inside(key: str) -> bool:
        x, y = middle(key)
        return -0.5 < x - left < width - 0.5 and -0.5 < y - top < height - 0.5

    def is_shown(key: str) -> bool:
        """Penpa+ keeps what stood in a removed row, but its picture ends half a cell past the last."""
        x, y = middle(key)
        return -1 <= x - MARGIN <= columns and -1 <= y - MARGIN <= lines

    rows = [[""] * width for _ in range(height)]
    for key, (text, *_) in drawn["number"].items():
        text = str(text).replace(" ", "")
        if not is_inside(key):
            # Letters out there mark the rows of an answer key.
            if text.isdecimal() and is_shown(key):
                raise PuzzleError(
                    gettext("The Penpa+ puzzle has numbers outside its grid, which cannot be played here.")
                )
        elif key.endswith("E") or int(key) >= sheet:
            raise PuzzleError(gettext(SMALL))
        else:
            rows[int(key) // row_length - top][int(key) % row_length - left] = text
    _refuse_drawings(drawn, is_inside, is_shown)
    return rows


def _point(number: int, row_length: int, sheet: int) -> Point:
    """After the cells come their bottom right corners, bottom edges, right edges and small places."""
    kind, cell = divmod(number, sheet)
    if kind > 3:
        cell = number // 4 % sheet
    return cell % row_length + 0.5 * (kind in (1, 3)), cell // row_length + 0.5 * (kind in (1, 2))


def _refuse_drawings(
    drawn: dict[str, Any], is_inside: Callable[[str], bool], is_shown: Callable[[str], bool]
) -> None:
    """Whatever may be part of the rules. Colours, and drawings around the grid, are only decoration."""
    shaded = [key for key, colours in drawn.get("surface", {}).items() if _is_shaded(colours)]
    lines = [key for name in LINE_LAYERS for key in drawn.get(name, ())]
    shapes = [str(point) for name in LISTS for shape in drawn.get(name, ()) for point in shape or ()]
    small = [key for key, (text, *_) in drawn.get("numberS", {}).items() if text.strip()]
    found = {
        SHADED: any(is_inside(key) and key not in drawn["number"] for key in shaded),
        SYMBOLS: any(map(is_inside, drawn.get("symbol", ()))),
        LINES: any(map(is_inside, lines)),
        SHAPES: any(map(is_shown, [*drawn.get("cage", ()), *shapes])),
        SMALL: any(map(is_shown, small)),
    }
    for message, is_there in found.items():
        if is_there:
            raise PuzzleError(gettext(message))


def _is_shaded(colours: object) -> bool:
    """A cell has one colour, or a list of them."""
    return any(colour in SHADES for colour in (colours if isinstance(colours, list) else [colours]))
