"""Sets of cells as integers: a bit a cell, with a spare column so that a shift never wraps round."""

from collections.abc import Iterable, Iterator
from functools import cache
from math import dist

from .clues import RING
from .grid import Grid
from .variations import Shape


def each_bit(mask: int) -> Iterator[int]:
    """The set bits of a mask, lowest first, each as a mask of its own."""
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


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
        row_bits = self.row_bits
        while True:
            grown = seed | (seed << 1 | seed >> 1 | seed << row_bits | seed >> row_bits) & within
            if grown == seed:
                return seed
            seed = grown

    def pieces(self, mask: int) -> Iterator[int]:
        """The parts of `mask` that are joined edge to edge."""
        while mask:
            piece = self.flood(mask & -mask, mask)
            yield piece
            mask ^= piece

    def filled(self, shape: Shape, mask: int) -> int:
        """The top left cell of each copy of a shape that lies wholly in `mask`."""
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
        offsets = _offsets(shape, self.row_bits)
        # The top left cells of the copies that lack no cell so far, and of those that lack at most one.
        whole, nearly = -1, -1
        for offset in offsets:
            nearly = nearly & mask >> offset | whole
            whole &= mask >> offset
        return self.spread(shape, nearly) & self.all & ~mask | (whole and self.spread(shape, whole))


@cache
def _offsets(shape: Shape, row_bits: int) -> tuple[int, ...]:
    return tuple(y * row_bits + x for y in range(shape.height) for x in range(shape.width))


@cache
def rings_laid_out(row_bits: int) -> list[int]:
    """Each ring as a mask, with its top left cell in the lowest bit."""
    masks = [0]
    for dy, dx in RING:
        masks += [mask | 1 << (dy + 1) * row_bits + dx + 1 for mask in masks]
    return masks


def placements(grid: Grid, layout: Layout, cell: int) -> tuple[int, list[int]]:
    """The cells around a clue that can be black, and each way to shade them that meets the clue."""
    free = layout.mask(near for near in grid.ring(cell) if near is not None and not grid.clues[near])
    masks, bit = rings_laid_out(layout.row_bits), layout.bit(cell)
    return free, [masks[ring] * bit >> layout.row_bits + 1 for ring in grid.rings(cell)]
