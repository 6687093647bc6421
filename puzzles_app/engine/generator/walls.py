"""Walls that keep the rules: growing one, and changing it a little."""

from random import Random

from ..bits import Layout
from ..logic.board import square_at


def pick(mask: int, random: Random) -> int:
    """One of the set bits."""
    for _ in range(int(random.random() * mask.bit_count())):
        mask &= mask - 1
    return mask & -mask


def grow(layout: Layout, free: int, size: int, random: Random) -> int:
    """A wall of up to `size` of the `free` cells."""
    wall = pick(free, random)
    while wall.bit_count() < size and (edge := layout.beside(wall) & free & ~wall):
        cell = pick(edge, random)
        free ^= cell
        if not layout.squares(wall | cell):
            wall |= cell
    return wall


def bend(layout: Layout, free: int, wall: int, cell: int, random: Random) -> int:
    """The wall with one cell flipped and the least mended around it; unchanged if that fails."""
    bent = wall ^ cell
    while corners := layout.squares(bent):
        bent ^= pick(square_at(layout, corners & -corners) ^ cell, random)
    for _ in range(3):
        part = layout.flood(bent & -bent, bent)
        if part == bent:
            return bent or wall
        part = min(part, bent ^ part, key=int.bit_count)
        gaps = layout.beside(part) & free & ~(bent | wall | cell)
        link = gaps & layout.beside(bent ^ part)
        link = link and pick(link, random)
        if link and not layout.squares(bent | link):
            bent |= link
        elif part.bit_count() <= 2 and not part & cell:
            bent ^= part
        else:
            break
    return wall
