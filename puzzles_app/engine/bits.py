"""Sets of cells as integers: a bit a cell, with a spare column so that a shift never wraps round."""

from collections.abc import Iterable, Iterator

from .clues import rings
from .grid import Grid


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
        self.stride = width + 1
        self.all = sum(((1 << width) - 1) << (y * self.stride) for y in range(height))

    def bit(self, cell: int) -> int:
        return 1 << (cell + cell // self.width)

    def mask(self, cells: Iterable[int]) -> int:
        mask = 0
        for cell in cells:
            mask |= self.bit(cell)
        return mask

    def cells(self, mask: int) -> list[int]:
        places = (bit.bit_length() - 1 for bit in each_bit(mask))
        return [place - place // self.stride for place in places]

    def beside(self, mask: int) -> int:
        """The cells that share an edge with any of `mask`."""
        return (mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride) & self.all

    def flood(self, seed: int, within: int) -> int:
        """`seed` and all of `within` that it reaches edge to edge."""
        stride = self.stride
        while True:
            grown = seed | (seed << 1 | seed >> 1 | seed << stride | seed >> stride) & within
            if grown == seed:
                return seed
            seed = grown

    def pieces(self, mask: int) -> Iterator[int]:
        """The parts of `mask` that are joined edge to edge."""
        while mask:
            piece = self.flood(mask & -mask, mask)
            yield piece
            mask ^= piece

    def squares(self, black: int) -> int:
        """The top left cell of each 2x2 that lies wholly in `black`."""
        pairs = black & black >> 1
        return pairs & pairs >> self.stride


def placements(grid: Grid, layout: Layout, cell: int) -> tuple[int, list[int]]:
    """The cells around a clue that can be black, and each way to shade them that meets the clue."""
    bits = [0 if near is None or grid.clues[near] else layout.bit(near) for near in grid.ring(cell)]
    shut = sum(1 << place for place, bit in enumerate(bits) if not bit)
    return sum(bits), [
        sum(bit for place, bit in enumerate(bits) if ring >> place & 1)
        for ring in rings(grid.clues[cell])
        if not ring & shut
    ]
