"""Where the clues stand: symmetric pictures, each made of the groups of places of one family."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice, product
from random import Random
from typing import NamedTuple

from ..bits import Layout, each_bit
from ..grid import Grid
from ..symmetry import Point, Symmetry, layout_key, pairings
from .canvas import Canvas
from .families import FAMILIES, Family, Group, dominoes, dots
from .figures import Figure
from .standards import Plan

SKETCHES = 25
STYLES = 30
OWN_TRIES = 8
# How often a picture starts from the corners, which groups chosen for what they see seldom reach.
CORNERS = 0.15
# The share of the grid that may be out of sight of every clue, as pictures fail. Such cells are the hardest
# to decide; those on the edge count half, as the wall has fewer ways through them.
BLIND = (0.11, 0.1, 0.08)
# Left alone, clues crowd one cell in from the edge, where each sees the most.
MOST_NEXT_TO_EDGE = 0.6
# Clues on the edge have few placements, so many of them make a puzzle too easy.
MOST_ON_EDGE = 0.5
# Setters nearly always use a turn.
SYMMETRIES = {Symmetry.HALF_TURN: 17, Symmetry.QUARTER_TURN: 5, Symmetry.LEFT_RIGHT: 1, Symmetry.DIAGONAL: 1}
OTHER_AXIS = {Symmetry.LEFT_RIGHT: Symmetry.TOP_BOTTOM, Symmetry.DIAGONAL: Symmetry.OTHER_DIAGONAL}


class Picture(NamedTuple):
    """The clue places as a mask, and by their bits the clues of those that a figure fixes."""

    places: int
    fixed: dict[int, str]


def sketch(
    plan: Plan, random: Random, tick: Callable[[], None], tries: int = 0, avoid: Collection[str] = ()
) -> Picture | None:
    """Clue places to try: sparse at first, and fuller as the `tries` before it have come to nothing.

    A style gets many goes, or those that are quickest to draw would crowd out the rest.
    """
    layout = Layout(plan.width, plan.height)
    count = plan.clues[max(0, min(tries * len(plan.clues) // 20, len(plan.clues) - 3)) :]
    for _ in range(STYLES):
        canvas, family = _style(plan, random)
        around = replace(canvas, margin=1) if plan.figure and plan.figure.has_the_edge else canvas
        for _ in range(SKETCHES):
            tick()
            fixed = _figure(plan.figure, canvas, layout, random) if plan.figure else {}
            if plan.figure and not fixed:
                continue
            places = draw(around, family, count, random, sum(fixed))
            if (
                places.bit_count() in count
                and _workable(plan, layout, places, BLIND[min(tries // 6, 2)])
                and not (canvas.symmetry is Symmetry.QUARTER_TURN and hooked(layout, places))
                and not (avoid and layout_key(_blank(layout, places)) in avoid)
            ):
                return Picture(places, fixed)
    return None


def extend(
    plan: Plan, symmetry: Symmetry, start: int, random: Random, tick: Callable[[], None], tries: int
) -> int:
    """Clue places that have a setter's own among them, and leave the black cells free; 0 if none is found.

    Those of a setter who has placed enough are first tried alone.
    """
    layout, given = Layout(plan.width, plan.height), start.bit_count()
    if given >= plan.clues.start and (tries < OWN_TRIES or given + 1 >= plan.clues[-1]):
        return start
    canvas = Canvas(plan.width, plan.height, symmetry, 0, plan.margin, plan.may_touch, plan.black)
    families = (*FAMILIES.get(symmetry, FAMILIES[Symmetry.HALF_TURN]), dots)
    count = plan.clues[min(tries // 2, max(0, len(plan.clues) - 2)) :]
    for sketches in range(STYLES * SKETCHES):
        tick()
        places = draw(canvas, random.choice(families), count, random, start)
        # What the setter has given may leave no picture as good as the generator's own.
        blind = BLIND[0] * (1 + sketches / (STYLES * SKETCHES))
        if (
            places.bit_count() in count
            and _workable(plan, layout, places, blind)
            and not (symmetry is Symmetry.QUARTER_TURN and hooked(layout, places))
        ):
            return places
    return 0


def _style(plan: Plan, random: Random) -> tuple[Canvas, Family]:
    symmetries = list(SYMMETRIES) if plan.width == plan.height else [Symmetry.HALF_TURN, Symmetry.LEFT_RIGHT]
    [symmetry] = random.choices(symmetries, [SYMMETRIES[symmetry] for symmetry in symmetries])
    if plan.figure:
        symmetry = Symmetry.HALF_TURN
    drawn = OTHER_AXIS.get(symmetry, symmetry) if random.random() < 0.35 else symmetry
    families = FAMILIES[symmetry] + (dominoes,) * (plan.may_touch and symmetry is not Symmetry.QUARTER_TURN)
    family = _alone(plan.family) if plan.family else random.choice(families)
    if not (plan.family or plan.figure or plan.is_tight) and random.random() < CORNERS:
        family = _in_corners(family)
    return Canvas(plan.width, plan.height, drawn, plan.hole, plan.margin, plan.may_touch), family


def _figure(figure: Figure, canvas: Canvas, layout: Layout, random: Random) -> dict[int, str]:
    """Empty if it does not fit."""
    places = _with_images(_orbits(canvas), figure.points(canvas, random))
    if places <= 0 or places & layout.beside(places):
        return {}
    return dict(zip(each_bit(places), figure.clues(places.bit_count(), random), strict=False))


def draw(canvas: Canvas, family: Family, count: range, random: Random, places: int = 0) -> int:
    """One try at a picture with a `count` of clues, beside any `places`; it may come out with too few.

    Of the groups on offer it takes the one that brings most new cells into sight of a clue. One last cell
    and its images may make up the number.
    """
    layout = Layout(canvas.width, canvas.height)
    enough, start = random.choice(count[:3]), places
    for groups in family(canvas, random):
        if not (more := _best(canvas, layout, places, count, groups)):
            if places == start:
                return 0
            return _best(canvas, layout, places, count, next(dots(canvas, random)))
        places = more
        if places.bit_count() >= enough:
            break
    return places


def _alone(family: Family) -> Family:
    """Its first group with at most one accent and its images, so that it stays plain to see."""
    return lambda canvas, random: islice(family(canvas, random), 2)


def _in_corners(family: Family) -> Family:
    return lambda canvas, random: chain(
        [[[(0, random.choice((0, canvas.width - 1)))]]], family(canvas, random)
    )


def _blank(layout: Layout, places: int) -> Grid:
    cells = range(layout.width * layout.height)
    return Grid(
        layout.width, layout.height, tuple("?" if layout.bit(cell) & places else "" for cell in cells)
    )


def hooked(layout: Layout, places: int) -> bool:
    """Whether a quarter-turn picture has straight arms with a bar to one side, as a swastika does."""
    side = layout.width
    points = [divmod(cell, side) for cell in layout.cells(places)]
    if Symmetry.LEFT_RIGHT in pairings(side, side, layout.cells(places)):
        return False
    spine = [(y, x) for y, x in points if abs(2 * x - side + 1) <= 2 and 2 * y < side]
    for top, x in spine:
        left, right = (sum(y == top and (u - x) * way > 0 for y, u in points) for way in (-1, 1))
        if left != right and max(left, right) > 1 and any(y > top for y, _ in spine):
            return True
    return False


def _workable(plan: Plan, layout: Layout, places: int, blind: float) -> bool:
    free, inside = layout.all ^ places, layout.inside(layout.all)
    unseen = layout.all ^ layout.around(places)
    is_large = min(plan.width, plan.height) >= 10
    on_edge = (places & ~inside).bit_count() / places.bit_count()
    next_to_edge = (places & inside & ~layout.inside(inside)).bit_count() / places.bit_count()
    return (
        unseen.bit_count() + (unseen & inside).bit_count()
        <= 2 * (blind + plan.blind) * plan.width * plan.height
        and (next_to_edge <= MOST_NEXT_TO_EDGE or not is_large or bool(plan.family or plan.margin))
        and (not is_large or on_edge <= MOST_ON_EDGE)
        and layout.flood(free & -free, free) == free
    )


@lru_cache(maxsize=16)
def _orbits(canvas: Canvas) -> dict[Point, int]:
    """Each point that may hold a clue, with its images, as a mask."""
    layout = Layout(canvas.width, canvas.height)
    points = (point for point in product(range(canvas.height), range(canvas.width)) if canvas.holds(*point))
    orbits = {
        (y, x): layout.mask(canvas.symmetry.cells(canvas.width, canvas.height, y * canvas.width + x))
        for y, x in points
    }
    return {point: cells for point, cells in orbits.items() if not cells & canvas.barred}


def _with_images(orbits: dict[Point, int], points: Group) -> int:
    """-1 if one of the points may hold no clue."""
    places = 0
    for point in points:
        places |= orbits.get(point, -1)
    return places


def _best(canvas: Canvas, layout: Layout, places: int, count: range, groups: list[Group]) -> int:
    seen, orbits, inside = layout.around(places), _orbits(canvas), layout.inside(layout.all)
    best, most = 0, 0.0
    for group in groups:
        new = _with_images(orbits, group)
        if new <= 0 or new & seen or (places | new).bit_count() >= count.stop:
            continue
        gained = layout.around(new) & ~seen
        gain = (gained.bit_count() + (gained & inside).bit_count()) / new.bit_count() ** 0.7
        if gain > most and all(
            canvas.may_touch and piece.bit_count() <= 2 for piece in layout.pieces(new & layout.beside(new))
        ):
            best, most = places | new, gain
    return best
