"""Changing a wall a little, so that it stays joined and makes no forbidden shape."""

from random import Random

from ...bits import Layout
from ...variations import Colour, Rules


def pick(mask: int, random: Random) -> int:
    """One of the set bits."""
    for _ in range(int(random.random() * mask.bit_count())):
        mask &= mask - 1
    return mask & -mask


def has_shape(layout: Layout, wall: int, rules: Rules) -> bool:
    """Whether the wall has a forbidden shape."""
    return any(layout.filled(shape, wall) for shape in rules.shapes if shape.colour is Colour.BLACK)


def bend(layout: Layout, free: int, wall: int, cell: int, random: Random, rules: Rules) -> int:
    """The wall with one cell flipped and the least changed around it; unchanged if that fails."""
    bent = wall ^ cell
    for shape in rules.shapes:
        while shape.colour is Colour.BLACK and (corners := layout.filled(shape, bent)):
            bent ^= pick(layout.spread(shape, corners & -corners) ^ cell, random)
    for _ in range(3):
        part = layout.flood(bent & -bent, bent)
        if part == bent:
            return bent or wall
        part = min(part, bent ^ part, key=int.bit_count)
        gaps = layout.beside(part) & free & ~(bent | wall | cell)
        link = gaps & layout.beside(bent ^ part)
        link = link and pick(link, random)
        if link and not has_shape(layout, bent | link, rules):
            bent |= link
        elif part.bit_count() <= 2 and not part & cell:
            bent ^= part
        else:
            break
    return wall
