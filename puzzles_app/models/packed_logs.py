"""A finished attempt's strokes in about three bytes each. Only their ids are lost.

After a version byte comes a raw deflate stream of whole numbers, seven bits to a byte: the number of strokes,
and then its columns. Like values stand together, as they compress best so.

1. each stroke's kind, as its place in KINDS
2. each stroke's number of black, white and grey cells
3. each cell, as a step from the one before
4. the high bits of each `at`, as a step from the one before
5. the low seven bits of those steps
6. each stroke's number of notes, if any stroke has one
7. each note's first cell, the step to its last, and its place in notes.ALL
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import Any

from . import notes

Entry = tuple[str, dict[str, Any], int]  # kind, changes, at

VERSION = b"\x01"
# Stored logs rest on these orders: only add at the end.
KINDS = ("mark", "undo", "redo", "clear", "rewind", "trial", "keep", "drop", "note", "deeper", "fail")
STATES = ("black", "white", "grey")


def _steps(values: Iterable[int]) -> list[int]:
    """Differences, with the sign as the lowest bit."""
    return [2 * (b - a) if b >= a else 2 * (a - b) - 1 for a, b in pairwise([0, *values])]


def _sums(steps: Iterable[int]) -> Iterator[int]:
    return accumulate(-(step + 1) // 2 if step % 2 else step // 2 for step in steps)


def _write(numbers: Iterable[int]) -> bytes:
    data = bytearray()
    for number in numbers:
        while number > 127:
            data.append(number & 127 | 128)
            number >>= 7
        data.append(number)
    return bytes(data)


def _read(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number |= (byte & 127) << shift
        shift += 7
        if byte < 128:
            yield number
            number = shift = 0


def _note_columns(written: list[notes.Notes]) -> list[list[int]]:
    numbers: list[int] = []
    for place, note in (pair for each in written for pair in each.items()):
        cells = notes.cells_of(place)
        numbers += cells[0], cells[-1] - cells[0], notes.ALL.index(note)
    return [list(map(len, written)), numbers] if numbers else []


def _read_notes(numbers: Iterator[int], strokes: int) -> list[notes.Notes]:
    counts = list(islice(numbers, strokes)) or [0] * strokes
    each = zip(numbers, numbers, numbers, strict=True)
    pairs = ((notes.place_of(first, first + step), notes.ALL[code]) for first, step, code in each)
    return [dict(islice(pairs, count)) for count in counts]


def pack(log: Sequence[Entry]) -> bytes:
    lists = [changes.get(state, []) for _, changes, _ in log for state in STATES]
    waits = _steps(at for _, _, at in log)
    columns = (
        [len(log), *(KINDS.index(kind) for kind, _, _ in log), *map(len, lists)],
        _steps(cell for cells in lists for cell in cells),
        [wait >> 7 for wait in waits],
        [wait & 127 for wait in waits],
        *_note_columns([changes.get("notes", {}) for _, changes, _ in log]),
    )
    packer = zlib.compressobj(9, wbits=-15)
    blocks = [packer.compress(_write(column)) + packer.flush(zlib.Z_BLOCK) for column in columns]
    return b"".join([VERSION, *blocks, packer.flush()])


def unpack(packed: bytes) -> list[Entry]:
    if packed[:1] != VERSION:
        raise ValueError("This log was packed by a later release.")
    numbers = _read(zlib.decompress(packed[1:], wbits=-15))
    count = next(numbers)
    kinds = [KINDS[code] for code in islice(numbers, count)]
    sizes = list(islice(numbers, count * len(STATES)))
    cells = _sums(list(islice(numbers, sum(sizes))))
    highs, lows = (list(islice(numbers, count)) for _ in range(2))
    times = _sums(high << 7 | low for high, low in zip(highs, lows, strict=True))
    lists = (list(islice(cells, size)) for size in sizes)
    log = []
    for kind, written, at in zip(kinds, _read_notes(numbers, count), times, strict=True):
        changes = {state: next(lists) for state in STATES} | {"notes": written}
        log.append((kind, {name: changed for name, changed in changes.items() if changed}, at))
    return log
