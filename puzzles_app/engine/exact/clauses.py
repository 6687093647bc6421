"""The rules as clauses. Each grey cell is a variable, which is true if the cell is black."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from operator import itemgetter

from ..bits import Layout, flood, rings_by_mask, rings_laid_out
from ..clues import RING
from ..variations import SQUARE, Colour, Rules
from .forced import Start, cells_of

Clause = Sequence[int]

# A set of rings is a number of 256 bits.
_ALL = (1 << 256) - 1


def places_of(mask: int) -> list[int]:
    """Where the set bits are, the highest first."""
    places = []
    while mask:
        places.append(place := mask.bit_length() - 1)
        mask ^= 1 << place
    return places


@lru_cache(maxsize=1024)
def _ring_clauses(rules: Rules, clue: str, outside: int) -> list[tuple[int, int]]:
    """Short clauses that together rule out every ring that does not meet a clue.

    Each is two rings: one place of the first is black, or one of the second is white.
    """
    good = sum(1 << ring for ring in rules.rings(clue, outside))
    left = _ALL ^ good
    clauses = []
    while left:
        ring = left.bit_length() - 1
        ruled_out, kept = 1 << ring, 255
        for place in range(8):
            step = 1 << place
            wider = ruled_out | (ruled_out >> step if ring & step else ruled_out << step)
            if not wider & good:
                ruled_out = wider
                kept ^= step
        clauses.append((kept & ~ring, kept & ring))
        left &= ~ruled_out
    return clauses


@cache  # There are at most 3 ** 8.
def _picker(places: int) -> Callable[[list[int]], Clause]:
    """It picks a clause from a ring's eight variables and their eight negations."""
    chosen = places_of(places)
    return itemgetter(*chosen) if len(chosen) > 1 else lambda literals: [literals[each] for each in chosen]


class Clauses:
    def __init__(self, layout: Layout, start: Start) -> None:
        self.layout, self.start = layout, start
        places = places_of(start.grey)[::-1]
        self.bits = [0, *(1 << place for place in places)]
        # By the place of its bit, a cell's variable or 0. The spare ones stand for the cells around the grid.
        self._variable = [0] * (layout.row_bits * (layout.height + 2) + 2)
        for number, place in enumerate(places, 1):
            self._variable[place] = number
        # Of each joined colour, the cells that are known to have it, and the largest piece of those.
        self._known: dict[Colour, tuple[int, int]] = {}
        self._pieces: dict[Colour, list[int]] = {}
        for colour in start.rules.joined:
            known = cells_of(colour, layout, start.black, start.grey)
            self._pieces[colour] = list(layout.pieces(known))
            self._known[colour] = known, max(self._pieces[colour], key=int.bit_count, default=0)

    def some(self, colour: Colour, cells: int, others: int = 0) -> Clause:
        """One of these grey cells has the colour, or one of the `others` has not."""
        variable, sign, literals = self._variable, 1 if colour is Colour.BLACK else -1, []
        for mask in cells, others:
            while mask:
                place = mask.bit_length() - 1
                literals.append(sign * variable[place])
                mask ^= 1 << place
            sign = -sign
        return literals

    def local(self) -> list[Clause]:
        """The clues, the forbidden shapes, and no joined cell on its own."""
        layout, start = self.layout, self.start
        clauses = [*self._clues(), *self._shapes()]
        if not start.black:
            clauses.append(self.some(Colour.BLACK, start.grey))
        for colour in start.rules.joined:
            if own := cells_of(colour, layout, start.black, start.grey):
                clauses += self._none_alone(colour, own)
        if len(start.rules.joined) == len(Colour):
            clauses += self._no_crossing()
        return clauses

    def _clues(self) -> list[Clause]:
        start, variable, row_bits = self.start, self._variable, self.layout.row_bits
        corner, ring_of, window = row_bits + 1, rings_by_mask(row_bits), rings_laid_out(row_bits)[255]
        offsets = [down * row_bits + across for down, across in RING]
        clauses: list[Clause] = []
        for clue, place in start.clues:
            grey = ring_of[start.grey << corner >> place & window]
            black = ring_of[start.black << corner >> place & window]
            white = 255 ^ grey ^ black
            literals = [variable[place + offset] for offset in offsets]
            literals += [-number for number in literals]
            open_ones = {
                some_black & grey | (some_white & grey) << 8
                for some_black, some_white in _ring_clauses(start.rules, clue, start.edges.get(place, 0))
                if not (some_black & black or some_white & white)
            }
            clauses += [_picker(places)(literals) for places in open_ones]
        return clauses

    def _shapes(self) -> list[Clause]:
        layout, start, variable = self.layout, self.start, self._variable
        clauses: list[Clause] = []
        for shape in start.rules.shapes:
            sign, offsets = -1 if shape.colour is Colour.BLACK else 1, places_of(layout.spread(shape, 1))
            possible = cells_of(shape.colour, layout, start.black, start.grey) | start.grey
            clauses += [
                [sign * number for offset in offsets if (number := variable[place + offset])]
                for place in places_of(layout.filled(shape, possible))
            ]
        return clauses

    def _none_alone(self, colour: Colour, own: int) -> list[Clause]:
        layout, grey, variable = self.layout, self.start.grey, self._variable
        sign, offsets = 1 if colour is Colour.BLACK else -1, (-layout.row_bits, -1, 1, layout.row_bits)
        clauses: list[Clause] = [
            [
                -sign * variable[place],
                *[sign * number for offset in offsets if (number := variable[place + offset])],
            ]
            for place in places_of(grey & ~layout.beside(own))
        ]
        return clauses + [
            self.some(colour, layout.beside(piece) & grey) for piece in self._pieces[colour] if piece != own
        ]

    def _no_crossing(self) -> Iterator[Clause]:
        """Two joined colours cannot cross, so no 2x2 is a chessboard."""
        layout, black, grey = self.layout, self.start.black, self.start.grey
        white, square = layout.all ^ black ^ grey, layout.spread(SQUARE, 1)
        for place in places_of(layout.filled(SQUARE, layout.all)):
            falling = (1 | 2 << layout.row_bits) << place
            rising = square << place ^ falling
            for one, other in (falling, rising), (rising, falling):
                if not (one & black or other & white):
                    yield self.some(Colour.BLACK, one & grey, other & grey)

    def cuts(self, colour: Colour, wall: int) -> list[Clause]:
        """For a colour in several pieces: if it is on both sides of a barrier, the barrier has a gap.

        There is a barrier around each piece. That around the main piece is split by what lies behind it.
        """
        layout, row_bits = self.layout, self.layout.row_bits
        own, (known, anchor) = cells_of(colour, layout, wall, 0), self._known[colour]
        main = flood(row_bits, anchor or own & -own, own)
        if main == own:
            return []
        usable, clauses = known | self.start.grey, []
        # A side that has no known cell is there only while one of its cells keeps the colour.
        here = 0 if anchor else main & -main
        border = layout.beside(main) & usable & ~main
        behind, left = usable ^ main ^ border, own ^ main
        for piece in layout.pieces(own ^ main):
            around = layout.beside(piece) & usable & ~piece
            gaps = around & layout.beside(usable ^ piece ^ around)
            clauses.append(self.some(colour, gaps, here | (0 if piece & known else piece & -piece)))
            if piece & left:
                side = flood(row_bits, piece, behind)
                there, left = left & side, left & ~side
                if (far_gaps := layout.beside(side) & border) != gaps or there != piece:
                    clauses.append(
                        self.some(colour, far_gaps, here | (0 if there & known else there & -there))
                    )
        return clauses
