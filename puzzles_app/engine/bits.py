"""Sets of cells as integers: a bit a cell, with a spare column so that a shift never wraps round."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import dist

from .clues import RING
from .variations import Rules, Shape


def each_bit(mask: int) -> Iterator[int]:
    """The set bits of a mask, lowest first, each as a mask of its own."""
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


def flood(row_bits: int, reach: int, within: int) -> int:
    """What some cells of `within` reach edge to edge."""
    while True:
        grown = (reach | reach << row_bits | reach >> row_bits) & within
        # The carry of a sum runs along a whole row.
        grown = (within + grown ^ within | grown | grown >> 1) & within
        if grown == reach:
            return reach
        reach = grown


class Layout:
    """Where the cells of a grid of one size lie among the bits."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.row_bits = width + 1
        self.all = sum(((1 << width) - 1) << (y * self.row_bits) for y in range(height))

    def bit(self, cell: int) -> int:
        return 1 << (cell + cell // self.width)

    def mask(self, cells: Iterable[int]) -> int:
        mask = 0
        for cell in cells:
            mask |= self.bit(cell)
        return mask

    def cells(self, mask: int) -> list[int]:
        places = (bit.bit_length() - 1 for bit in each_bit(mask))
        return [place - place // self.row_bits for place in places]

    def beside(self, mask: int) -> int:
        """The cells that share an edge with any of `mask`."""
        return (mask << 1 | mask >> 1 | mask << self.row_bits | mask >> self.row_bits) & self.all

    def around(self, mask: int) -> int:
        """The cells of `mask` and their rings."""
        row = (mask | mask << 1 | mask >> 1) & self.all
        return (row | row << self.row_bits | row >> self.row_bits) & self.all

    def inside(self, mask: int) -> int:
        """An area less its outermost cells."""
        return mask & mask << 1 & mask >> 1 & mask << self.row_bits & mask >> self.row_bits

    def distance(self, one: int, other: int) -> float:
        """The straight line between two cells, each given as its bit."""
        return dist(
            divmod(one.bit_length() - 1, self.row_bits), divmod(other.bit_length() - 1, self.row_bits)
        )

    def flood(self, seed: int, within: int) -> int:
        """`seed` and all of `within` that it reaches edge to edge."""
        return flood(self.row_bits, seed, within | seed)

    def pieces(self, mask: int) -> Iterator[int]:
        """The parts of `mask` that are joined edge to edge."""
        while mask:
            piece = flood(self.row_bits, mask & -mask, mask)
            yield piece
            mask ^= piece

    def filled(self, shape: Shape, mask: int) -> int:
        """The top left cell of each copy of a shape that lies wholly in `mask`."""
        if shape.width == 2 == shape.height:
            mask &= mask >> 1
            return mask & mask >> self.row_bits
        for _ in range(shape.width - 1):
            mask &= mask >> 1
        for _ in range(shape.height - 1):
            mask &= mask >> self.row_bits
        return mask

    def spread(self, shape: Shape, corners: int) -> int:
        """The cells of the copies of a shape that have these top left cells."""
        for _ in range(shape.width - 1):
            corners |= corners << 1
        for _ in range(shape.height - 1):
            corners |= corners << self.row_bits
        return corners

    def completing(self, shape: Shape, mask: int) -> int:
        """The cells for which `mask` has all the rest of some copy of a shape."""
        if shape.width == 2 == shape.height:
            above, below = mask << self.row_bits, mask >> self.row_bits
            left = mask << 1 & (above & above << 1 | below & below << 1)
            return left | mask >> 1 & (above & above >> 1 | below & below >> 1)
        offsets = _offsets(shape, self.row_bits)
        # The top left cells of the copies that lack no cell so far, and of those that lack at most one.
        whole, nearly = -1, -1
        for offset in offsets:
            nearly = nearly & mask >> offset | whole
            whole &= mask >> offset
        return self.spread(shape, nearly) & self.all & ~mask | (whole and self.spread(shape, whole))


@lru_cache(maxsize=64)
def _offsets(shape: Shape, row_bits: int) -> tuple[int, ...]:
    return tuple(y * row_bits + x for y in range(shape.height) for x in range(shape.width))


@lru_cache(maxsize=16)
def rings_laid_out(row_bits: int) -> list[int]:
    """Each ring as a mask, with its top left cell in the lowest bit."""
    masks = [0]
    for dy, dx in RING:
        masks += [mask | 1 << (dy + 1) * row_bits + dx + 1 for mask in masks]
    return masks


def placements(layout: Layout, rules: Rules, bit: int, clue: str, places: int) -> tuple[int, list[int]]:
    """The cells around a clue that can be black, and each way to shade them that meets the clue.

    `places` has the cells of all the grid's clues.
    """
    masks, corner = rings_laid_out(layout.row_bits), layout.row_bits + 1
    place, ring_of = bit.bit_length() - 1, rings_by_mask(layout.row_bits)
    free = layout.around(bit) & ~(places | bit)
    inside, open_ = (ring_of[cells << corner >> place] for cells in (layout.around(bit) ^ bit, free))
    return free, [masks[ring] << place >> corner for ring in rules.rings(clue, 255 ^ inside, inside ^ open_)]


@lru_cache(maxsize=16)
def rings_by_mask(row_bits: int) -> dict[int, int]:
    return {mask: ring for ring, mask in enumerate(rings_laid_out(row_bits))}
