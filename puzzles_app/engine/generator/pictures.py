"""Where the clues stand: symmetric pictures, each drawn with the strokes of one family."""

from collections.abc import Callable, Iterator
from random import Random

from ..bits import Layout
from .canvas import Canvas, Symmetry
from .families import FAMILIES, Family, Stroke, dots
from .standards import Plan

SKETCHES = 40
GOES = 3
# The share of the grid that must be in sight of a clue: on the first try, the second, and all later ones.
SIGHT = (0.86, 0.89, 0.92)
THEMED_SIGHT = 0.94


def sketches(plan: Plan, random: Random, tick: Callable[[], None]) -> Iterator[int]:
    """Clue places to try, as masks: the sparsest first, and fuller ones each time that one comes to nothing.

    A style gets several goes, or those that are quickest to fill would crowd out the rest.
    """
    layout = Layout(plan.width, plan.height)
    symmetries = list(Symmetry) if plan.width == plan.height else [Symmetry.HALF_TURN, Symmetry.MIRROR]
    tries = 0
    while True:
        symmetry = random.choice(symmetries)
        canvas = Canvas(plan.width, plan.height, symmetry, flipped=random.random() < 0.35)
        family = random.choice(FAMILIES[symmetry])
        last = tries + GOES
        for _ in range(SKETCHES):
            tick()
            count = plan.clues[max(0, min(tries, len(plan.clues) - 3)) :]
            places = draw(canvas, family, count, random)
            sight = THEMED_SIGHT if plan.theme else SIGHT[min(tries, 2)]
            if places.bit_count() not in count or not _workable(layout, places, sight):
                continue
            if symmetry is Symmetry.QUARTER_TURN and hooked(layout, places):
                continue
            yield places
            tries += 1
            if tries == last:
                break


def draw(canvas: Canvas, family: Family, count: range, random: Random) -> int:
    """One try at a picture with a `count` of clues; it may come out with too few.

    Of the strokes on offer it takes the one that brings most new cells into sight of a clue, as cells that no
    clue sees are the hardest to decide. One last cell and its images may make up the number.
    """
    layout = Layout(canvas.width, canvas.height)
    places, enough = 0, random.choice(count[:3])
    for strokes in family(canvas, random):
        if not (more := _best(canvas, layout, places, count, strokes)):
            return places and _best(canvas, layout, places, count, next(dots(canvas, random)))
        places = more
        if places.bit_count() >= enough:
            break
    return places


def in_sight(layout: Layout, cells: int) -> int:
    """The cells and their rings."""
    row = (cells | cells << 1 | cells >> 1) & layout.all
    return (row | row << layout.stride | row >> layout.stride) & layout.all


def hooked(layout: Layout, places: int) -> bool:
    """Whether a quarter-turn picture has straight arms with a bar to one side, as a swastika does."""
    side = layout.width
    points = [divmod(cell, side) for cell in layout.cells(places)]
    if all((y, side - 1 - x) in points for y, x in points):
        return False
    spine = [(y, x) for y, x in points if abs(2 * x - side + 1) <= 2 and 2 * y < side]
    for top, x in spine:
        left, right = (sum(y == top and (u - x) * way > 0 for y, u in points) for way in (-1, 1))
        if left != right and max(left, right) > 1 and any(y > top for y, _ in spine):
            return True
    return False


def _workable(layout: Layout, places: int, sight: float) -> bool:
    free = layout.all ^ places
    return (
        in_sight(layout, places).bit_count() >= sight * layout.width * layout.height
        and layout.flood(free & -free, free) == free
    )


def _best(canvas: Canvas, layout: Layout, places: int, count: range, strokes: list[Stroke]) -> int:
    seen = in_sight(layout, places)
    best, most = 0, 0.0
    for stroke in strokes:
        if not stroke or not all(canvas.holds(*point) for point in stroke):
            continue
        new = layout.mask(y * canvas.width + x for point in stroke for y, x in canvas.images(*point))
        touching = new & layout.beside(new)
        clumped = any(piece.bit_count() > 2 for piece in layout.pieces(touching))
        if new & seen or clumped or (places | new).bit_count() >= count.stop:
            continue
        gain = (in_sight(layout, new) & ~seen).bit_count() / new.bit_count() ** 0.7
        if gain > most:
            best, most = places | new, gain
    return best
